"""Tonight's results, as a helper enters them. A helper reaches no other day's games."""

from app.domain.boards import BoardKey
from app.domain.errors import HallRefusal
from app.domain.language import phrase
from app.domain.months import Day
from app.domain.results import MIRRORED, Result
from app.ledger.door import Arrival, Said, typed_row
from app.ledger.games.steps import set_void
from app.ledger.hall.boards import board_as_seen, boards_by_number
from app.ledger.hall.presence import are_present, require_players
from app.ledger.results.boards import clear_result, enter_result
from app.ledger.results.games import admit, edit_game
from app.ledger.rounds.queries import get_round
from app.ledger.transaction.change import Change
from app.storage import games
from app.storage.games import StoredGame

_NOT_TONIGHTS = phrase("That is not one of tonight's games. The organiser can change it at the desk.")


def set_board_result(
    change: Change,
    key: BoardKey,
    players: tuple[int, int],
    result: Result | None,
    seen: Result | None,
    day: Day,
    said: Said,
) -> None:
    """None leaves the board waiting again. `seen` is the result that the helper's page showed."""
    board = board_as_seen(boards_by_number(change, key.round), key.number, players)
    if board.game:
        is_tonights = board.game.date == day
    else:
        is_tonights = get_round(change, key.round).date == day or are_present(change, players, day)
    if not is_tonights:
        raise HallRefusal(_NOT_TONIGHTS, code="not-tonights-game")
    if _is_news(board.result, result, seen):
        if result is None:
            clear_result(change, key, seated=players)
        else:
            enter_result(change, key, result, seated=players, date=day, said=said)


def enter_game(change: Change, players: tuple[int, int], result: Result, said: Said) -> None:
    day = change.today
    require_players(change, *players)
    if not are_present(change, players, day):
        raise HallRefusal(phrase("Both players must be marked as here."), code="players-not-here")
    admit(change, Arrival(typed_row(players, result, day), from_the_hall=True), said)


def correct_game(change: Change, game_id: int, result: Result | None, seen: Result | None, day: Day) -> None:
    """The game must be a casual one of tonight. None voids it."""
    game = _casual_game(change, game_id, day)
    if _is_news(None if game.voided else game.result, result, seen):
        if result is None:
            set_void(change, game.id, voided=True)
        else:
            edit_game(change, game.id, {"result": result})


def give_white(change: Change, game_id: int, white: int, day: Day) -> None:
    """The winner stays the winner. Naming who had White, and not a swap, makes sending it twice harmless."""
    game = _casual_game(change, game_id, day)
    if game.black_id == white:
        edit_game(change, game.id, {"white_id": white, "black_id": game.white_id, "result": MIRRORED[game.result]})


def _casual_game(change: Change, game_id: int, day: Day) -> StoredGame:
    game = next(iter(games.games_with_ids(change.store, [game_id])), None)
    if game is None or game.date != day or game.event_id or game.black_id is None:
        raise HallRefusal(_NOT_TONIGHTS, code="not-tonights-game")
    return game


def _is_news(stored: Result | None, wanted: Result | None, seen: Result | None) -> bool:
    if stored not in (wanted, seen):
        raise HallRefusal(
            phrase("Somebody else has just changed this result. Look at it again."), code="result-changed-meanwhile"
        )
    return stored is not wanted
