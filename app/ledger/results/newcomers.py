"""A newcomer who came with a typed game leaves with it, and returns with it: the name may have been a slip."""

from app.domain.lists import ListName
from app.domain.references import PlayerRef
from app.ledger.games.queries import find_game
from app.ledger.games.steps import set_void
from app.ledger.history import read_log
from app.ledger.log.deed import Deed
from app.ledger.log.deeds.games import GameAdded, GameTyped, GameUnvoided, GameVoided, NewcomerHidden, NewcomerShown
from app.ledger.log.deeds.players import PlayerAdded
from app.ledger.ratings.starting_ratings import add_starts
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.storage import games
from app.storage.models import StoredEntrant
from app.storage.ratings import starts_of

_NO_SIGN_OF_A_REAL_PLAYER = (GameAdded, GameVoided, GameUnvoided, PlayerAdded, NewcomerHidden, NewcomerShown)


def hide_if_only_mistyped(change: Change, player: int) -> None:
    """Unless they have a game or an event, are on a published list, or anything else was ever done about them."""
    store = change.store
    if change.roster[player].retired or games.find_games(store, player=player):
        return
    history, starts = read_log(change, player), starts_of(store, player)
    deeds = [deed for record in history for deed in record.deeds]
    came_with_a_game = any(
        _addition(record.deeds, player) and any(isinstance(deed, GameTyped) for deed in record.deeds)
        for record in history
    )
    months = [game.period for game in games.games_of_player(store, player)] + [start.from_month for start in starts]
    if (
        not came_with_a_game
        or not all(isinstance(deed, _NO_SIGN_OF_A_REAL_PLAYER) for deed in deeds)
        or store.find(StoredEntrant, player_id=player)
        or any(map(change.is_closed, months))
    ):
        return
    for start in starts:
        store.delete(start)
    change.roster.update(player, retired=True)
    change.tell(NewcomerHidden(PlayerRef(player)))


def bring_back(change: Change, game_id: int) -> None:
    """The game counts again, and so do the players who left with it."""
    game = find_game(change, game_id)
    set_void(change, game.id, voided=False)
    if game.voided:
        for player in game.players:
            _show_again(change, player)


def _show_again(change: Change, player: int) -> None:
    """With the rating that they brought."""
    if not change.roster[player].retired:
        return
    change.roster.update(player, retired=False)
    if added := _addition(tuple(deed for record in read_log(change, player) for deed in record.deeds), player):
        starts = [
            Start(ListName(each.list_name), player, added.from_month, each.rating, None) for each in added.ratings
        ]
        add_starts(change, starts)
    change.tell(NewcomerShown(PlayerRef(player)))


def _addition(deeds: tuple[Deed, ...], player: int) -> PlayerAdded | None:
    return next((deed for deed in reversed(deeds) if isinstance(deed, PlayerAdded) and deed.player.id == player), None)
