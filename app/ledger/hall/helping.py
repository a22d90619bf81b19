"""Tonight's results, as a helper enters them. A helper reaches no other day's games."""

from collections.abc import Sequence

from app.domain.boards import BoardKey
from app.domain.errors import HallRefusal
from app.domain.lists import ListName
from app.domain.months import Day
from app.domain.results import Result
from app.ledger.games.steps import set_void
from app.ledger.hall.boards import board_as_seen, boards_by_number
from app.ledger.hall.presence import are_present, require_players
from app.ledger.hall.statuses import games_between
from app.ledger.results.boards import clear_result, enter_result
from app.ledger.results.games import add_game, edit_game
from app.ledger.rounds.queries import get_round
from app.ledger.transaction.change import Change
from app.storage import games
from app.storage.games import StoredGame

_NOT_TONIGHTS = "That is not one of tonight's games. The organiser can change it at the desk."


class PlayedAlready(HallRefusal):
    def __init__(self, entered: Sequence[StoredGame]) -> None:
        super().__init__("Is this another game?", code="another-game")
        self.entered = entered


def set_board_result(
    change: Change, key: BoardKey, players: tuple[int, int], result: Result | None, seen: Result | None, day: Day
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
            enter_result(change, key, result, seated=players, date=day, again=True)


def enter_game(
    change: Change, players: tuple[int, int], result: Result, list_name: ListName, day: Day, known: int
) -> None:
    """`known` is how many games of these two the helper has been shown, so that sending twice makes no second."""
    require_players(change, *players)
    if not are_present(change, players, day):
        raise HallRefusal("Both players must be marked as here.", code="players-not-here")
    if len(entered := games_between(change, players, day)) > known:
        raise PlayedAlready(entered)
    add_game(change, *players, result, date=day, list_name=list_name, again=True)


def correct_game(change: Change, game_id: int, result: Result | None, seen: Result | None, day: Day) -> None:
    """A casual game of tonight. None voids it."""
    game = next(iter(games.games_with_ids(change.store, [game_id])), None)
    if game is None or game.date != day or game.event_id or game.black_id is None:
        raise HallRefusal(_NOT_TONIGHTS, code="not-tonights-game")
    if _is_news(None if game.voided else game.result, result, seen):
        if result is None:
            set_void(change, game.id, voided=True)
        else:
            edit_game(change, game.id, {"result": result})


def _is_news(stored: Result | None, wanted: Result | None, seen: Result | None) -> bool:
    if stored not in (wanted, seen):
        raise HallRefusal(
            "Somebody else has just changed this result. Look at it again.", code="result-changed-meanwhile"
        )
    return stored is not wanted
