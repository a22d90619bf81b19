"""Storing a file's new rows as games."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, ListName
from app.domain.messages import Message
from app.domain.months import Day, month_in_words
from app.domain.remedies import Field, Fill, Supply
from app.domain.words import counted
from app.ledger.events.steps import warn_of_games_outside
from app.ledger.games.periods import place_new, too_old
from app.ledger.games.queries import summary_of
from app.ledger.log.deeds.games import GameAdded
from app.ledger.sheets.versions import SheetFile
from app.ledger.transaction.change import Change
from app.rating.placement import LATE_MONTHS_ALLOWED, Placement, is_outside, own_placement
from app.storage import games
from app.storage.models import EventDates, StoredEvent

_ROWS_BETWEEN_REPORTS = 20_000
_MOST_GAMES_IN_AN_ERRATUM = 50
"""More are an archive, which the import's own line describes."""


class Additions:
    def __init__(
        self, change: Change, file: SheetFile, positions: Sequence[int], events: Iterable[StoredEvent], restate: bool
    ) -> None:
        self._change, self._file, self._positions, self._restate = change, file, positions, restate
        self._events: dict[int | None, StoredEvent] = {event.id: event for event in events}
        rows = file.rows
        self._counts = Counter((rows[each].date, rows[each].event_id) for each in positions)
        self._own = {(day, event): own_placement(day, *self._dates(event)) for day, event in self._counts}

    @property
    def event_ids(self) -> set[int | None]:
        return {event_id for _, event_id in self._counts}

    def default_list(self, event_id: int | None) -> ListName:
        event = self._events.get(event_id)
        return (event.list_name or CLASSICAL) if event else self._file.casual_list

    def store(self, import_id: int) -> range:
        change, first_id = self._change, games.next_game_id(self._change.store)
        closed = {key: count for key, count in self._counts.items() if change.is_closed(self._own[key].period)}
        if closed and not self._restate:
            self._allow_late_games(closed)
        placements = {key: place_new(change, own, restate=self._restate) for key, own in self._own.items()}
        with games.bulk_load(change.store, len(self._positions)):
            games.insert_games(change.store, self._as_games(placements, first_id, import_id))
        ids = range(first_id, first_id + len(self._positions))
        if self._restate and 0 < sum(closed.values()) <= _MOST_GAMES_IN_AN_ERRATUM:
            for game in games.games_in_runs(change.store, [[ids[0], ids[-1]]]):
                if change.is_closed(game.period):
                    change.log(GameAdded(summary_of(change, game)))
        outside: Counter[int | None] = Counter()
        for (day, event_id), count in self._counts.items():
            outside[event_id] += count * is_outside(day, *self._dates(event_id))
        for event in self._events.values():
            warn_of_games_outside(change, event, outside[event.id])
        return ids

    def _dates(self, event_id: int | None) -> EventDates:
        return self._events[event_id].dates if event_id else EventDates()

    def _allow_late_games(self, closed: dict[tuple[Day, int | None], int]) -> None:
        change, file = self._change, self._file
        if old := {key: count for key, count in closed.items() if too_old(change, self._own[key].period)}:
            first = next(each for each in self._positions if (file.rows[each].date, file.rows[each].event_id) in old)
            raise Refusal(
                "{name} has {games} from before the last {allowed} closed months, the first on line {line} ({date}). "
                "Nothing was imported. Check the dates, or {restate} to rate them in their own months and restate "
                "the lists since.",
                code="too-late-for-a-late-game",
                name=file.name,
                games=counted(sum(old.values()), "new game"),
                allowed=LATE_MONTHS_ALLOWED,
                line=file.lines[first],
                date=file.rows[first].date,
                restate=Supply(Field.RESTATE),
            )
        change.warn(
            Message(
                "{name}: {games} from closed months will be rated in {month}. "
                "With {restate} they would count in their own months.",
                code="late-games",
                name=file.name,
                games=counted(sum(closed.values()), "late game"),
                month=month_in_words(change.closed.stop),
                restate=Fill(Field.RESTATE),
            )
        )

    def _as_games(
        self, placements: dict[tuple[Day, int | None], Placement], first_id: int, import_id: int
    ) -> Iterator[tuple[Any, ...]]:
        """Each tuple has the fields of a `StoredGame`. Flags become integers, which the driver takes faster."""
        rows, positions = self._file.rows, self._positions
        lists = {event: self.default_list(event) for event in (None, *self._events)}
        for done in range(0, len(positions), _ROWS_BETWEEN_REPORTS):
            self._change.progress("Storing", done, len(positions))
            for game_id, position in enumerate(positions[done : done + _ROWS_BETWEEN_REPORTS], first_id + done):
                date, source, white, black, result, list_name, event, number, rated, colours_known = rows[position]
                period, basis = placements[date, event]
                yield (
                    game_id, date, list_name or lists[event], white, black, result, event, number,
                    +(rated is not False), +colours_known, +source, period, basis, 0, import_id,
                )  # fmt: skip
