"""The events that an organiser may want tonight."""

from typing import NamedTuple

from app.domain.months import days_between
from app.ledger.events.queries import EventSummary, list_events
from app.ledger.rounds.queries import current_round, progress_of
from app.ledger.rounds.records import Round
from app.ledger.transaction.ledger import Ledger
from app.storage.models import StoredEvent
from app.systems.base import EventSystem

DORMANT_AFTER_DAYS = 120
"""Longer than a summer break."""
ABANDONED_AFTER_DAYS = 365
"""For an event that is known to have rounds left."""


class RunningEvent(NamedTuple):
    event: StoredEvent
    system: EventSystem
    in_play: Round | None
    """The current round, while it has a board that is neither played nor postponed."""
    paired: int
    total: int | None


def running_events(ledger: Ledger) -> list[RunningEvent]:
    """Those that have a system and are not over, newest first."""
    running = []
    for summary in filter(lambda each: _may_be_running(ledger, each), list_events(ledger)):
        progress = progress_of(ledger, summary.event.id)
        current = current_round(ledger, summary.event.id) if progress.paired else None
        in_play = current if current and boards_in_play(current) else None
        is_open = progress.total is None and _days_idle(ledger, summary) <= DORMANT_AFTER_DAYS
        if in_play or is_open or progress.paired < (progress.total or 0):
            running.append(RunningEvent(summary.event, summary.system, in_play, progress.paired, progress.total))
    return running


def boards_in_play(held: Round) -> int:
    return sum(not board.postponed for board in held.outstanding)


def _may_be_running(ledger: Ledger, summary: EventSummary) -> bool:
    event = summary.event
    if event.system is None or (event.end_date or ledger.today) < ledger.today:
        return False
    return _days_idle(ledger, summary) <= ABANDONED_AFTER_DAYS


def _days_idle(ledger: Ledger, summary: EventSummary) -> int:
    return days_between(summary.last_game or ledger.today, ledger.today)
