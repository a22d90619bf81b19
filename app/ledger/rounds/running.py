"""The events that an organiser may want tonight."""

from typing import NamedTuple

from app.domain.months import days_between
from app.domain.systems import System
from app.ledger.events.queries import EventSummary, list_events
from app.ledger.rounds.queries import current_round, progress_of
from app.ledger.rounds.records import Round
from app.ledger.transaction.ledger import Ledger
from app.storage.events import StoredEvent

DORMANT_AFTER_DAYS = 120
"""Longer than a summer break."""


class RunningEvent(NamedTuple):
    event: StoredEvent
    in_play: Round | None
    """The current round, while it has a board that is neither played nor postponed."""
    paired: int
    total: int | None


def running_events(ledger: Ledger) -> list[RunningEvent]:
    """Those that are paired here and are not over, newest first."""
    running = []
    for summary in filter(lambda each: _may_be_running(ledger, each), list_events(ledger)):
        progress = progress_of(ledger, summary.event.id)
        current = current_round(ledger, summary.event.id) if progress.paired else None
        in_play = current if current and boards_in_play(current) else None
        if in_play or progress.total is None or progress.paired < progress.total:
            running.append(RunningEvent(summary.event, in_play, progress.paired, progress.total))
    return running


def boards_in_play(held: Round) -> int:
    return sum(not board.postponed for board in held.outstanding)


def _may_be_running(ledger: Ledger, summary: EventSummary) -> bool:
    event = summary.event
    if event.system in (None, System.LADDER) or (event.end_date or ledger.today) < ledger.today:
        return False
    return summary.last_game is None or days_between(summary.last_game, ledger.today) <= DORMANT_AFTER_DAYS
