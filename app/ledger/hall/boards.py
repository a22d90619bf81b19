"""Tonight's rounds, and the board that a phone or a report names, which may have been unpaired since."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from app.domain.boards import RoundKey
from app.domain.errors import HallRefusal, LedgerUnavailable, Refusal
from app.domain.language import phrase
from app.domain.months import Day
from app.ledger.rounds.queries import get_round, rounds_on
from app.ledger.rounds.records import Board, Round
from app.ledger.transaction.ledger import Ledger
from app.storage import games

BoardFinder: TypeAlias = Callable[[RoundKey], dict[int, Board]]


def rounds_tonight(ledger: Ledger, day: Day) -> list[Round]:
    """Those paired for this day, and of other rounds the boards that were played on it, as in a round robin."""
    paired = {each.key: each for each in rounds_on(ledger, day)}
    played = games.find_games(ledger.store, first_day=day, last_day=day, byes=False)
    others = {RoundKey(game.event_id, game.round): None for game in played if game.event_id and game.round}
    begun = [get_round(ledger, key) for key in others if key not in paired]
    return [*paired.values(), *(_played_on(each, day) for each in begun if each.date == day)]


def _played_on(held: Round, day: Day) -> Round:
    return held._replace(boards=[each for each in held.boards if each.game and each.game.date == day], byes=[])


def folded_boards(held: Round) -> tuple[Sequence[Board], Sequence[Board]]:
    """Casual boards pile up all evening, so the finished ones but the newest fold away, newest first."""
    if held.key.event_id:
        return held.boards, []
    finished = sorted((each for each in held.boards if each.game), key=lambda each: -each.game.id if each.game else 0)
    return [each for each in held.boards if each not in finished[1:]], finished[1:]


def boards_by_number(ledger: Ledger, key: RoundKey) -> dict[int, Board]:
    """The result is empty for a round that is not paired, or whose event is gone."""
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
        raise HallRefusal(phrase("The pairings have changed. Look at the board again."), code="pairings-changed")
    return board
