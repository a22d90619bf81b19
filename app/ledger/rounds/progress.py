"""How far an event has come."""

from typing import NamedTuple

from app.domain.months import Day
from app.domain.systems import System
from app.domain.words import counted
from app.ledger.rounds.schedule import Schedule
from app.standings.knockout import Bracket


class EventProgress(NamedTuple):
    played: int = 0
    """Rounds with a result."""
    paired: int = 0
    total: int | None = None
    """None where the event does not say."""
    outstanding: int = 0
    """Boards, those of coming rounds among them."""
    finished: bool = False
    all_boards: int | None = None
    """Of a round robin that is paired to its end. Its games come in any order, so its rounds say little."""

    @property
    def words(self) -> str:
        """Empty before the first round, and for an event that has none."""
        if not self.played:
            return ""
        if self.all_boards and self.outstanding:
            return f"after {self.all_boards - self.outstanding} of {counted(self.all_boards, 'game')}"
        if self.total and self.played < self.total:
            return f"after {self.played} of {counted(self.total, 'round')}"
        waiting = f", with {counted(self.outstanding, 'game')} to come" if self.outstanding else ""
        return f"after {counted(self.played, 'round')}{waiting}"


def progress_in(schedule: Schedule, bracket: Bracket, day: Day) -> EventProgress:
    """As on this day. `bracket` is empty except in a knockout."""
    event, paired = schedule.event, schedule.paired
    total = len(bracket) or event.rounds
    if schedule.system == System.ROUND_ROBIN:
        size = len(schedule.entrants)
        total = max(schedule.last_paired, (size - 1 + size % 2) * (event.cycles or 1)) if paired else None
    played, outstanding = sum(each.has_a_result for each in paired), sum(len(each.outstanding) for each in paired)
    if bracket:
        finished = bracket[-1][0].settled
    else:
        # On its last day, an event with rounds still to pair is under way. After it, it was cut short.
        is_past = bool(event.end_date and (event.end_date < day if total else event.end_date <= day))
        ended = bool(total and schedule.last_paired >= total) or is_past
        finished = ended and schedule.has_a_result and not outstanding
    is_a_whole_schedule = schedule.system == System.ROUND_ROBIN and len(paired) == total
    all_boards = sum(len(each.boards) for each in paired) if is_a_whole_schedule else None
    return EventProgress(played, len(paired), total, outstanding, finished, all_boards)
