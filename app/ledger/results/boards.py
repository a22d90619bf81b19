"""A board's result."""

from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from app.domain.boards import BoardKey
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.references import PlayerRef
from app.domain.remedies import Field
from app.domain.results import BLACK_BY_FORFEIT, DOUBLE_FORFEIT, MIRRORED, WHITE_BY_FORFEIT, Result
from app.ledger.events.queries import get_event
from app.ledger.games.steps import set_void, unplaced_game
from app.ledger.log.deeds.rounds import BoardPostponed
from app.ledger.results.games import GameEdits, add_awaited_game, add_game, edit_game
from app.ledger.results.ties import draw_before, follow_the_tie, require_a_drawn_tie, set_through
from app.ledger.rounds.boards import as_stored
from app.ledger.rounds.queries import board_as_seen
from app.ledger.rounds.records import Board, Round
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger


class BoardResult(NamedTuple):
    key: BoardKey
    result: Result
    seated: tuple[int, int]
    date: Day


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

    `seated` are White and Black as the caller saw them. `through` goes on in a knockout, after a draw. On the
    board of a replay, that is the draw which opened it, unless `again` says that the replay was played.
    """
    held, board = board_as_seen(change, key, seated)
    if seated and seated != board.players:
        result = MIRRORED[result]
    if through is not None:
        require_a_drawn_tie(change, held, board, result, through)
        if not again and (drawn := draw_before(held, board)):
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
        follow_the_tie(change, held, board, through)
    return game_id


def enter_results(change: Change, entries: Sequence[BoardResult]) -> list[int]:
    """Gives the games' ids. Each event is read once, except a knockout, where a result may open or close a board."""
    schedule = cache(partial(schedule_of, change))
    waiting = {
        board.key: board
        for key in ({each.key.round for each in entries} if len(entries) > 1 else ())
        if key.event_id and key.number and not schedule(key.event_id).system.eliminates
        for board in schedule(key.event_id).round(key.number).outstanding
    }

    def entered(key: BoardKey, result: Result, seated: tuple[int, int], date: Day) -> int:
        board, event_id = waiting.pop(key, None), key.round.event_id
        if not (event_id and board and board.players == seated):
            return enter_result(change, key, result, seated=seated, date=date, again=True)
        list_name = (board.stored and board.stored.list_name) or schedule(event_id).list_name
        return add_awaited_game(
            change, unplaced_game(change, *seated, result, date, list_name, event_id, key.round.number)
        )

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
