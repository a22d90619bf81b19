"""What rounds mean for a game that is typed or imported."""

from collections.abc import Collection, Iterable

from app.domain.limits import MAX_ID, MAX_ROUND
from app.domain.messages import Message
from app.domain.references import GameRef
from app.domain.remedies import Action, Blank, Do, Field, Fill
from app.domain.words import counted
from app.ledger.events.queries import get_event
from app.ledger.games.rows import Row
from app.ledger.rounds.records import Board
from app.ledger.rounds.schedule import Schedule, may_await_games, schedule_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage import games, rounds
from app.storage.games import StoredGame


def board_awaiting(ledger: Ledger, game: StoredGame) -> Board | None:
    """`board_awaiting` finds the outstanding board of an event that this game would fill."""
    if game.event_id is None or not _may_have_outstanding_boards(ledger, game.event_id):
        return None
    return board_for(schedule_of(ledger, game.event_id), game)


def give_games_their_rounds(change: Change, event_id: int) -> list[StoredGame]:
    """Games that have no round, and fill a board, get its round. This gives them as they were."""
    given: list[StoredGame] = []
    if not _may_have_outstanding_boards(change, event_id):
        return given
    schedule = schedule_of(change, event_id)
    for game in schedule.games:
        if game.round is None and (board := board_for(schedule, game)):
            games.set_round(change.store, game.id, board.key.round.number)
            given.append(game)
            schedule = schedule_of(change, event_id)
    return given


def board_in_another_round(schedule: Schedule, game: StoredGame) -> Board | None:
    """`board_in_another_round` finds the board that awaits a game which was noted under the round of its evening, and
    was not paired there.

    Only in a round robin is a game played ahead of its round.
    """
    if game.round is None or game.black_id is None:
        return None
    theirs = [
        board for each in schedule.paired for board in each.boards if board.stored and board.is_between(*game.players)
    ]
    if any(board.key.round.number == game.round for board in theirs):
        return None
    latest = MAX_ROUND if schedule.system.pairs_all_at_once else game.round
    return _still_open([board for board in theirs if (board.key.round.number or 0) <= latest], game)


def doubts_about_round(
    ledger: Ledger, event_id: int | None, number: int | None, players: Collection[int], game_id: int | None = None
) -> list[Message]:
    """The doubts say why a game or a bye of these players may not belong in this round.

    `game_id` is its own, if it is stored.
    """
    if event_id is None or number is None:
        return []
    schedule = schedule_of(ledger, event_id)
    doubts = _second_games(ledger, schedule, number, players, game_id) if schedule.system.one_opponent_a_round else []
    others = [game.round for game in schedule.games if game.round and game.id != game_id]
    newest = max([*others, *(each for each, held in schedule.rounds.items() if held.outstanding)], default=0)
    if schedule.event.rounds and number > schedule.event.rounds:
        extent = f"has only {counted(schedule.event.rounds, 'round')}"
    elif not schedule.event.rounds and newest and number > newest + 1:
        extent = f"has come only to round {newest}"
    else:
        return doubts
    return [
        *doubts,
        Message(
            "This is round {n}, but {name} {extent}.",
            code="round-outside-event",
            n=number,
            name=schedule.event.name,
            extent=extent,
        ),
    ]


def _second_games(
    ledger: Ledger, schedule: Schedule, number: int, players: Collection[int], game_id: int | None
) -> list[Message]:
    """A second game against the same opponent, and one beside a bye, are warned of as repeats."""
    doubts = []
    for board in schedule.round(number).boards:
        if board.is_between(*players) or (board.game and board.game.id == game_id):
            continue
        for player, opponent in (board.players, board.players[::-1]):
            if player in players:
                facts = {"name": ledger.roster.name(player), "other": ledger.roster.name(opponent), "round": number}
                doubts.append(
                    Message(
                        "{name} has already met {other} in round {round} of this Swiss, and would score twice in it. "
                        "{edit} moves a game to another round.",
                        code="met-in-round",
                        edit=Do(Action.EDIT_GAME, GameRef(game_id or board.game.id), Fill(Field.ROUND, Blank.N)),
                        **facts,
                    )
                    if board.game
                    else Message(
                        "{name} is paired with {other} in round {round}, and that is still to come.",
                        code="paired-in-round",
                        **facts,
                    )
                )
    return doubts


def _may_have_outstanding_boards(ledger: Ledger, event_id: int) -> bool:
    return may_await_games(get_event(ledger, event_id), rounds.events_with_boards(ledger.store))


def board_for(schedule: Schedule, game: Row | StoredGame) -> Board | None:
    """The board of the round which the game names comes first, then that with its colours, then the earliest."""
    theirs = [board for each in schedule.paired for board in each.boards if board.is_between(*game.players)]
    named = [board for board in theirs if board.key.round.number == game.round]
    return _still_open(named or theirs, game)


def _still_open(boards: Iterable[Board], game: Row | StoredGame) -> Board | None:
    game_id = game.id if isinstance(game, StoredGame) else MAX_ID
    waiting = [each for each in boards if not each.game and not (each.stored and each.stored.after_game >= game_id)]
    return min(waiting, key=lambda board: board.white != game.white_id, default=None)
