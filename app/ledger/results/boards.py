"""A board's result."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.boards import BoardKey
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.references import PlayerRef
from app.domain.remedies import Field
from app.domain.results import BLACK_BY_FORFEIT, DOUBLE_FORFEIT, MIRRORED, WHITE_BY_FORFEIT, Result
from app.ledger.door import NOTHING_SAID, Arrival, Door, Said, on_its_board, typed_row
from app.ledger.events.queries import get_event
from app.ledger.games.steps import set_void
from app.ledger.log.deeds.rounds import BoardPostponed
from app.ledger.results.games import GameEdits, admit, edit_game
from app.ledger.results.ties import draw_before, follow_the_tie, require_a_drawn_tie, set_through
from app.ledger.rounds.boards import as_stored
from app.ledger.rounds.queries import board_as_seen
from app.ledger.rounds.records import Board, Round
from app.ledger.rounds.schedule import Schedule
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger


class BoardResult(NamedTuple):
    key: BoardKey
    result: Result
    seated: tuple[int, int]
    date: Day
    said: Said = NOTHING_SAID


def enter_result(
    change: Change,
    key: BoardKey,
    result: Result,
    *,
    seated: tuple[int, int] | None = None,
    date: Day | None = None,
    through: int | None = None,
    said: Said = NOTHING_SAID,
    restate: bool = False,
) -> int:
    """Adds the board's game, or corrects it, and gives its id. It is dated as the round, or today if it was postponed.

    `seated` are White and Black as the caller saw them. `through` goes on in a knockout, after a draw. On the
    board of a replay, that is the draw which opened it, unless it is `said` that the replay was played.
    """
    held, board = board_as_seen(change, key, seated)
    if seated and seated != board.players:
        result = MIRRORED[result]
    if through is not None:
        require_a_drawn_tie(change, held, board, result, through)
        if not said.again and (drawn := draw_before(held, board)):
            assert drawn.game
            follow_the_tie(change, held, drawn, through)
            sentence = "No game is stored for the replay. To open it again, enter the plain draw on board {number}."
            change.say(Message(sentence, code="replay-dropped", number=drawn.number))
            return drawn.game.id
    if held.key.night and date not in (None, held.key.night):
        raise Refusal(
            "A casual board is played on its own night, {night}.",
            Field.DATE,
            code="casual-board-has-its-night",
            night=held.key.night,
        )
    if board.game:
        edits: GameEdits = {"result": result, "date": date or board.game.date}
        edit_game(change, game_id := board.game.id, edits)
    else:
        seat = Door(change).seat(held, board)
        row = on_its_board(typed_row(board.players, result, date or day_of_play(change, held, board)), seat)
        game_id = admit(change, Arrival(row, seat), said, restate=restate)
    if held.system.eliminates:
        follow_the_tie(change, held, board, through)
    return game_id


def enter_results(change: Change, entries: Sequence[BoardResult]) -> list[int]:
    """`enter_results` gives the games' ids.

    Each event is read once, except a knockout, where a result may open or close a board.
    """
    door = Door(change)
    waiting = {
        board.key: door.seat(held, board)
        for key in ({each.key.round for each in entries} if len(entries) > 1 else ())
        if key.event_id and key.number and not door.schedule(key.event_id).system.eliminates
        for held in [door.schedule(key.event_id).round(key.number)]
        for board in held.outstanding
    }

    def entered(key: BoardKey, result: Result, seated: tuple[int, int], date: Day, said: Said) -> int:
        seat = waiting.pop(key, None)
        if not (seat and seat.board.players == seated):
            return enter_result(change, key, result, seated=seated, date=date, said=said)
        return admit(change, Arrival(on_its_board(typed_row(seated, result, date), seat), seat), said, batch=door)

    return [entered(*each) for each in entries]


def clear_result(change: Change, key: BoardKey, *, seated: tuple[int, int] | None = None) -> None:
    """The board is waiting for its result again: its game is voided, and it is no longer postponed."""
    _leave_outstanding(change, key, seated, postponed=False)


def postpone(change: Change, key: BoardKey, *, seated: tuple[int, int] | None = None) -> None:
    """The game will be played on another day. One that was entered is voided."""
    _leave_outstanding(change, key, seated, postponed=True)


def forfeit_boards(change: Change, schedule: Schedule, players: set[int], day: Day) -> None:
    forfeits = []
    for board in (board for each in schedule.paired for board in each.outstanding):
        gone = board.white in players, board.black in players
        if any(gone):
            result = DOUBLE_FORFEIT if all(gone) else BLACK_BY_FORFEIT if gone[0] else WHITE_BY_FORFEIT
            forfeits.append(BoardResult(board.key, result, board.players, day))
    enter_results(change, forfeits)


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
        raise Refusal(
            "A casual game is not postponed. Cancel its board, and they can be paired another night.",
            code="casual-game-not-postponed",
        )
    if not board.game and board.postponed == postponed:
        change.say(f"Board {board.number} is like that already.")
        return
    change.store.add(as_stored(held, board)).postponed = postponed
    if board.game:
        set_void(change, board.game.id, voided=True)
    if held.system.eliminates:
        set_through(change, held, board, None)
    if postponed or not board.game:
        white, black = map(PlayerRef, board.players)
        change.tell(BoardPostponed(held.named, board.number, white, black, postponed))
