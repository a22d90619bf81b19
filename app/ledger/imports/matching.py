"""Which rows of a file are games that the ledger already has. A row's `id` is its line."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from math import ceil
from typing import TypeAlias

from app.domain.date_sources import DATE_FROM_OPTION, DATE_GIVEN, DATE_INFERRED, DATE_OF_ROUND
from app.domain.months import Month, days_between, month_of
from app.ledger.games.comparison import differences, turned
from app.ledger.imports.effects import held_count, held_ids
from app.ledger.transaction.ledger import Ledger
from app.rating.placement import is_outside
from app.storage import games
from app.storage.events import EventDates
from app.storage.games import StoredGame
from app.storage.imports import Effects, ImportRecord

Pair: TypeAlias = tuple[StoredGame, StoredGame]
"""A row, and the stored game that it goes with."""

NEAR_AN_UNDATED_EVENT_DAYS = 60
# A sheet without dates in which a row was also edited is still that sheet.
SHARE_THAT_IS_THE_SAME_SHEET = 0.9
_GAMES_SCANNED_PER_ROW = 20


@dataclass
class Matches:
    new: list[StoredGame]
    unchanged: list[int] = field(default_factory=list)
    """The ids of games that are just as their rows say."""
    present: list[Pair] = field(default_factory=list)
    voided: list[Pair] = field(default_factory=list)
    former: list[Pair] = field(default_factory=list)
    """The row is the game as it stood before a correction."""
    unaccounted: list[StoredGame] = field(default_factory=list)
    """Games that a row could be paired with, but that no row stands for."""

    def held_ids(self) -> list[int]:
        return self.unchanged + [game.id for pairs in (self.present, self.voided, self.former) for _, game in pairs]


def opponents(game: StoredGame) -> tuple[int, int]:
    black = game.black_id or 0
    return (game.white_id, black) if game.white_id < black else (black, game.white_id)


def outcome(game: StoredGame) -> tuple[object, ...]:
    """All but the date, the list and the event."""
    if not game.colours_known and game.white_id > (game.black_id or game.white_id):
        game = turned(game)
    return game.white_id, game.black_id, game.result, game.round


class Matcher:
    def __init__(self, ledger: Ledger, rows: list[StoredGame], earlier: Sequence[tuple[ImportRecord, Effects]]) -> None:
        self._store, self.rows = ledger.store, rows
        spans = ledger.store.sql("SELECT id, start_date, end_date FROM events")
        self._event_dates = {event: EventDates(start, end) for event, start, end in spans}
        self._days = sorted({row.date for row in rows})
        self._taken: set[int] = set()
        self._undated_sheet = self._games_of_this_undated_sheet(earlier) if earlier else set()

    def match(self) -> Matches:
        stored, former = self._games_between_these_players()
        matches, edited = Matches([]), {game.id for game in former}
        stored = self._pair_in_step(stored, edited, matches)
        if not stored and not former:
            return matches
        current = {game.id: game for game in games.games_with_ids(self._store, edited)}
        # A corrected game goes last, so that the row of its former self is still there to be recognised.
        live = sorted((game for game in stored if not game.voided), key=lambda game: game.id in edited)
        pools = [(live, matches.present), ([game for game in stored if game.voided], matches.voided)]
        pools.append((former, matches.former))
        for pool, pairs in pools:
            matches.new = self._pair_identical(matches.new, pool, pairs)
        for pool, pairs in pools:
            matches.new = self.pair(matches.new, pool, pairs, lambda row, game: not self.differences(row, game))
        matches.former = [(row, current[game.id]) for row, game in matches.former]
        matches.voided += [pair for pair in matches.former if pair[1].voided]
        matches.former = [pair for pair in matches.former if not pair[1].voided]
        matches.unaccounted = [game for game in live if game.id not in self._taken]
        return matches

    def differences(self, row: StoredGame, game: StoredGame) -> set[str]:
        found = differences(row, game)
        return found - {"date"} if "date" in found and self.date_is_no_evidence(row, game) else found

    def date_is_no_evidence(self, row: StoredGame, game: StoredGame) -> bool:
        sources = (row.date_source, game.date_source)
        if row.date_source == DATE_FROM_OPTION and game.id in self._undated_sheet:
            return True
        if DATE_OF_ROUND in sources and row.event_id and (row.event_id, row.round) == (game.event_id, game.round):
            return True
        if DATE_INFERRED not in sources:
            return False
        if row.event_id == game.event_id:
            # Last year's sheet may hold an undated bye for the same player.
            return bool(row.event_id) or self._days[0] <= game.date <= self._days[-1]
        # A casual game in another year is not the tournament's game between the same two.
        undated, dated = (row, game) if row.date_source == DATE_INFERRED else (game, row)
        span = self._event_dates.get(undated.event_id, EventDates())
        if span.start and span.end:
            return not is_outside(dated.date, *span)
        return abs(days_between(row.date, game.date)) <= NEAR_AN_UNDATED_EVENT_DAYS

    def pair(
        self,
        rows: list[StoredGame],
        pool: Iterable[StoredGame],
        pairs: list[Pair],
        fits: Callable[[StoredGame, StoredGame], bool],
    ) -> list[StoredGame]:
        """Give each row a game of the same two players that fits and is still free. Returns the rows left over."""
        if not rows:
            return rows
        by_day, by_players, loosely_dated = defaultdict(list), defaultdict(list), defaultdict(list)
        for game in pool:
            if game.id not in self._taken:
                by_day[opponents(game), game.date].append(game)
                by_players[opponents(game)].append(game)
                if game.date_source != DATE_GIVEN:
                    loosely_dated[opponents(game)].append(game)
        if not by_players:
            return rows

        def on_the_same_day(row: StoredGame) -> Sequence[StoredGame]:
            return by_day.get((opponents(row), row.date), ())

        def on_any_day(row: StoredGame) -> Sequence[StoredGame]:
            return (loosely_dated if row.date_source == DATE_GIVEN else by_players).get(opponents(row), ())

        # The rows that say most choose first, as the others fit more games.
        left = sorted(rows, key=lambda row: (row.round is None, row.event_id is None, not row.colours_known))
        for candidates in (on_the_same_day, on_any_day):
            waiting, left = left, []
            for row in waiting:
                found = next((game for game in candidates(row) if game.id not in self._taken and fits(row, game)), None)
                if found:
                    self.take(row, found, pairs)
                else:
                    left.append(row)
        return sorted(left, key=lambda row: row.id)

    def take(self, row: StoredGame, game: StoredGame, pairs: list[Pair]) -> None:
        self._taken.add(game.id)
        pairs.append((row, game))

    def is_taken(self, game: int) -> bool:
        return game in self._taken

    def _pair_identical(
        self, rows: list[StoredGame], pool: Sequence[StoredGame], pairs: list[Pair]
    ) -> list[StoredGame]:
        if not rows or not pool:
            return rows
        waiting = defaultdict(list)
        for game in reversed(pool):
            waiting[game[1:10]].append(game)
        left = []
        for row in rows:
            same = waiting.get(row[1:10])
            while same and same[-1].id in self._taken:
                same.pop()
            if same:
                self.take(row, same.pop(), pairs)
            else:
                left.append(row)
        return left

    def _pair_in_step(self, stored: Iterable[StoredGame], edited: set[int], matches: Matches) -> list[StoredGame]:
        """A growing sheet begins with the stored games in their order. Of those only the ids are kept in memory."""
        left = []
        for row, game in zip_longest(self.rows, stored):
            if row and game and row[1:11] == game[1:11] and not game.voided and game.id not in edited:
                matches.unchanged.append(game.id)
                continue
            if row:
                matches.new.append(row)
            if game:
                left.append(game)
        self._taken.update(matches.unchanged)
        return left

    def _games_between_these_players(self) -> tuple[Iterable[StoredGame], list[StoredGame]]:
        if not self.rows or not (game_count := self._store.value("SELECT game_count FROM club")):
            return [], []
        players = json.dumps(list({row.white_id for row in self.rows} | {row.black_id or 0 for row in self.rows}))
        # The + keeps SQLite off an index. Reading a long file's games by player would jump all over the table.
        scan = "+" * (len(self.rows) * _GAMES_SCANNED_PER_ROW > game_count)
        between = (
            f"{scan}white_id IN (SELECT value FROM json_each(?)) "
            "AND (black_id IS NULL OR +black_id IN (SELECT value FROM json_each(?)))"
        )
        # Where both have a date of their own, a row is only ever paired with a game of that day.
        loose = {player for row in self.rows if row.date_source != DATE_GIVEN for player in row.players}
        in_reach = (
            f"{scan}period >= ? AND (date IN (SELECT value FROM json_each(?)) OR date_source != {DATE_GIVEN} "
            "OR +white_id IN (SELECT value FROM json_each(?)))"
        )
        reach = [self._first_period_in_reach(), json.dumps(self._days), json.dumps([*loose])]
        former = games.former_versions(self._store, f"was_wrong AND {between}", [players, players])
        condition = f"{between} AND {in_reach} ORDER BY id"
        return games.select_games(self._store, condition, [players, players, *reach]), former

    def _first_period_in_reach(self) -> Month:
        """Follows `date_is_no_evidence`. No game is rated before the month of its date."""
        if self._undated_sheet:
            return 0
        first_day, events = self._days[0], {row.event_id for row in self.rows}
        starts = [
            span.start
            for event, span in self._event_dates.items()
            if span.start and (event in events or first_day <= (span.end or ""))
        ]
        near = month_of(min([first_day, *starts])) - ceil(NEAR_AN_UNDATED_EVENT_DAYS / 28)
        statement = "SELECT min(+period) FROM games WHERE event_id IN (SELECT value FROM json_each(?))"
        return min(near, self._store.value(statement, [json.dumps([*filter(None, events)])]) or near)

    def _games_of_this_undated_sheet(self, earlier: Sequence[tuple[ImportRecord, Effects]]) -> set[int]:
        """A sheet without dates grows, and each import dates its new rows with --date. Its old rows keep theirs."""
        undated = [row for row in self.rows if row.date_source == DATE_FROM_OPTION]
        outcomes, found = Counter(map(outcome, undated)), set()
        for record, effects in earlier if undated else ():
            if record.date_option is None or held_count(effects) * SHARE_THAT_IS_THE_SAME_SHEET > len(self.rows):
                continue
            held = {game.id: game for game in games.games_with_ids(self._store, held_ids(effects))}
            as_read = dict(held)
            for version in reversed(games.former_versions(self._store, "was_wrong")):
                if version.id in held:
                    as_read[version.id] = version
            ids = [each for each, game in as_read.items() if game.date_source == DATE_FROM_OPTION]
            kept = max((Counter(outcome(state[each]) for each in ids) & outcomes).total() for state in (held, as_read))
            only_the_date_changed = kept == len(ids) == len(undated) and record.date_option != undated[0].date
            if ids and kept >= len(ids) * SHARE_THAT_IS_THE_SAME_SHEET and not only_the_date_changed:
                found.update(ids)
            elif only_the_date_changed and not any(
                other.date_option == undated[0].date and theirs.held == effects.held for other, theirs in earlier
            ):
                found.difference_update(each for each in ids if held[each].date == record.date_option)
        return found
