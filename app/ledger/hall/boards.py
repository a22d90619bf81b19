"""Finding the board that a phone or a report names, which may have been unpaired since."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from app.domain.boards import RoundKey
from app.domain.errors import LedgerUnavailable, Refusal
from app.ledger.hall.refusals import HallRefusal
from app.ledger.rounds.queries import get_round
from app.ledger.rounds.records import Board
from app.ledger.transaction.ledger import Ledger

BoardFinder: TypeAlias = Callable[[RoundKey], dict[int, Board]]


def boards_by_number(ledger: Ledger, key: RoundKey) -> dict[int, Board]:
    """Empty for a round that is not paired, or whose event is gone."""
    try:
        return {board.number: board for board in get_round(ledger, key).boards}
    except LedgerUnavailable:
        raise
    except Refusal:
        return {}


def board_as_seen(boards: Mapping[int, Board], number: int, players: tuple[int, int]) -> Board:
    """`players` are White and Black as the phone showed them."""
    board = boards.get(number)
    if board is None or board.players != players:
        raise HallRefusal("The pairings have changed. Look at the board again.")
    return board
