"""An event as its system sees it, and how far it has come."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from app.domain.boards import Presence
from app.domain.language import count_text, trn
from app.domain.months import Day
from app.domain.points import Points
from app.domain.systems import Ending, KeizerRules
from app.ledger.rounds.schedule import Schedule
from app.ledger.rounds.start_numbers import start_order
from app.ledger.transaction.ledger import Ledger
from app.pairing.rules import PairingRule
from app.standings.knockout import Bracket
from app.standings.records import Meeting
from app.storage import games
from app.storage.models import RoundDate, StoredEvent
from app.storage.pairing_rules import rules_in_force
from app.storage.rounds import Mark
from app.systems.catalogue import system_in_effect


@dataclass(frozen=True)
class EventPlay:
    """An `EventPlay` is the ledger's side of `systems.base.Play`."""

    ledger: Ledger
    schedule: Schedule

    @cached_property
    def meetings(self) -> list[Meeting]:
        return self.schedule.meetings

    @cached_property
    def order(self) -> list[int]:
        order, places = start_order(self.ledger, self.schedule), set(self.schedule.places)
        return [player for player in order if player in places or not self.schedule.system.pairs_all_at_once]

    @property
    def rounds(self) -> int | None:
        return self.schedule.event.rounds

    @property
    def cycles(self) -> int:
        return self.schedule.event.cycles or 1

    @property
    def points(self) -> Points:
        return self.schedule.event.scoring

    @property
    def keizer_rules(self) -> KeizerRules:
        return self.schedule.event.keizer_rules

    @cached_property
    def rules(self) -> list[PairingRule]:
        return rules_in_force(self.ledger.store, self.schedule.event.id)

    @property
    def paired_by(self) -> str | None:
        return self.schedule.event.paired_by

    @property
    def through(self) -> set[tuple[int, int]]:
        return {(number, player) for number, each in self.schedule.rounds.items() for player in each.through}

    @property
    def rounds_out(self) -> dict[int, set[int]]:
        return {
            player: {
                number
                for number in self.schedule.rounds
                if number < (entrant.first_round or 1)
                or number >= (entrant.withdrawn_from or number + 1)
                or self.schedule.marks.get(number, {}).get(player) == Mark(Presence.WITHDRAWN)
            }
            for player, entrant in self.schedule.entrants.items()
        }


def bracket_in(ledger: Ledger, schedule: Schedule) -> Bracket:
    """The bracket is empty in a system that eliminates nobody."""
    return schedule.system.bracket(EventPlay(ledger, schedule))


class EventProgress(NamedTuple):
    played: int = 0
    """These rounds have a result."""
    paired: int = 0
    total: int | None = None
    """`total` is None where the event does not say."""
    outstanding: int = 0
    """`outstanding` counts boards, those of coming rounds among them."""
    finished: bool = False
    """Its last round is complete, its last day has passed, or the organiser has said so."""
    all_boards: int | None = None
    """`all_boards` is set for a round robin that is paired to its end.

    Its games come in any order, so its rounds say little.
    """
    are_nights: bool = False
    """A series counts nights, not rounds."""

    @property
    def words(self) -> str:
        """The words are empty before the first round, and for an event that has none."""
        if not self.played:
            return ""
        played, total, waiting = self.played, self.total or 0, self.outstanding
        if self.all_boards and waiting:
            done = count_text(self.all_boards - waiting)
            return trn("after {done} of {count} game", "after {done} of {count} games", self.all_boards, done=done)
        if self.are_nights and played < total:
            return trn("after {done} of {count} night", "after {done} of {count} nights", total, done=played)
        if self.are_nights:
            return trn("after {count} night", "after {count} nights", played)
        if played < total:
            return trn("after {done} of {count} round", "after {done} of {count} rounds", total, done=played)
        rounds = trn("after {count} round", "after {count} rounds", played)
        to_come = trn("with {count} game to come", "with {count} games to come", waiting)
        return f"{rounds}, {to_come}" if waiting else rounds


def progress_in(ledger: Ledger, schedule: Schedule, day: Day) -> EventProgress:
    event, paired, bracket = schedule.event, schedule.paired, bracket_in(ledger, schedule)
    total = len(bracket) or event.rounds
    if schedule.system.pairs_all_at_once:
        needed = schedule.system.rounds_in_schedule(len(schedule.places), event.cycles or 1)
        total = max(schedule.last_paired, needed) if paired else None
    played, outstanding = sum(each.has_a_result for each in paired), sum(len(each.outstanding) for each in paired)
    is_complete = schedule.last_paired >= total if total else event.ending == Ending.BY_A_CROSSTABLE
    is_complete = bracket[-1][0].settled if bracket else is_complete and schedule.has_a_result and not outstanding
    if is_complete and not total:
        is_complete = not _has_games_after(ledger, [event.id], day)
    finished = is_complete or has_passed(ledger, event, day) or is_said_to_be_over(ledger, event, [event.id], day)
    is_a_whole_schedule = schedule.system.pairs_all_at_once and len(paired) == total
    all_boards = sum(len(each.boards) for each in paired) if is_a_whole_schedule else None
    return EventProgress(played, len(paired), total, outstanding, finished, all_boards)


def has_passed(ledger: Ledger, event: StoredEvent, day: Day) -> bool:
    """On its last day an event is still under way, though a look back at that day sees its end.

    An event that has had a round paired for a later day has outlived that one.
    """
    if (end := event.end_date) is None or end > day or end >= ledger.today:
        return False
    is_paired = event.system and system_in_effect(event.system).is_paired
    return not (is_paired and any(each.date > end for each in ledger.store.find(RoundDate, event_id=event.id)))


def is_said_to_be_over(ledger: Ledger, event: StoredEvent, parts: Iterable[int], day: Day) -> bool:
    """The organiser's word holds from the last game in any of `parts`, however much later it was given."""
    return event.ending in (Ending.DECLARED, Ending.WITH_ITS_SERIES) and not _has_games_after(ledger, parts, day)


def _has_games_after(ledger: Ledger, events: Iterable[int], day: Day) -> bool:
    played = (game for each in events for game in games.find_games(ledger.store, event_id=each, first_day=day))
    return day < ledger.today and any(day < game.date <= ledger.today for game in played)
