"""Changing a round: its seats, its byes, its date, or the whole of it."""

from collections.abc import Sequence
from datetime import date, timedelta

from app.domain.boards import BoardKey, Presence, RoundKey, Verdict
from app.domain.errors import Refusal
from app.domain.limits import MAX_ROUND
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.references import PlayerRef
from app.domain.remedies import Field
from app.domain.results import PAIRING_BYE, PLAYED, DateSource, Result
from app.domain.words import counted
from app.ledger.events.queries import get_event
from app.ledger.games.steps import set_void, unplaced_game
from app.ledger.log.deeds.rounds import BoardCancelled, RoundDated, RoundUnpaired, SeatsSwapped
from app.ledger.rounds.attendance import BYE_FOR, active_entrants
from app.ledger.rounds.boards import as_stored
from app.ledger.rounds.queries import board_as_seen, get_round
from app.ledger.rounds.records import Board, Round
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.rounds.start_numbers import fix_start_numbers, start_order
from app.ledger.transaction.change import Change
from app.pairing.records import Ground, Reason
from app.pairing.rules import kept_apart
from app.storage import games, rounds
from app.storage.models import CheckIn, ResultReport
from app.storage.pairing_rules import rules_in_force
from app.storage.rounds import Mark


def swap(change: Change, key: RoundKey, one: int, other: int) -> Round:
    """Two at one board change colours. One of the two may have the bye, or no seat at all."""
    held = get_round(change, key)
    schedule = schedule_of(change, held.event.id) if held.event else None
    _require_swappable(change, held, schedule, one, other)
    if held.system.has_teams and not any(board.is_between(one, other) for board in held.boards):
        raise Refusal("The seats of a team match are changed on its card.", code="seats-on-a-card")
    instead = {one: other, other: one}
    boards = [board for board in held.outstanding if instead.keys() & set(board.players)]
    _ask_about_reports(change, boards, colours_only=all(board.is_between(one, other) for board in boards))
    moved = [as_stored(held, board) for board in boards]
    # In a night of several games, a game that the new pair played earlier must not fill the board.
    newest_game = games.next_game_id(change.store) - 1
    for board, stored in zip(boards, moved, strict=True):
        stored.white_id, stored.black_id = (instead.get(player, player) for player in board.players)
        stored.reason, stored.after_game = Reason(Ground.BY_HAND), newest_game
    change.store.add_all(moved)
    for player in instead.keys() - {player for board in boards for player in board.players}:
        bye = held.bye_of(player)
        take_back_bye(change, held, player)
        if bye and bye.result == PAIRING_BYE and (bye.game or held.key.night):
            give_bye(change, held, instead[player], PAIRING_BYE)
        elif schedule and held.number:
            rounds.set_mark(change.store, schedule.event.id, held.number, instead[player], Mark(Presence.ABSENT))
    change.tell(SeatsSwapped(held.named, PlayerRef(one), PlayerRef(other)))
    if schedule and schedule.system.eliminates and held.number == 1 and not boards[0].is_between(one, other):
        fix_start_numbers(change, schedule, [instead.get(each, each) for each in start_order(change, schedule)])
    for stored in moved:
        if not any(before.is_between(stored.white_id, stored.black_id) for before in boards):
            _warn_of_a_repeat(change, schedule.paired if schedule else [held], stored.white_id, stored.black_id)
            _ask_if_kept_apart(change, held, stored.white_id, stored.black_id)
    return get_round(change, held.key)


def swap_colours(change: Change, key: BoardKey, *, seated: tuple[int, int] | None = None) -> None:
    _, board = board_as_seen(change, key, seated)
    swap(change, key.round, *seated or board.players)


def may_unpair(schedule: Schedule | None, held: Round) -> bool:
    return _objection_to_unpairing(schedule, held) is None


def _objection_to_unpairing(schedule: Schedule | None, held: Round) -> Refusal | None:
    if schedule is None:
        sentence = "No casual board is waiting for a result, so there is nothing to unpair."
        return None if held.outstanding else Refusal(sentence, code="nothing-to-unpair")
    whole = schedule.system.pairs_all_at_once
    if not whole and held.number != schedule.last_paired:
        sentence = "Only the newest round can be unpaired, which is round {newest}."
        return Refusal(sentence, Field.ROUND, code="not-the-newest-round", newest=schedule.last_paired)
    if played := sum(bool(board.game) for each in (schedule.paired if whole else [held]) for board in each.boards):
        return Refusal(
            "{title} has {results}, so it cannot be unpaired. "
            "Swap the seats that have not played, or void those games first.",
            code="round-has-results",
            title=schedule.event.name if whole else held.title,
            results=counted(played, "result"),
        )
    return None


def unpair(change: Change, key: RoundKey) -> None:
    """`unpair` takes back the newest round, or a round robin's whole schedule; on club night, the boards that have no
    result.

    Dates and attendance stay, for pairing again.
    """
    asked, schedule = get_round(change, key), None if key.event_id is None else schedule_of(change, key.event_id)
    if objection := _objection_to_unpairing(schedule, asked):
        raise objection
    if schedule is None:
        _clear(change, asked, asked.outstanding, [bye.player for bye in asked.byes])
        change.tell(RoundUnpaired(asked.named))
        return
    whole = schedule.system.pairs_all_at_once
    going = schedule.paired if whole else schedule.paired[-1:]
    for each in going:
        marks = schedule.marks.get(each.number or 0, {})
        asked_for = {(player, BYE_FOR.get(mark.presence)) for player, mark in marks.items()}
        given = [bye.player for bye in each.byes if bye.result == PAIRING_BYE or (bye.player, bye.result) in asked_for]
        _clear(change, each, each.boards, given)
    if whole:
        change.store.delete(*rounds.boards_with(change.store, event_id=schedule.event.id))
    _bring_entries_back_to(change, schedule, going[0].number or 1)
    change.tell(RoundUnpaired(going[0].named, whole))


def cancel_board(change: Change, key: BoardKey, *, seated: tuple[int, int] | None = None) -> None:
    """The board's game will not be played, and nobody forfeits it."""
    held, board = board_as_seen(change, key, seated)
    if board.game:
        raise Refusal("Board {number} has a result. Clear that first.", code="board-has-result", number=board.number)
    if not board.stored:
        raise Refusal(
            "Board {number} is a replay. To do without it, enter the draw again and say who goes on.",
            code="replay-not-cancelled",
            number=board.number,
        )
    _ask_about_reports(change, [board])
    change.store.delete(board.stored)
    change.tell(BoardCancelled(held.named, board.number, PlayerRef(board.white), PlayerRef(board.black)))


def set_round_date(change: Change, event_id: int, number: int, day: Day | None, *, every: int | None = None) -> None:
    """The date may lie ahead, and the round need not be paired.

    With `every`, the later rounds follow so many days apart.
    """
    schedule = schedule_of(change, event_id)
    last = schedule.event.rounds or (schedule.last_paired if schedule.system.pairs_all_at_once else 0)
    if not 1 <= number <= (last or MAX_ROUND):
        raise Refusal(
            "{event} has no round {number}. Give one from 1 to {last}.",
            Field.ROUND,
            code="no-such-round",
            event=schedule.event.name,
            number=number,
            last=last or MAX_ROUND,
        )
    if every and not (day and last):
        raise Refusal(
            "To date the later rounds too, give a date, and the event's number of rounds.",
            Field.ROUNDS,
            code="date-and-rounds-needed",
        )
    for later in range(number, last + 1 if every else number + 1):
        own = day and (date.fromisoformat(day) + timedelta(days=(every or 0) * (later - number))).isoformat()
        get_event(change, event_id).date_round(later, own)
        change.tell(RoundDated(schedule.round(later)._replace(date=own).named))


def _require_swappable(change: Change, held: Round, schedule: Schedule | None, one: int, other: int) -> None:
    name = change.roster.name
    waiting = {player for board in held.outstanding for player in board.players}
    if one == other:
        raise Refusal("Both names stand for {one}. Name two players.", code="same-player-twice", one=name(one))
    for player in {one, other} - waiting:
        if player in held.seated and not held.system.rounds_are_days:
            raise Refusal(
                "{player} already has a result in {round}. Only unplayed seats can be swapped.",
                code="seat-has-result",
                player=name(player),
                round=held.title,
            )
        if schedule and player not in active_entrants(change, schedule):
            raise Refusal(
                "{player} is not entered for {event}. Enter them first.",
                code="not-entered",
                player=name(player),
                event=schedule.event.name,
            )
        if held.system.eliminates and not held.bye_of(player):
            raise Refusal(
                "{player} has not reached {round}.", code="round-not-reached", player=name(player), round=held.title
            )
    if waiting.isdisjoint((one, other)):
        raise Refusal(
            "Neither {one} nor {other} has a board to play in {round}.",
            code="no-seat-to-swap",
            one=name(one),
            other=name(other),
            round=held.title,
        )
    for board in held.outstanding if held.system.eliminates else ():
        replayed = any(each.game and each.is_between(*board.players) for each in held.boards)
        if replayed and {one, other} & set(board.players) and not board.is_between(one, other):
            raise Refusal(
                "Board {number} is a replay, so its players can only change colours.",
                code="replay-keeps-its-players",
                number=board.number,
            )


def _ask_about_reports(change: Change, boards: Sequence[Board], *, colours_only: bool = False) -> None:
    """These boards are about to change, and their players may have played already."""
    concerned = {(board.key.round, frozenset(board.players)): board for board in boards}
    for report in change.store.find(ResultReport, verdict=Verdict.WAITING):
        if not (report.board_key and (board := concerned.get((report.board_key.round, frozenset(report.players))))):
            continue
        if colours_only:
            sentence = "{white} and {black} have reported {result} on board {number}. The winner or the draw is kept."
        elif report.white_says is report.black_says:
            sentence = (
                "{white} and {black} have agreed {result} on board {number}. The report is kept: it goes to their "
                "board if they are paired again in this round, and can otherwise be accepted as a casual game."
            )
        else:
            sentence = (
                "{white} and {black} have not yet agreed the {result} that was reported on board {number}. "
                "The report lapses unless they are paired again in this round."
            )
        change.rests_on((report.id, report.white_says, report.black_says))
        white, black = map(change.roster.name, report.players)
        result = report.white_says or report.black_says
        change.warn(
            Message(sentence, code="board-is-reported", white=white, black=black, result=result, number=board.number)
        )
        change.ask(
            Message("A result has been reported. Change the pairing all the same?", code="change-reported-board")
        )


def _ask_if_kept_apart(change: Change, held: Round, white: int, black: int) -> None:
    if black in kept_apart(rules_in_force(change.store, held.key.event_id), held.number or 1)[white]:
        names = {"white": change.roster.name(white), "black": change.roster.name(black)}
        change.warn(Message("{white} and {black} are to be kept apart.", code="seated-though-apart", **names))
        change.ask(Message("Seat them at one board all the same?", code="seat-though-apart"))


def _warn_of_a_repeat(change: Change, paired: Sequence[Round], white: int, black: int) -> None:
    for each in paired:
        if any(board.is_between(white, black) and board.result in (None, *PLAYED) for board in each.boards):
            when = f"in round {each.number}" if each.number else "that night"
            change.warn(
                Message(
                    "{white} and {black} also meet {when}.",
                    code="pair-meets-again",
                    white=change.roster.name(white),
                    black=change.roster.name(black),
                    when=when,
                )
            )


def _clear(change: Change, held: Round, boards: Sequence[Board], with_byes: Sequence[int]) -> None:
    _ask_about_reports(change, boards)
    change.store.delete(*(board.stored for board in boards))
    for player in with_byes:
        take_back_bye(change, held, player)


def _bring_entries_back_to(change: Change, schedule: Schedule, number: int) -> None:
    """Whoever entered or withdrew after the round was paired has now done so before it."""
    for each in get_event(change, schedule.event.id).entrants.values():
        each.first_round = each.first_round and min(each.first_round, number)
        each.withdrawn_from = each.withdrawn_from and min(each.withdrawn_from, number)


def give_bye(change: Change, held: Round, player: int, result: Result) -> None:
    """In an event the bye is recorded like any bye.

    A game cannot lie ahead, so that of a coming round is dated today.
    """
    day = min(held.date or change.today, change.today)
    if held.event is None:
        change.store.put(CheckIn(date=held.key.night or day, player_id=player, sat_out=True))
        return
    list_name = schedule_of(change, held.event.id).list_name
    bye = unplaced_game(change, player, None, result, day, list_name, held.event.id, held.number)
    games.insert_game(change.store, bye._replace(colours_known=False, date_source=DateSource.INFERRED))
    change.affects(bye.period)


def take_back_bye(change: Change, held: Round, player: int) -> None:
    """The bye was part of a pairing that no longer stands, and leaves no trace. One that a file brought is voided."""
    if not (bye := held.bye_of(player)):
        return
    if held.key.night:
        change.store.put(CheckIn(date=held.key.night, player_id=player, sat_out=False))
    elif bye.game and bye.game.import_id:
        set_void(change, bye.game.id, voided=True)
    elif bye.game:
        games.delete_games(change.store, [bye.game.id])
