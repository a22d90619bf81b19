"""A board's result."""

from app.domain.boards import BoardKey
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.presence import Presence
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Do, Field
from app.domain.results import BLACK_BY_FORFEIT, DOUBLE_FORFEIT, DRAW, MIRRORED, WHITE_BY_FORFEIT, Result
from app.ledger.events.queries import get_event
from app.ledger.games.steps import set_void
from app.ledger.log.deeds.rounds import BoardPostponed, SentThrough
from app.ledger.results.games import GameEdits, add_game, edit_game
from app.ledger.rounds.boards import as_stored
from app.ledger.rounds.play import bracket_in
from app.ledger.rounds.queries import board_as_seen
from app.ledger.rounds.records import Board, Round
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage import rounds
from app.storage.rounds import Mark


def enter_result(
    change: Change,
    key: BoardKey,
    result: Result,
    *,
    seated: tuple[int, int] | None = None,
    date: Day | None = None,
    through: int | None = None,
    again: bool = False,
    restate: bool = False,
) -> int:
    """Adds the board's game, or corrects it, and gives its id. It is dated as the round, or today if it was postponed.

    `seated` are White and Black as the caller saw them. `through` goes on in a knockout, after a draw.
    """
    held, board = board_as_seen(change, key, seated)
    if seated and seated != board.players:
        result = MIRRORED[result]
    if through is not None:
        _require_a_drawn_tie(change, held, board, result, through)
    if held.key.night and date not in (None, held.key.night):
        raise Refusal(f"A casual board is played on its own night, {held.key.night}.", Field.DATE)
    if board.game:
        edits: GameEdits = {"result": result, "date": date or board.game.date}
        edit_game(change, game_id := board.game.id, edits)
    else:
        schedule = schedule_of(change, held.event.id) if held.event else None
        boards = [each for other in (schedule.paired if schedule else [held]) for each in other.boards]
        game_id = add_game(
            change,
            board.white,
            board.black,
            result,
            date=date or day_of_play(change, held, board),
            list_name=(board.stored and board.stored.list_name) or (schedule.list_name if schedule else None),
            event_id=held.key.event_id,
            round_number=held.number,
            again=again or any(each.game and each.is_between(*board.players) for each in boards),
            restate=restate,
        )
    if held.system.eliminates:
        _follow_the_tie(change, held, board, through)
    return game_id


def clear_result(change: Change, key: BoardKey, *, seated: tuple[int, int] | None = None) -> None:
    """The board is waiting for its result again: its game is voided, and it is no longer postponed."""
    _leave_outstanding(change, key, seated, postponed=False)


def postpone(change: Change, key: BoardKey, *, seated: tuple[int, int] | None = None) -> None:
    """The game will be played on another day. One that was entered is voided."""
    _leave_outstanding(change, key, seated, postponed=True)


def forfeit_boards(change: Change, schedule: Schedule, players: set[int], day: Day) -> None:
    for board in (board for each in schedule.paired for board in each.outstanding):
        gone = board.white in players, board.black in players
        if any(gone):
            result = DOUBLE_FORFEIT if all(gone) else BLACK_BY_FORFEIT if gone[0] else WHITE_BY_FORFEIT
            enter_result(change, board.key, result, date=day, again=True)


def day_of_play(ledger: Ledger, held: Round, board: Board) -> Day:
    """A round robin's round that was given no date is played over weeks, so its first game does not date the rest."""
    day = held.date
    if held.event and held.system.pairs_all_at_once:
        dated = get_event(ledger, held.event.id).round_dates.get(held.number or 0)
        day = dated.date if dated else None
    return min(day, ledger.today) if day and not board.postponed else ledger.today


def _leave_outstanding(change: Change, key: BoardKey, seated: tuple[int, int] | None, *, postponed: bool) -> None:
    held, board = board_as_seen(change, key, seated)
    if postponed and held.event is None:
        raise Refusal("A casual game is not postponed. Cancel its board, and they can be paired another night.")
    if not board.game and board.postponed == postponed:
        change.say(f"Board {board.number} is like that already.")
        return
    change.store.add(as_stored(held, board)).postponed = postponed
    if board.game:
        set_void(change, board.game.id, voided=True)
    if held.system.eliminates:
        _set_through(change, held, board, None)
    if postponed or not board.game:
        white, black = map(PlayerRef, board.players)
        change.tell(BoardPostponed(held.named, board.number, white, black, postponed))


def _require_a_drawn_tie(change: Change, held: Round, board: Board, result: Result, through: int) -> None:
    if not held.system.eliminates or result != DRAW:
        raise Refusal("Somebody is sent through only after a draw in a knockout.", Field.THROUGH)
    if through not in board.players:
        white, black = map(change.roster.name, board.players)
        raise Refusal(f"Board {board.number} is {white} against {black}. Name one of them.", Field.THROUGH)


def _set_through(change: Change, held: Round, board: Board, through: int | None) -> None:
    assert held.event and held.number
    for player in board.players:
        rounds.set_mark(change.store, held.event.id, held.number, player, Mark(Presence.HERE, player == through))


def _follow_the_tie(change: Change, held: Round, board: Board, through: int | None) -> None:
    assert held.event and held.number
    _set_through(change, held, board, through)
    if through is not None or not held.through.isdisjoint(board.players):
        change.tell(SentThrough(held.named, board.number, None if through is None else PlayerRef(through)))
    schedule = schedule_of(change, held.event.id)
    for replay in schedule.round(held.number).outstanding:
        if replay.is_between(*board.players):
            change.say(f"They replay on board {replay.number}, where {change.roster.name(replay.white)} has White.")
    for ties in bracket_in(change, schedule)[held.number - 1 : held.number]:
        losers = {player for tie in ties if tie.settled for player in tie.players if player != tie.winner}
        for loser in losers & set(board.players) & schedule.round(held.number + 1).seated:
            change.warn(
                Message(
                    "{name} is now out, but was paired in the next round. Clear its results, and use {unpair}.",
                    name=change.roster.name(loser),
                    unpair=Do(Action.UNPAIR_ROUND, held.event.ref),
                )
            )
