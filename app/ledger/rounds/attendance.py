"""Who has come: to the club on a day, and for a round of an event.

Neither changes the ledger's version, so that an arrival does not outdate a preview that the organiser has open.
"""

from collections.abc import Iterable, Mapping

from app.domain.boards import Presence
from app.domain.errors import Refusal
from app.domain.months import Day
from app.domain.results import FULL_BYE, HALF_BYE, PAIRING_BYE, ZERO_BYE
from app.domain.words import listed
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.pairing.rules import RuleKind, booked_absent
from app.storage import rounds
from app.storage.models import CheckIn
from app.storage.pairing_rules import rules_in_force
from app.storage.rounds import Mark

BYE_FOR = {Presence.HALF_BYE: HALF_BYE, Presence.DUTY: FULL_BYE}


def check_in(change: Change, players: Iterable[int], day: Day, *, here: bool = True) -> None:
    """This counts for club night and for every event's next round.

    Leaving takes back a tick for such a round, and coming back takes back the absence.
    """
    had_left = {each.player_id for each in rounds.check_ins_between(change.store, day, day) if not each.here}
    outdated, instead = (Presence.ABSENT, None) if here else (Presence.HERE, Mark(Presence.ABSENT))
    for player in players:
        player = change.roster.with_id(player).id
        change.store.put(CheckIn(date=day, player_id=player, here=here))
        for event_id in rounds.events_marking(change.store, player, outdated) if player in had_left or not here else []:
            schedule = schedule_of(change, event_id)
            number = round_to_pair(schedule, day)
            if schedule.marks.get(number, {}).get(player) == Mark(outdated):
                rounds.set_mark(change.store, event_id, number, player, instead)


def who_is_here(ledger: Ledger, day: Day) -> set[int]:
    return {each.player_id for each in rounds.check_ins_between(ledger.store, day, day) if each.here}


def mark_presence(change: Change, event_id: int, presence: Mapping[int, Presence | None], day: Day) -> None:
    """The mark is for the round that pairing on this day would make. None leaves it to the check-in again."""
    schedule = schedule_of(change, event_id)
    require_fitting_presence(schedule, presence.values())
    for player, state in presence.items():
        number, mark = round_to_pair(schedule, day), Mark(state) if state else None
        rounds.set_mark(change.store, event_id, number, change.roster.with_id(player).id, mark)


def attendance_of(ledger: Ledger, event_id: int, day: Day) -> dict[int, Presence]:
    """`attendance_of` gives the attendance of every entrant who has not withdrawn, for the round that pairing on this
    day would make.
    """
    return attendance_in(ledger, schedule_of(ledger, event_id), day)


def presence_from(
    ledger: Ledger, event_id: int, stated: Mapping[int, Presence], date: Day | None, *, as_marked: bool = False
) -> dict[int, Presence]:
    """Only exceptions are given: everybody else who is not booked absent is here, unless it is stated who is.

    Where a free event's round gets more boards, those are here who were so far, and its odd player in any case.
    """
    schedule = schedule_of(ledger, event_id)
    away = [player for player, state in stated.items() if state == Presence.ABSENT]
    if strangers := [ledger.roster.name(player) for player in away if player not in schedule.entrants]:
        raise Refusal(
            "Not entered for {event}, and so not absent from it: {strangers}.",
            code="not-entered",
            event=schedule.event.name,
            strangers=listed(strangers),
        )
    day = day_to_pair(ledger, schedule, date)
    number, marked = round_to_pair(schedule, day), attendance_in(ledger, schedule, day)
    if Presence.HERE in stated.values() and not as_marked:
        others = dict.fromkeys(marked.keys() & odd_players(schedule, number), Presence.HERE)
    else:
        booked = booked_absent(rules_in_force(ledger.store, event_id), number)
        expected = {player: state if player in booked else Presence.HERE for player, state in marked.items()}
        others = marked if as_marked or schedule.round(number).boards else expected
    return {**others, **stated}


def attendance_in(ledger: Ledger, schedule: Schedule, day: Day) -> dict[int, Presence]:
    """A bye that is booked comes first, then a mark, a booked absence, the check-in, and a game earlier that day."""
    number = round_to_pair(schedule, day)
    earlier = schedule.round(schedule.last_paired)
    here = dict.fromkeys([*earlier.seated, *odd_players(schedule, schedule.last_paired)], earlier.date == day)
    here |= {each.player_id: each.here for each in rounds.check_ins_between(ledger.store, day, day)}
    known = {player: Presence.HERE for player, is_here in here.items() if is_here}
    known |= dict.fromkeys(booked_absent(rules_in_force(ledger.store, schedule.event.id), number), Presence.ABSENT)
    known |= {player: mark.presence for player, mark in schedule.marks.get(number, {}).items()}
    if not schedule.round(number).boards:
        asked_for = {bye: presence for presence, bye in BYE_FOR.items()}
        known |= {bye.player: asked_for.get(bye.result, Presence.ABSENT) for bye in schedule.round(number).byes}
    return {player: known.get(player, Presence.ABSENT) for player in active_entrants(ledger, schedule)}


def booked_for_the_next(ledger: Ledger, event_id: int) -> set[int]:
    """These players are booked absent for the round that pairing today would make."""
    number = round_to_pair(schedule_of(ledger, event_id), ledger.today)
    return booked_absent(rules_in_force(ledger.store, event_id), number)


def known_absences(ledger: Ledger, schedule: Schedule) -> set[tuple[int, int]]:
    """Each is a round that is still to be paired, and a player who is booked or marked absent, or has withdrawn."""
    coming = schedule.last_paired + 1
    if not schedule.system.pairs_by_attendance:
        return set()
    booked = [each for each in rules_in_force(ledger.store, schedule.event.id) if each.kind == RuleKind.ABSENT]
    away = {(rule.first_round, player) for rule in booked for player in rule.players}
    away |= {(coming, player) for player, each in schedule.entrants.items() if each.withdrawn_from}
    away |= {(coming, bye.player) for bye in schedule.round(coming).byes if bye.result == ZERO_BYE}
    for player, mark in schedule.marks.get(coming, {}).items():
        (away.add if mark.presence == Presence.ABSENT else away.discard)((coming, player))
    return {(number, player) for number, player in away if coming <= number <= (schedule.event.rounds or number)}


def active_entrants(ledger: Ledger, schedule: Schedule) -> list[int]:
    entrants = schedule.entrants.items()
    return [player for player, each in entrants if each.withdrawn_from is None and not ledger.roster[player].erased]


def odd_players(schedule: Schedule, number: int) -> list[int]:
    return [bye.player for bye in schedule.round(number).byes if bye.result == PAIRING_BYE]


def day_to_pair(ledger: Ledger, schedule: Schedule, date: Day | None) -> Day:
    return date or schedule.round(schedule.last_paired + 1).date or ledger.today


def round_to_pair(schedule: Schedule, day: Day) -> int:
    """`round_to_pair` gives the next round.

    In a free event a round is one date, so more boards on that date join it.
    """
    same_day = [number for number, each in schedule.rounds.items() if each.boards and each.date == day]
    return same_day[-1] if same_day and schedule.system.rounds_are_days else schedule.last_paired + 1


def require_fitting_presence(schedule: Schedule, states: Iterable[Presence | None]) -> None:
    if Presence.DUTY in states and not schedule.system.rewards_duty:
        raise Refusal(
            "Only a Keizer rewards club duty, and {event} is none. Give a half-point bye, or mark them absent.",
            code="duty-needs-keizer",
            event=schedule.event.name,
        )
