"""Which game stands on which board.

Nothing stores that. A board is filled by a game between its two players in its round, so whatever adds, voids,
corrects or takes back a game leaves the boards right.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from app.domain.boards import BoardKey, RoundKey
from app.ledger.rounds.records import Board, Round
from app.pairing.records import Ground, Reason
from app.standings.knockout import Tie, judged
from app.storage.games import StoredGame
from app.storage.models import StoredBoard


def filled_boards(stored: Sequence[StoredBoard], games: Sequence[StoredGame]) -> tuple[list[Board], list[StoredGame]]:
    """The boards come with the games that no board awaited."""
    waiting = defaultdict(list)
    for board in stored:
        waiting[frozenset((board.white_id, board.black_id))].append(board)
    filling, spare = {}, []
    for game in sorted(games, key=lambda game: game.id):
        same_players = waiting[frozenset(game.players)]
        if fitting := [board for board in same_players if board.after_game < game.id]:
            chosen = max(fitting, key=lambda board: (board.white_id == game.white_id, board.after_game))
            same_players.remove(chosen)
            filling[chosen] = game
        elif game.black_id is not None:
            spare.append(game)
    return [_board(board, filling.get(board)) for board in stored], spare


def boards_of_round(
    key: RoundKey, stored: Sequence[StoredBoard], games: Sequence[StoredGame], sent_on: Collection[int] | None
) -> list[Board]:
    """`sent_on` is None except in a knockout, where it has those who need no replay."""
    paired, spare = filled_boards(stored, games)
    unnumbered = BoardKey(key, 0)
    others = [Board(unnumbered, game.white_id, game.black_id or 0, game) for game in spare]
    if sent_on is not None:
        others += _replays(unnumbered, [*paired, *others], sent_on)
        others.sort(key=lambda board: _opened_by(board, games))
    # Merging two events can bring two boards of one number.
    numbered = {board.number: board for board in reversed(paired)}
    free = (number for number in count(1) if number not in numbered)
    for board in [*(each for each in paired if numbered[each.number] is not each), *others]:
        number = next(free)
        numbered[number] = board._replace(key=BoardKey(key, number))
    return [numbered[number] for number in sorted(numbered)]


def _board(stored: StoredBoard, game: StoredGame | None) -> Board:
    key, reason = BoardKey(stored.round_key, stored.number), stored.reason
    if game and game.white_id != stored.white_id:
        turned = reason and reason._replace(white=reason.black, black=reason.white, colour_rule=None)
        return Board(key, stored.black_id, stored.white_id, game, turned, stored)
    return Board(key, stored.white_id, stored.black_id, game, reason, stored)


def _replays(key: BoardKey, boards: Sequence[Board], sent_on: Collection[int]) -> Iterator[Board]:
    ties = defaultdict(list)
    for board in sorted(boards, key=lambda board: board.game.id if board.game else 0):
        ties[frozenset(board.players)].append(board)
    for tie in ties.values():
        last = tie[-1]
        if judged(Tie(last.players, tuple(board.meeting for board in tie)), sent_on).needs_a_replay:
            yield Board(key, last.black, last.white, reason=Reason(Ground.REPLAY))


def _opened_by(board: Board, games: Sequence[StoredGame]) -> tuple[int, bool]:
    """Replays stand in the order of the draws before them, so that one keeps its number once it is played."""
    own = board.game.id if board.game else 0
    before = [game.id for game in games if board.is_between(*game.players) and (game.id < own or not own)]
    return max(before, default=own), bool(before)


def as_stored(held: Round, board: Board) -> StoredBoard:
    """`as_stored` gives the row of a board, which a replay or an imported game's board does not have yet."""
    if board.stored:
        return board.stored
    earlier = [each.game.id for each in held.boards if each.game and each != board and each.is_between(*board.players)]
    return StoredBoard.at(
        held.key, board.number, board.white, board.black, reason=board.reason, after_game=max(earlier, default=0)
    )
