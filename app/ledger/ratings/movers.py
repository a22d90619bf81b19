"""Who stands out in a month, for the close, the bulletin and the site alike."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from app.domain.language import tr
from app.ledger.ratings.lists import ListRow, RatingList

MOVERS_SHOWN = 3


class Movers(NamedTuple):
    heading: str
    rows: list[ListRow]


def biggest_moves(changes: Mapping[int, int], spared: Collection[int] = ()) -> Iterator[tuple[str, list[int]]]:
    """All who share the last place are named, in the order given. The losses of the `spared` are no news."""
    for heading, sign, left_out in ((tr("Biggest gains"), 1, ()), (tr("Biggest losses"), -1, spared)):
        sizes = {player: size for player in changes if (size := changes[player] * sign) > 0 and player not in left_out}
        if sizes:
            least = min(sorted(sizes.values())[-MOVERS_SHOWN:])
            yield heading, sorted((each for each in sizes if sizes[each] >= least), key=lambda each: -sizes[each])


def movers_of(ratings: RatingList) -> list[Movers]:
    """A rating that was set by hand is no gain, loss or first rating."""
    rows = {row.id: row for row in ratings.rows if row.id not in ratings.set_ratings and row.shown.figure is not None}
    changes = {player: row.shown.figure_change or 0 for player, row in rows.items()}
    children = {player for player, row in rows.items() if row.may_be_child}
    found = [Movers(heading, [rows[each] for each in named]) for heading, named in biggest_moves(changes, children)]
    new = [row for row in rows.values() if row.shown.figure_change is None]
    found.append(Movers(tr("First ratings"), [row for row in new if row.shown.rating is not None]))
    found.append(Movers(tr("First figures"), [row for row in new if row.shown.rating is None]))
    return [each for each in found if each.rows]
