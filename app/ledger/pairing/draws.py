"""Storing a pairing, and drawing the events whose boards follow from the start numbers alone."""

from collections.abc import Sequence

from app.domain.errors import Refusal
from app.domain.limits import MAX_ROUND
from app.domain.lists import ListName
from app.domain.months import Day
from app.domain.remedies import Action, Do
from app.domain.words import counted, listed
from app.ledger.events.queries import get_event
from app.ledger.log.deeds.rounds import RoundPaired, ScheduleMade
from app.ledger.results.boards import forfeit_boards
from app.ledger.rounds.filling import give_games_their_rounds
from app.ledger.rounds.play import EventPlay, bracket_in
from app.ledger.rounds.records import Round
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.rounds.start_numbers import start_order
from app.ledger.transaction.change import Change
from app.pairing.knockout import pair_knockout
from app.pairing.records import Pair
from app.storage.models import StoredBoard


def add_boards(
    change: Change, held: Round, pairs: Sequence[Pair], after_game: int = 0, list_name: ListName | None = None
) -> None:
    """The new boards come after the round's own. Only a game with an id above `after_game` can fill one."""
    first = max((board.number for board in held.boards), default=0) + 1
    change.store.add_all(
        StoredBoard.at(
            held.key, number, pair.white, pair.black, reason=pair.reason, after_game=after_game, list_name=list_name
        )
        for number, pair in enumerate(pairs, first)
    )


def draw(change: Change, schedule: Schedule, day: Day | None = None) -> int:
    """A drawn event gets its next boards. The number of their first round is returned."""
    if schedule.system.eliminates:
        return _draw_from_bracket(change, schedule, day)
    number = _draw_whole_schedule(change, schedule)
    if day:
        get_event(change, schedule.event.id).date_round(number, day)
    return number


def _draw_whole_schedule(change: Change, schedule: Schedule) -> int:
    """`_draw_whole_schedule` adds every board that the table has and the event has not.

    It gives the first round that got one.
    """
    name, table = schedule.event.name, schedule.system.schedule(EventPlay(change, schedule))
    if len(table) > MAX_ROUND:
        raise Refusal(
            "That would be {count:,} rounds, and an event has at most {max_round}.",
            code="too-many-rounds",
            count=len(table),
            max_round=MAX_ROUND,
        )
    left_out = {player for player, entrant in schedule.entrants.items() if entrant.left_out}
    missing = {}
    for number, pairing in enumerate(table, 1):
        boards, seated = schedule.round(number).boards, schedule.round(number).seated
        planned = {frozenset((pair.white, pair.black)) for pair in pairing.pairs}
        if any(not board.stored and frozenset(board.players) not in planned for board in boards):
            raise Refusal(
                "Round {number} of {name} does not follow the Berger tables for its start numbers, so the rest "
                "cannot be taken from them. Add or import its games as they are played.",
                code="not-berger-tables",
                number=number,
                name=name,
            )
        if pairs := [pair for pair in pairing.pairs if (seated | left_out).isdisjoint((pair.white, pair.black))]:
            missing[number] = pairs
    if not missing:
        raise Refusal(
            "All {rounds} of {name} are paired. {outstanding} shows what is still to be played.",
            code="all-rounds-paired",
            rounds=counted(len(table), "round"),
            name=name,
            outstanding=Do(Action.SHOW_OUTSTANDING),
        )
    for number, pairs in missing.items():
        add_boards(change, schedule.round(number), pairs)
    change.tell(ScheduleMade(schedule.event.ref, len(missing), sum(map(len, missing.values()))))
    give_games_their_rounds(change, schedule.event.id)
    return min(missing)


def _draw_from_bracket(change: Change, schedule: Schedule, day: Day | None) -> int:
    """`_draw_from_bracket` draws the first round with a tie that has no board, and gives its number."""
    name, seeds = change.roster.name, start_order(change, schedule)
    bracket = bracket_in(change, schedule)
    for number, ties in enumerate(bracket, 1):
        held = schedule.round(number)
        if pairs := pair_knockout(ties, seeds, schedule.meetings).pairs:
            add_boards(change, held, pairs)
            day = day or held.date or change.today
            get_event(change, schedule.event.id).date_round(number, day)
            change.tell(RoundPaired(held.named, len(pairs), bool(held.boards)))
            give_games_their_rounds(change, schedule.event.id)
            gone = {player for player, entrant in schedule.entrants.items() if entrant.withdrawn_from}
            forfeit_boards(change, schedule_of(change, schedule.event.id), gone, min(day, change.today))
            return number
        if undecided := [" against ".join(map(name, tie.players)) for tie in ties if not tie.settled]:
            raise Refusal(
                "{round} is not decided: {undecided}. Enter those results first.",
                code="round-not-decided",
                round=held.title,
                undecided=listed(undecided),
            )
    winner = bracket[-1][0].winner
    raise Refusal(
        "{event} is over{winner}.",
        code="event-over",
        event=schedule.event.name,
        winner=f": {name(winner)} has won it" if winner else "",
    )
