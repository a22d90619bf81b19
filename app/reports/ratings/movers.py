"""Who stands out on a month's list."""

from typing import NamedTuple

from app.ledger.ratings.lists import ListRow, RatingList

MOVERS_SHOWN = 3


class Movers(NamedTuple):
    heading: str
    rows: list[ListRow]


def movers_of(ratings: RatingList) -> list[Movers]:
    """All who share the last place are shown. A rating that was set by hand is no gain, loss or first rating."""
    rows = [row for row in ratings.rows if row.id not in ratings.set_ratings and row.shown.figure is not None]
    found = []
    adults = [row for row in rows if not row.may_be_child]
    for heading, sign, among in (("Biggest gains", 1, rows), ("Biggest losses", -1, adults)):
        sizes = {row.id: size for row in among if (size := (row.shown.figure_change or 0) * sign) > 0}
        least = min(sorted(sizes.values())[-MOVERS_SHOWN:], default=1)
        biggest = [row for row in rows if sizes.get(row.id, 0) >= least]
        found.append(Movers(heading, sorted(biggest, key=lambda row: -sizes[row.id])))
    new = [row for row in rows if row.shown.figure_change is None]
    found.append(Movers("First ratings", [row for row in new if row.shown.rating is not None]))
    found.append(Movers("First figures", [row for row in new if row.shown.rating is None]))
    return [each for each in found if each.rows]
