"""The stored games that a file's new rows may be. The door's test is tried on every day that a row may be of."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from app.domain.months import Day, days_between, month_of
from app.domain.results import DateSource
from app.ledger.door import disagreements
from app.ledger.games.rows import (
    MOST_EDITS,
    SEASON_DAYS,
    WITHIN_A_WEEK_DAYS,
    Cell,
    Row,
    differences,
    distance,
    opponents,
    row_of,
)
from app.ledger.names.similar import are_alike
from app.ledger.sheets.matching import Gaps, closest_pairs, same_rows
from app.ledger.sheets.versions import Sheet, SheetFile, load_sheet, outcome_marks
from app.ledger.transaction.ledger import Ledger
from app.storage import game_versions, games, sheets
from app.storage.games import StoredGame
from app.storage.models import StoredEvent

_NEAR_AN_UNDATED_EVENT_DAYS = 60
_MOST_PASTED_SHEETS = 200


class Likeness(NamedTuple):
    position: int
    game: StoredGame
    is_certain: bool
    """The row is that game. Otherwise the organiser is asked."""
    before: Row | None = None
    """The row corrects the game in the cells where it differs from this. With None it corrects nothing."""


def games_like(
    ledger: Ledger, file: SheetFile, positions: Sequence[int], sheet: Sheet | None = None, *, are_new: bool = False
) -> list[Likeness]:
    """The games that these rows may be, the likeliest first. A row or a game may come up several times.

    `sheet` is the one that the file goes on. With `are_new`, the rows were said to be no copy of another sheet's.
    """
    if not positions or not games.game_count(ledger.store):
        return []
    search = _Search(ledger, file, positions, sheet)
    ranked = [each for position in positions for each in search.near(position)]
    found = [likeness for _, likeness in sorted(ranked, key=lambda each: (each[0], each[1].position, each[1].game.id))]
    return found if are_new or file.is_tournament else [*found, *_pasted(ledger, file, positions, sheet)]


class _Search:
    def __init__(self, ledger: Ledger, file: SheetFile, positions: Sequence[int], sheet: Sheet | None) -> None:
        store, rows = ledger.store, [file.rows[position] for position in positions]
        self._ledger, self._file = ledger, file
        self._absent = sheet.absent if sheet else set()
        self._own = set(sheet.game_ids) - self._absent if sheet else set()
        self._last_day = max(sheet.days, default=None) if sheet else None
        self._event: Callable[[int | None], StoredEvent | None] = cache(
            lambda event_id: store.get(StoredEvent, event_id) if event_id else None
        )
        self._is_of_its_kind: Callable[[int | None], bool] = cache(
            lambda import_id: bool(
                import_id
                and (each := sheets.version_of_import(store, import_id))
                and each.is_tournament == file.is_tournament
            )
        )
        self._by_pair: defaultdict[tuple[int, int], list[StoredGame]] = defaultdict(list)
        self._by_pair_and_day: defaultdict[tuple[tuple[int, int], Day], list[StoredGame]] = defaultdict(list)
        self._by_round: defaultdict[tuple[object, ...], list[StoredGame]] = defaultdict(list)
        self._by_player_and_day: defaultdict[tuple[int, Day], list[StoredGame]] = defaultdict(list)
        self._corrected: defaultdict[tuple[tuple[int, int], Day], list[StoredGame]] = defaultdict(list)
        self._gather(rows)

    def _gather(self, rows: Sequence[Row]) -> None:
        store, days = self._ledger.store, {row.date for row in rows}
        dated = {(row.date, row.date_source, row.event_id): row for row in rows}
        spans = [day for row in dated.values() for day in self._span(row, WITHIN_A_WEEK_DAYS)]
        months = range(month_of(min(spans)), month_of(max(spans)) + 1)
        players, event_ids = (
            {each for row in rows for each in row.players},
            {row.event_id for row in rows if row.event_id},
        )
        for game in games.games_near(store, players, months, event_ids, len(rows)):
            if game.id in self._own:
                continue
            pair = opponents(game)
            self._by_pair_and_day[pair, game.date].append(game)
            if game.id not in self._absent:
                self._by_round[pair, game.event_id, game.round].append(game)
                # Which sheet a file is has been settled, so a sheet of its kind has other games on other days.
                if not self._is_of_its_kind(game.import_id):
                    self._by_pair[pair].append(game)
            for player in game.players if self._file.new_players and game.black_id else ():
                self._by_player_and_day[player, game.date].append(game)
        for former in game_versions.corrected_versions_on(store, days):
            if former.id not in self._own:
                self._corrected[opponents(former), former.date].append(former)

    def near(self, position: int) -> Iterator[tuple[tuple[int, ...], Likeness]]:
        """Each comes with its rank, which only orders the proposals."""
        row = self._file.rows[position]
        pair = opponents(row)
        in_its_round = self._by_round.get((pair, row.event_id, row.round), []) if row.event_id and row.round else []
        for game in dict.fromkeys(
            (*self._by_pair_and_day.get((pair, row.date), ()), *in_its_round, *self._by_pair.get(pair, ()))
        ):
            if (most := self._most_edits(row, game)) is None:
                continue
            old, event = row_of(game), self._event(row.event_id)
            cells = disagreements(row, game, event.list_name if event else self._file.casual_list)
            edits = distance(old, row._replace(date=game.date, list_name=None)) + (Cell.LIST in cells)
            # Two who meet in another event or round meet again, unless both state the same day.
            if cells & {Cell.EVENT, Cell.ROUND} and not self._state_one_day(row, old):
                continue
            is_certain = not cells and self._is_its_occasion(row, game)
            if is_certain or (edits <= most and not game.voided):
                gaps = (row.event_id != game.event_id) + (row.round != game.round) + (not row.colours_known)
                rank = (not is_certain, edits, game.voided, abs(days_between(row.date, game.date)), gaps)
                is_by_the_schedule = row.date_source is DateSource.ROUND and old.is_dated
                yield (
                    rank,
                    Likeness(position, game, is_certain, old._replace(date=row.date) if is_by_the_schedule else old),
                )
        for former in self._corrected.get((pair, row.date), ()):
            if not differences(row_of(former), row):
                [game] = games.games_with_ids(self._ledger.store, [former.id])
                yield (1, 0), Likeness(position, game, False)
        yield from (((1, 1), Likeness(position, game, False)) for game in self._under_another_spelling(row))

    def _state_one_day(self, row: Row, game: Row) -> bool:
        return (
            row.date == game.date
            and bool(row.black_id)
            and DateSource.INFERRED not in (row.date_source, game.date_source)
        )

    def _is_its_occasion(self, row: Row, game: StoredGame) -> bool:
        if row.date == game.date:
            # An undated row like one that the sheet has lost may be a rematch of the same evening.
            return game.id not in self._absent
        event = self._event(row.event_id)
        if not (event and row.round and (row.event_id, row.round) == (game.event_id, game.round)):
            return False
        first, last = event.dates
        is_stated_twice = row.date_source == game.date_source == DateSource.GIVEN
        return bool(
            first and last and not is_stated_twice and all(first <= day <= last for day in (row.date, game.date))
        )

    def _most_edits(self, row: Row, game: StoredGame) -> int | None:
        """Beyond so many the row is another game without asking, and with None it is in any case."""
        if row.date == game.date:
            return MOST_EDITS
        in_one_event = row.event_id and row.event_id == game.event_id
        in_one_season = in_one_event and abs(days_between(row.date, game.date)) <= SEASON_DAYS
        if self._is_of_its_kind(game.import_id):
            return 1 if in_one_season and row.date_source is DateSource.GIVEN else None
        in_one_round = row.round and row.round == game.round
        is_whole = self._file.is_tournament or (not self._last_day and not (row.is_dated and row_of(game).is_dated))
        if in_one_season and (in_one_round or is_whole):
            return 1
        (first, last), (stored_first, stored_last) = self._span(row), self._span(row_of(game), is_stored=True)
        return 0 if first <= game.date <= last or stored_first <= row.date <= stored_last else None

    def _span(self, row: Row, margin: int = 0, *, is_stored: bool = False) -> tuple[Day, Day]:
        """These are the first and the last day on which the game may have been played."""
        before = after = 0
        if row.date_source is DateSource.ROUND:
            before = after = WITHIN_A_WEEK_DAYS
        elif row.date_source is DateSource.STAND_IN:
            since = None if is_stored else self._last_day
            before = min(max(days_between(since, row.date) - 1, 0), SEASON_DAYS) if since else WITHIN_A_WEEK_DAYS
        elif row.date_source is DateSource.INFERRED:
            first, last = event.dates if (event := self._event(row.event_id)) else (None, None)
            if first and last:
                return min(first, row.date), max(last, row.date)
            before = _NEAR_AN_UNDATED_EVENT_DAYS
        day = date.fromisoformat(row.date)
        return str(day - timedelta(before + margin)), str(day + timedelta(after + margin))

    def _under_another_spelling(self, row: Row) -> Iterator[StoredGame]:
        name = self._ledger.roster.name
        for known, unknown in (row.players, row.players[::-1]) if row.black_id and self._by_player_and_day else ():
            for game in self._by_player_and_day.get((known, row.date), ()) if unknown in self._file.new_players else ():
                other = game.opponent_of(known) or 0
                respelt = row._replace(white_id=other) if row.white_id == unknown else row._replace(black_id=other)
                if not game.voided and not differences(row_of(game), respelt) and are_alike(name(other), name(unknown)):
                    yield game


def _pasted(ledger: Ledger, file: SheetFile, positions: Sequence[int], sheet: Sheet | None) -> Iterator[Likeness]:
    """Rows hold another sheet if they have all of it in its order, or most of it on the dates that it states."""
    rows, store = [file.rows[position] for position in positions], ledger.store
    own = set(sheet.game_ids if sheet else ())
    for sheet_id in sheets.sheets_with_marks(
        store, outcome_marks(rows), _MOST_PASTED_SHEETS, share=0.4, most_rows=2 * len(rows)
    ):
        version = sheets.last_version(store, sheet_id)
        if version.is_tournament or (sheet and sheet.version.sheet_id == sheet_id):
            continue
        other = load_sheet(ledger, version)
        held = {
            game: row
            for game, row in zip(other.game_ids, other.rows, strict=True)
            if game not in other.absent and game not in own
        }
        ids, old = list(held), list(held.values())
        same = same_rows(old, rows)
        dated = {at for at, place in same.items() if rows[at].is_dated and old[place].is_dated}
        if len(same) == len(old) or 2 * len(dated) > len(old):
            olds, news = _others(len(old), same.values()), _others(len(rows), same)
            stored = {game.id: game for game in games.games_with_ids(store, ids)}
            for at, place in sorted((same | closest_pairs(old, rows, olds, news, Gaps(same))).items()):
                yield Likeness(positions[at], stored[ids[place]], False, old[place])


def _others(count: int, taken: Collection[int]) -> list[int]:
    return sorted(set(range(count)).difference(taken))
