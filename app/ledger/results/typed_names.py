"""For the edges: from the names that were typed for a game to the ids that its steps take."""

from typing import Unpack

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.names import name_key, unordered_key
from app.domain.remedies import Action, Do, Field, Supply
from app.ledger.events.steps import event_or_new
from app.ledger.games.queries import find_game
from app.ledger.names.roster import Player, Roster
from app.ledger.players.steps import add_player
from app.ledger.results.games import GameEdits
from app.ledger.results.newcomers import note_newcomers
from app.ledger.transaction.change import Change
from app.readers.values.cells import is_bye


def holders_of(roster: Roster, name: str) -> tuple[list[Player], list[Player]]:
    """`holders_of` gives all who have or had this whole name, in any order, and those of them who have it now."""
    key = name_key(name)
    holders = roster.called(key) or roster.called_in_any_order(key)
    return holders, [each for each in holders if unordered_key(each.key) == unordered_key(key)]


def players_named(change: Change, white: str, black: str, *, new: bool = False) -> tuple[int, int]:
    """Both are looked up before either is added, so that Black's name is never taken for a part of a new White's."""
    known_white, known_black = _known_player(change, white, new), _known_player(change, black, new)
    white_id = known_white or add_player(change, white).id
    black_id = known_black or (white_id if name_key(white) == name_key(black) else add_player(change, black).id)
    note_newcomers(change)
    return white_id, black_id


def edits_named(
    change: Change,
    game_id: int,
    *,
    white: str | None = None,
    black: str | None = None,
    event: str | None = "",
    **edits: Unpack[GameEdits],
) -> GameEdits:
    """An `event` of None takes the game out of its own. A new name creates the event."""
    game = find_game(change, game_id)
    if white is not None:
        edits["white_id"] = change.roster.find(white).id
    if black is not None:
        edits["black_id"] = change.roster.find(black).id
    if event is None:
        edits["event_id"] = None
    elif event:
        edits["event_id"] = event_or_new(change, event, edits.get("list_name", game.list_name)).id
    return edits


def _known_player(change: Change, name: str, new: bool) -> int | None:
    if found := change.roster.search(name):
        return found.id
    if is_bye(name):
        raise Refusal("A bye is no player. Record one with {bye}.", code="bye-is-no-player", bye=Do(Action.ADD_BYE))
    if not new:
        raise change.roster.unknown(name, Message("If this is a new player, {new}.", new=Supply(Field.NEW)))
    return None
