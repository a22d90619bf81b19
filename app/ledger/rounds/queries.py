"""Rounds and boards as they stand, and those that are still to come."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import NamedTuple

from app.domain.boards import BoardKey, RoundKey
from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day
from app.domain.remedies import Action, Do, Field
from app.domain.results import PAIRING_BYE, ZERO_BYE
from app.ledger.rounds.boards import filled_boards
from app.ledger.rounds.play import EventProgress, bracket_in, progress_in
from app.ledger.rounds.records import Board, Bye, Round
from app.ledger.rounds.schedule import Schedule, may_await_games, schedule_of
from app.ledger.rounds.start_numbers import start_order
from app.ledger.transaction.ledger import Ledger
from app.storage import games, rounds
from app.storage.models import StoredEvent
from app.systems.catalogue import WITHOUT_ROUNDS


class BoardHasChanged(Refusal):
    """Other players sit there than when it was looked at."""


class OutstandingBoard(NamedTuple):
    event: StoredEvent
    round: int
    date: Day | None
    """The date is the round's."""
    board: Board


class EntrantRow(NamedTuple):
    player: int
    start_number: int
    """`start_number` is provisional until the first pairing."""
    withdrawn: bool


def list_entrants(ledger: Ledger, event_id: int) -> list[EntrantRow]:
    schedule = schedule_of(ledger, event_id)
    entrants = [schedule.entrants[player] for player in start_order(ledger, schedule)]
    fixed = all(each.start_number for each in entrants)
    return [
        EntrantRow(each.player_id, (fixed and each.start_number) or number, each.withdrawn_from is not None)
        for number, each in enumerate(entrants, 1)
    ]


def rounds_of(ledger: Ledger, event_id: int) -> list[Round]:
    """The rounds come in order, with those that have only a date or a bye so far."""
    return rounds_in(ledger, schedule_of(ledger, event_id))


def rounds_in(ledger: Ledger, schedule: Schedule) -> list[Round]:
    """The rounds come with the byes that no game records: a round robin's free player, and those whom a bracket lets
    through.
    """
    bracket = bracket_in(ledger, schedule)
    in_the_table = [player for player in schedule.places if not schedule.entrants[player].left_out]

    def unrecorded(each: Round, number: int) -> list[Bye]:
        if schedule.system.pairs_all_at_once and any(board.stored for board in each.boards):
            seated = each.seated
            return [Bye(player, ZERO_BYE) for player in in_the_table if player not in seated]
        ties = bracket[number - 1] if number <= len(bracket) and each.boards else []
        return [Bye(tie.winner, PAIRING_BYE) for tie in ties if tie.winner and len(tie.players) == 1]

    return [
        each._replace(byes=[*each.byes, *(bye for bye in unrecorded(each, number) if not each.bye_of(bye.player))])
        for number, each in schedule.rounds.items()
    ]


def current_round(ledger: Ledger, event_id: int) -> Round:
    """`current_round` gives the newest round.

    In a round robin, where all are paired at once, it is the first that has a game to come.
    """
    schedule = schedule_of(ledger, event_id)
    if not (paired := [each for each in rounds_in(ledger, schedule) if each.boards]):
        raise Refusal(
            "{name} has no round yet. {pair} pairs the first.",
            code="no-round-yet",
            name=schedule.event.name,
            pair=Do(Action.PAIR_ROUND, schedule.event.ref),
        )
    return _current_of(paired)


def get_round(ledger: Ledger, key: RoundKey) -> Round:
    """A club night always exists. An event's round must be paired."""
    if key.event_id is None:
        return night_of(ledger, key.night or ledger.today)
    if key.number is None:
        return current_round(ledger, key.event_id)
    schedule = schedule_of(ledger, key.event_id)
    if not schedule.round(key.number).boards:
        newest = f" Its newest is round {schedule.last_paired}." if schedule.last_paired else ""
        raise Refusal(
            "Round {number} of {event} is not paired.{newest}",
            Field.ROUND,
            code="round-not-paired",
            number=key.number,
            event=schedule.event.name,
            newest=newest,
        )
    return next(each for each in rounds_in(ledger, schedule) if each.key == key)


def night_of(ledger: Ledger, night: Day) -> Round:
    """A night holds the casual boards that were paired that day."""
    stored = rounds.boards_with(ledger.store, night=night)
    played = games.find_games(ledger.store, first_day=night, last_day=night) if stored else []
    boards, _ = filled_boards(stored, [game for game in played if game.event_id is None])
    check_ins = rounds.check_ins_between(ledger.store, night, night)
    byes = [Bye(each.player_id, PAIRING_BYE) for each in check_ins if each.sat_out]
    return Round(RoundKey(night=night), None, WITHOUT_ROUNDS, night, boards, byes)


def board_in(found: Round, number: int) -> Board:
    if board := next((each for each in found.boards if each.number == number), None):
        return board
    last = f" Its last is board {found.boards[-1].number}." if found.boards else ""
    raise Refusal(
        "{found} has no board {number}.{last}", code="no-such-board", found=found.title, number=number, last=last
    )


def board_as_seen(ledger: Ledger, key: BoardKey, seated: tuple[int, int] | None) -> tuple[Round, Board]:
    """`seated` are the players whom the caller saw there, so that nothing is done to others who sit there now."""
    held = get_round(ledger, key.round)
    board = board_in(held, key.number)
    if seated and not board.is_between(*seated):
        raise BoardHasChanged(
            "The pairing has changed: board {number} is now {white} against {black}.",
            code="board-has-changed",
            number=board.number,
            white=ledger.roster.name(board.white),
            black=ledger.roster.name(board.black),
        )
    return held, board


def list_of_round(ledger: Ledger, held: Round) -> ListName:
    """More casual boards are on the list of the night's last."""
    if held.event:
        return schedule_of(ledger, held.event.id).list_name
    newest = held.boards[-1].stored if held.boards else None
    return (newest.list_name if newest else None) or CLASSICAL


def rounds_on(ledger: Ledger, day: Day) -> list[Round]:
    """These rounds are paired for this day. The events' come first, and then club night."""
    found = [*_rounds_between(ledger, day, day), night_of(ledger, day)]
    return [each for each in found if each.boards]


def current_rounds_on(ledger: Ledger, day: Day) -> list[Round]:
    """Each event has one, however many it plays that day."""
    by_event = groupby(rounds_on(ledger, day), lambda each: each.key.event_id)
    return [_current_of(list(own)) for _, own in by_event]


def coming_rounds(ledger: Ledger, first_day: Day | None = None, event_id: int | None = None) -> list[Round]:
    """`coming_rounds` gives the rounds from today on that have no result yet, paired or not, by date."""
    found = _rounds_between(ledger, first_day or ledger.today, date.max.isoformat())
    coming = [each for each in found if not each.has_a_result and event_id in (None, each.key.event_id)]
    return sorted(coming, key=lambda each: each.date or "")


def outstanding_boards(
    ledger: Ledger, *, event_id: int | None = None, player: int | None = None
) -> list[OutstandingBoard]:
    """The boards come by event, round and board.

    A casual board of club night lapses with its evening, and is not among them.
    """
    with_boards = rounds.events_with_boards(ledger.store)
    return [
        OutstandingBoard(each.event or event, number, each.date, board)
        for event in ledger.store.find(StoredEvent)
        if event_id in (None, event.id) and may_await_games(event, with_boards)
        for number, each in schedule_of(ledger, event.id).rounds.items()
        for board in each.outstanding
        if player is None or player in board.players
    ]


def progress_of(ledger: Ledger, event_id: int) -> EventProgress:
    return progress_in(ledger, schedule_of(ledger, event_id), ledger.today)


def _current_of(paired: Sequence[Round]) -> Round:
    to_come = [each for each in paired if not all(board.game or board.postponed for board in each.boards)]
    return to_come[0] if to_come and paired[0].system.pairs_all_at_once else paired[-1]


def _rounds_between(ledger: Ledger, first: Day, last: Day) -> Sequence[Round]:
    return [
        each
        for event_id in rounds.events_with_rounds_between(ledger.store, first, last)
        for each in rounds_of(ledger, event_id)
        if each.date and first <= each.date <= last
    ]
