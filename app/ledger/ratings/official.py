"""Official ratings beside the club's own."""

from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.months import Day, month_of
from app.domain.names import text_key
from app.domain.remedies import Action, Blank, Do, Field, Fill
from app.domain.words import listed
from app.ledger.ratings.lists import RatingList, narrowed, rating_list
from app.ledger.transaction.ledger import Ledger
from app.rating.records import RatingRow
from app.rating.tables import divide_half_away
from app.storage.models import OfficialRating
from app.storage.ratings import official_ratings, sources


class Beside(NamedTuple):
    """These are one source's ratings, for one of the club's lists."""

    source: str
    ratings: Mapping[int, OfficialRating]
    median_gap: int | None
    """`median_gap` is the club's figure less the source's, over the members who have both."""
    compared: int


class Comparison(NamedTuple):
    """A comparison has one player's newest rating from one source."""

    official: OfficialRating
    figure: int | None
    median_gap: int | None
    earlier: list[OfficialRating]

    @property
    def gap(self) -> int | None:
        return None if self.figure is None else self.figure - self.official.rating


def official_sources(ledger: Ledger) -> list[str]:
    return sources(ledger.store)


def known_source(ledger: Ledger, typed: str) -> str | None:
    """The source is spelt as it was first written, in whatever capitals it is typed now."""
    return next((source for source in sources(ledger.store) if text_key(source) == text_key(typed)), None)


def ratings_on(ledger: Ledger, source: str | None, list_name: ListName, day: Day) -> dict[int, OfficialRating]:
    """Each player has the rating that stood on that day, or else the first that was stored for a later one."""
    found: dict[int, OfficialRating] = {}
    for each in official_ratings(ledger.store, source=source, list_name=list_name):
        if each.player_id not in found or each.date <= max(day, found[each.player_id].date):
            found[each.player_id] = each
    return found


def beside(ledger: Ledger, whole: RatingList, typed_source: str) -> Beside:
    """Each player gets their newest rating. For an archived list, that is the newest while the list was in force."""
    source = known_source(ledger, typed_source)
    if source is None:
        known = listed(sources(ledger.store))
        raise Refusal(
            "There are no official ratings from {source!r}.{known} {upload} stores some.",
            Field.BESIDE,
            code="no-official-ratings",
            source=typed_source,
            known=f" There are some from: {known}." if known else "",
            upload=Do(Action.IMPORT_PLAYERS, Blank.FILE, Fill(Field.OFFICIAL, typed_source)),
        )
    is_past = whole.is_archived and whole.month + 1 < ledger.oldest_open()
    newest = {
        each.player_id: each
        for each in official_ratings(ledger.store, source=source, list_name=whole.list_name)
        if not (is_past and month_of(each.date) > whole.month + 1)
    }
    gaps = [
        row.shown.figure - newest[row.id].rating
        for row in narrowed(ledger, whole, members=True).rows
        if row.id in newest and row.shown.figure is not None
    ]
    return Beside(source, newest, divide_half_away(round(2 * median(gaps)), 2) if gaps else None, len(gaps))


def comparisons_for(ledger: Ledger, player: int, rows: Mapping[ListName, RatingRow]) -> list[Comparison]:
    """`rows` are the player's own, on the current lists."""
    histories: dict[tuple[str, ListName], dict[str, OfficialRating]] = {}
    for each in official_ratings(ledger.store, player_id=player):
        histories.setdefault((each.source, each.list_name), {})[each.date] = each
    lists = {list_name: rating_list(ledger, list_name) for list_name in {list_name for _, list_name in histories}}
    comparisons = []
    for (source, list_name), by_date in histories.items():
        *earlier, newest = by_date.values()
        figure = rows[list_name].figure if list_name in rows else None
        comparisons.append(Comparison(newest, figure, beside(ledger, lists[list_name], source).median_gap, earlier))
    return comparisons


def comparisons_by_player(ledger: Ledger) -> dict[int, list[Comparison]]:
    """The comparisons are with the newest lists, for each source and list, and without the earlier ratings."""
    pairs = dict.fromkeys((each.source, each.list_name) for each in official_ratings(ledger.store))
    by_player: dict[int, list[Comparison]] = {}
    for source, list_name in pairs:
        whole = rating_list(ledger, list_name)
        theirs, figures = beside(ledger, whole, source), {row.id: row.shown.figure for row in whole.rows}
        for player, official in theirs.ratings.items():
            by_player.setdefault(player, []).append(Comparison(official, figures.get(player), theirs.median_gap, []))
    return by_player
