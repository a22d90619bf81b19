"""The events that are not over: those that an organiser may want tonight, and those that have gone quiet."""

from collections.abc import Iterator
from typing import NamedTuple

from app.domain.months import Day, days_between
from app.ledger.events.queries import EventSummary, list_events
from app.ledger.rounds.play import EventProgress, has_passed, is_said_to_be_over
from app.ledger.rounds.queries import current_round, progress_of
from app.ledger.rounds.records import Round
from app.ledger.series import table_of
from app.ledger.transaction.ledger import Ledger
from app.storage.leagues import matches_of
from app.storage.models import StoredEvent
from app.systems.base import EventSystem

QUIET_AFTER_DAYS = 60
"""This only decides when the organiser is asked."""


class OpenEvent(NamedTuple):
    event: StoredEvent
    system: EventSystem
    in_play: Round | None
    """`in_play` is the current round, while it has a board that is neither played nor postponed."""
    paired: int
    total: int | None
    quiet_since: Day | None
    """An event that has gone quiet has the day of its last game."""

    @property
    def is_running(self) -> bool:
        """It has a system, and something is left to pair or to play."""
        has_more = self.paired < self.total if self.total else not self.quiet_since
        return self.event.system is not None and bool(self.in_play or has_more)


def open_events(ledger: Ledger) -> list[OpenEvent]:
    """The newest come first."""
    return list(_open_events(ledger))


def quiet_events(ledger: Ledger) -> list[OpenEvent]:
    return [each for each in _open_events(ledger) if each.quiet_since]


def boards_in_play(held: Round) -> int:
    return sum(not board.postponed for board in held.outstanding)


def _open_events(ledger: Ledger) -> Iterator[OpenEvent]:
    today = ledger.today
    for summary in list_events(ledger):
        event, last_game = summary.event, summary.last_game
        # Most of a long history is over in one of these two ways, for which no game has to be read.
        if has_passed(ledger, event, today) or is_said_to_be_over(ledger, event, (), today):
            continue
        if (progress := _progress(ledger, summary)).finished:
            continue
        if summary.system.has_teams:
            played = [each.date for each in matches_of(ledger.store, event.id) if each.score]
            last_game = max(filter(None, [last_game, *played]), default=None)
        current = current_round(ledger, event.id) if progress.paired and summary.system.is_paired else None
        in_play = current if current and boards_in_play(current) else None
        is_quiet = (
            last_game
            and (event.end_date or "") < today
            and _is_long_ago(max(last_game, event.goes_on_since or ""), today)
        )
        yield OpenEvent(
            event, summary.system, in_play, progress.paired, progress.total, last_game if is_quiet else None
        )


def _progress(ledger: Ledger, summary: EventSummary) -> EventProgress:
    event = summary.event
    if summary.system.has_nights or summary.system.has_teams:
        return table_of(ledger, event.id).progress
    # An event from a sheet has no last round to complete.
    return progress_of(ledger, event.id) if event.system or event.rounds else EventProgress()


def _is_long_ago(day: Day, today: Day) -> bool:
    return days_between(day, today) > QUIET_AFTER_DAYS
