"""Games that may be one game entered twice, or a player's second in a round."""

from collections.abc import Collection

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.references import GameRef
from app.domain.remedies import Action, Do, Field, Supply
from app.ledger.events.queries import get_event, system_of
from app.ledger.games.comparison import differences
from app.ledger.games.queries import find_game, game_in_words
from app.ledger.rounds.filling import doubts_about_round
from app.ledger.transaction.ledger import Ledger
from app.storage import games
from app.storage.games import StoredGame


def identical_games(ledger: Ledger, game: StoredGame) -> list[StoredGame]:
    # A short event's games wait at most two periods.
    nearby = games.games_of_player(ledger.store, game.white_id, game.basis - 2)
    return [other for other in nearby if other.id != game.id and not other.voided and not differences(game, other)]


def already_entered(ledger: Ledger, other: StoredGame) -> Refusal:
    return Refusal(
        "That is already game {id}: {game}. If they played again with the same result, {again}.",
        code="game-stored-already",
        id=other.id,
        game=game_in_words(ledger, other),
        again=Supply(Field.AGAIN),
    )


def doubts_about(ledger: Ledger, game_id: int) -> list[Message]:
    """Why a stored game may be one too many, the likeliest cause first."""
    game = find_game(ledger, game_id)
    return [
        *(already_entered(ledger, other).message for other in identical_games(ledger, game)),
        *(_already_in_the_round(ledger, game, other) for other in _others_in_its_round(ledger, game)),
        *doubts_about_round(ledger, game.event_id, game.round, game.players, game.id),
    ]


def refuse_a_doubtful_game(ledger: Ledger, game_id: int, known: Collection[Message] = ()) -> None:
    """This follows the step that stored the game. `known` are the doubts that the game raised before that."""
    doubt = next((each for each in doubts_about(ledger, game_id) if each not in known), None)
    if doubt is None:
        return
    if Field.AGAIN in doubt.fields:
        raise Refusal(doubt)
    raise Refusal(
        "{doubt} If it is right so, {again}.", Field.ROUND, code="doubtful-game", doubt=doubt, again=Supply(Field.AGAIN)
    )


def _already_in_the_round(ledger: Ledger, game: StoredGame, other: StoredGame) -> Message:
    return Message(
        "{name} is already in round {round}: game {id}, {game}. Check the round, or correct that one with {edit}.",
        code="already-in-round",
        name=ledger.roster.name(next(player for player in game.players if player in other.players)),
        round=game.round,
        id=other.id,
        game=game_in_words(ledger, other),
        edit=Do(Action.EDIT_GAME, GameRef(other.id)),
    )


def _others_in_its_round(ledger: Ledger, game: StoredGame) -> list[StoredGame]:
    if game.event_id is None or game.round is None:
        return []
    if not system_of(ledger, get_event(ledger, game.event_id)).one_game_a_round:
        return []
    in_round = games.find_games(ledger.store, event_id=game.event_id, round_number=game.round)
    return [other for other in in_round if other.id != game.id and not set(other.players).isdisjoint(game.players)]
