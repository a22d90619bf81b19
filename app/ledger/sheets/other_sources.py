"""Rows that are new to their sheet, and may be games that were typed or came from another file."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from enum import Enum, auto
from functools import cache

from app.domain.date_sources import DateSource
from app.domain.lists import CLASSICAL
from app.domain.months import Day, days_between, month_of
from app.ledger.sheets.comparison import MOST_EDITS
from app.ledger.sheets.resemblance import ENOUGH_ROWS
from app.ledger.sheets.rows import SEASON_DAYS, WITHIN_A_WEEK_DAYS, Cell, Row, differences, distance, opponents, row_of
from app.ledger.sheets.substitutions import are_alike
from app.ledger.sheets.versions import Sheet, SheetFile
from app.ledger.transaction.ledger import Ledger
from app.rating.placement import is_outside
from app.storage import events, game_versions, games, sheets
from app.storage.events import StoredEvent
from app.storage.games import StoredGame
from app.storage.sheets import ids_in

_NEAR_AN_UNDATED_EVENT_DAYS = 60


class _Occasion(Enum):
    SAME_DAY = auto()
    NO_DAY_KNOWN = auto()
    """One of the two dates was only inferred, or is its round's."""
    SAME_ROUND = auto()
    NEAR_ITS_ROUND = auto()
    """One is in a tournament's file, dated by the schedule. The other names no event, and is a few days off."""
    MEANWHILE = auto()
    """The row has no date, and the game was entered on its own for a day since the sheet's last."""


_MOST_EDITS_OF_A_DOUBT = {_Occasion.SAME_ROUND: MOST_EDITS - 1, _Occasion.NEAR_ITS_ROUND: 0, _Occasion.MEANWHILE: 0}
"""On these occasions even equal rows are a question."""


class OtherSources:
    """Gives each game to one row at most."""

    def __init__(
        self, ledger: Ledger, file: SheetFile, positions: Sequence[int], taken: set[int], sheet: Sheet | None
    ) -> None:
        self._ledger, self._file, self._taken = ledger, file, taken
        self._own = _games_told_by_order(sheet) if sheet and positions else set()
        self._absent = sheet.absent if sheet else set()
        self._last_day = max((row.date for row in sheet.rows), default=None) if sheet and positions else None
        """Of the sheet's last version."""
        self._event: Callable[[int | None], StoredEvent | None] = cache(
            lambda event_id: events.event_with_id(ledger.store, event_id) if event_id else None
        )
        self._by_pair: defaultdict[tuple[int, int], list[StoredGame]] = defaultdict(list)
        self._by_day: defaultdict[tuple[int, Day], list[StoredGame]] = defaultdict(list)
        """By one player, where the file has names that may be misspelt."""
        self._corrected: defaultdict[tuple[tuple[int, int], Day], list[StoredGame]] = defaultdict(list)
        if positions and games.game_count(ledger.store):
            self._gather([file.rows[position] for position in positions])

    def __bool__(self) -> bool:
        return bool(self._by_pair or self._by_day or self._corrected)

    def equal_games(self, positions: Iterable[int]) -> dict[int, StoredGame]:
        """Voided ones too, if there is no other."""
        rows = self._file.rows
        # The rows that say most choose first, as the others fit more games.
        in_order = sorted(
            (each for each in positions if opponents(rows[each]) in self._by_pair),
            key=lambda each: (rows[each].round is None, rows[each].event_id is None, not rows[each].colours_known),
        )
        found: dict[int, StoredGame] = {}
        for strictness in range(3):
            for position in in_order:
                row = rows[position]
                if position not in found and (game := self._equal_game(row, strictness)):
                    found[position] = game
                    self._taken.add(game.id)
        return found

    def likely_games(self, positions: Iterable[int]) -> Iterator[tuple[int, StoredGame, bool]]:
        """Row and game, the closest first, and whether the row's cells may correct the game. See `take`."""
        ranked = sorted(
            (edits, position, game.id, game, corrects)
            for position in positions
            for edits, game, corrects in self._near(self._file.rows[position])
        )
        return ((position, game, corrects) for _, position, _, game, corrects in ranked if game.id not in self._taken)

    def take(self, game: StoredGame) -> None:
        self._taken.add(game.id)

    def _gather(self, rows: Sequence[Row]) -> None:
        store, pairs, days = self._ledger.store, set(map(opponents, rows)), self._days_to_search(rows)
        players = {player for pair in pairs for player in pair}
        in_rounds = {row.event_id for row in rows if row.event_id and (row.round or not row.is_dated)}
        inferred = {row.event_id for row in rows if row.date_source is DateSource.INFERRED}
        spans = [day for each in inferred if (event := self._event(each)) for day in event.dates if day]
        months = range(month_of(min([*days, *spans])), month_of(max([*days, *spans])) + 1)
        suspects = {
            (known, row.date)
            for row in rows
            if row.black_id
            for known, other in (row.players, row.players[::-1])
            if other in self._file.new_players
        }
        for game in games.games_near(store, players, months, None if inferred else days, in_rounds, len(rows)):
            if game.id in self._taken:
                continue
            if opponents(game) in pairs:
                self._by_pair[opponents(game)].append(game)
            for player in game.players if suspects and game.black_id else ():
                if (player, game.date) in suspects:
                    self._by_day[player, game.date].append(game)
        for former in game_versions.corrected_versions_on(store, days):
            if opponents(former) in pairs:
                self._corrected[opponents(former), former.date].append(former)

    def _days_to_search(self, rows: Sequence[Row]) -> set[Day]:
        ordinals: set[int] = set()
        for day, source in {(row.date, row.date_source) for row in rows}:
            since = days_between(self._last_day or day, day) if source is DateSource.STAND_IN else 0
            ordinal, before = date.fromisoformat(day).toordinal(), max(min(since, SEASON_DAYS), WITHIN_A_WEEK_DAYS)
            ordinals.update(range(ordinal - before, ordinal + WITHIN_A_WEEK_DAYS + 1))
        return {date.fromordinal(ordinal).isoformat() for ordinal in ordinals}

    def _free_games(self, row: Row) -> Iterator[tuple[StoredGame, _Occasion]]:
        for game in self._by_pair.get(opponents(row), ()):
            if game.id not in self._taken and (occasion := self._occasion(row, game)):
                yield game, occasion

    def _equal_game(self, row: Row, strictness: int) -> StoredGame | None:
        """First to the letter, then but for empty cells, and then with a loose date or void."""
        for game, occasion in self._free_games(row):
            if occasion in _MOST_EDITS_OF_A_DOUBT or differences(row_of(game), self._resolved(row, game)):
                continue
            if game.id in self._own and not (row.is_dated and occasion is _Occasion.SAME_DAY):
                continue
            plain = occasion is _Occasion.SAME_DAY and not game.voided
            if strictness == 2 or (plain and (strictness or (row.event_id, row.round) == (game.event_id, game.round))):
                return game
        return None

    def _near(self, row: Row) -> Iterator[tuple[int, StoredGame, bool]]:
        for game, occasion in self._free_games(row):
            old, new = row_of(game), self._resolved(row, game)
            cells, edits = differences(old, new), distance(old, new)
            elsewhere = not cells.isdisjoint((Cell.EVENT, Cell.ROUND))
            unsure = occasion is not _Occasion.SAME_DAY or DateSource.INFERRED in (old.date_source, row.date_source)
            is_free = not game.voided and (game.id not in self._own or self._may_be_back(row, game))
            most = _MOST_EDITS_OF_A_DOUBT.get(occasion, MOST_EDITS)
            if is_free and edits <= most and not (elsewhere and (unsure or row.black_id is None)):
                is_by_the_schedule = occasion is _Occasion.NEAR_ITS_ROUND and row.date_source is DateSource.ROUND
                yield edits + (occasion in _MOST_EDITS_OF_A_DOUBT), game, not is_by_the_schedule
        for former in self._corrected.get((opponents(row), row.date), ()):
            if former.id not in self._own and not differences(row_of(former), row):
                yield from ((0, game, False) for game in games.games_with_ids(self._ledger.store, [former.id]))
        if self._by_day and row.black_id:
            yield from ((1, game, False) for game in self._under_another_spelling(row))

    def _may_be_back(self, row: Row, game: StoredGame) -> bool:
        """A row for a past night of the sheet, which had lost that night's game."""
        return game.id in self._absent and row.is_dated and row.date == game.date < (self._last_day or "")

    def _under_another_spelling(self, row: Row) -> Iterator[StoredGame]:
        name = self._ledger.roster.name
        for known, unknown in (row.players, row.players[::-1]):
            for game in self._by_day.get((known, row.date), ()) if unknown in self._file.new_players else ():
                other = game.opponent_of(known) or 0
                respelt = row._replace(white_id=other) if row.white_id == unknown else row._replace(black_id=other)
                fits = not game.voided and game.id not in self._own and not differences(row_of(game), respelt)
                if fits and are_alike(name(other), name(unknown)):
                    yield game

    def _resolved(self, row: Row, game: StoredGame) -> Row:
        """With the list that it would be added to. Its date was weighed by `_occasion`."""
        event = self._event(row.event_id)
        return row._replace(date=game.date, list_name=row.list_name or (event and event.list_name) or CLASSICAL)

    def _occasion(self, row: Row, game: StoredGame) -> _Occasion | None:
        if row.date == game.date:
            return _Occasion.SAME_DAY
        sources = (row.date_source, game.date_source)
        same_event = row.event_id == game.event_id
        if same_event and row.event_id and not self._in_one_season(row, game):
            return None
        same_round = same_event and row.event_id and row.round and row.round == game.round
        if DateSource.INFERRED in sources and self._may_be_its_day(row, game):
            return _Occasion.NO_DAY_KNOWN
        if same_round:
            return _Occasion.NO_DAY_KNOWN if DateSource.ROUND in sources else _Occasion.SAME_ROUND
        if DateSource.ROUND in sources and not (row.event_id and game.event_id) and row.black_id:
            entered_later = game.date_source == DateSource.STAND_IN and row.date < game.date <= self._file.days[-1]
            is_near = entered_later or abs(days_between(row.date, game.date)) <= WITHIN_A_WEEK_DAYS
            return _Occasion.NEAR_ITS_ROUND if is_near else None
        is_meanwhile = row.date_source is DateSource.STAND_IN and (self._last_day or row.date) < game.date < row.date
        return _Occasion.MEANWHILE if is_meanwhile and self._came_on_its_own(game) else None

    def _came_on_its_own(self, game: StoredGame) -> bool:
        """Another sheet has its own games, some of them with the same results by chance."""
        version = sheets.version_of_import(self._ledger.store, game.import_id) if game.import_id else None
        return not version or (version.row_count < ENOUGH_ROWS and game.date_source == DateSource.STAND_IN)

    def _in_one_season(self, row: Row, game: StoredGame) -> bool:
        """A row is never the game of another year's event of the same name."""
        event = self._event(row.event_id)
        if event and all(event.dates) and not any(is_outside(day, *event.dates) for day in (row.date, game.date)):
            return True
        return abs(days_between(row.date, game.date)) <= SEASON_DAYS

    def _may_be_its_day(self, row: Row, game: StoredGame) -> bool:
        if row.event_id == game.event_id:
            # Last year's sheet may hold an undated bye for the same player.
            return bool(row.event_id) or self._file.days[0] <= game.date <= self._file.days[-1]
        undated, dated = (row_of(game), row) if game.date_source == DateSource.INFERRED else (row, row_of(game))
        if (event := self._event(undated.event_id)) and all(event.dates):
            return not is_outside(dated.date, *event.dates)
        return abs(days_between(row.date, game.date)) <= _NEAR_AN_UNDATED_EVENT_DAYS


def _games_told_by_order(sheet: Sheet) -> set[int]:
    """All of its own, but for a row or two that were deleted last time, and may be typed afresh now."""
    deleted = set(ids_in(sheet.content.missing))
    return set(sheet.game_ids) - (deleted if len(deleted) < ENOUGH_ROWS else set())
