"""A newcomer who came with a typed game leaves with it, and returns with it: the name may have been a slip."""

from app.domain.lists import ListName
from app.domain.references import PlayerRef
from app.ledger.games.queries import find_game
from app.ledger.games.steps import set_void
from app.ledger.log.deeds.games import NewcomerHidden, NewcomerShown
from app.ledger.ratings.starting_ratings import add_starts
from app.ledger.results.ties import seat_its_winner
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.storage import games, referring_rows
from app.storage.ratings import starts_of

_NO_SIGN_OF_A_REAL_PLAYER = {"games", "game_versions", "starting_ratings", "log_players"}


def note_newcomers(change: Change) -> None:
    """Those whom this step added came with its game."""
    for player in change.roster.added:
        change.roster.update(player, came_with=_starts_held(change, player))


def hide_if_only_mistyped(change: Change, player: int) -> None:
    """They stay if they have another game, are on a published list, or anything else is stored about them."""
    store, record = change.store, change.roster[player]
    starts = starts_of(store, player)
    months = [game.period for game in games.games_of_player(store, player)] + [start.from_month for start in starts]
    if (
        record.retired
        or record.came_with != _starts_held(change, player)
        or games.find_games(store, player=player)
        or referring_rows.tables_naming_player(store, player) - _NO_SIGN_OF_A_REAL_PLAYER
        or any(map(change.is_closed, months))
    ):
        return
    store.delete(*starts)
    change.roster.update(player, retired=True, came_with=record.came_with)
    change.tell(NewcomerHidden(PlayerRef(player)))


def bring_back(change: Change, game_id: int) -> None:
    """The game counts again, and so do the players who left with it."""
    game = find_game(change, game_id)
    set_void(change, game.id, voided=False)
    seat_its_winner(change, game)
    if game.voided:
        for player in game.players:
            _show_again(change, player)


def _show_again(change: Change, player: int) -> None:
    record = change.roster[player]
    if record.retired:
        change.roster.update(player, retired=False, came_with=record.came_with)
        brought = record.came_with or []
        add_starts(change, [Start(ListName(name), player, month, rating, None) for name, month, rating in brought])
        change.tell(NewcomerShown(PlayerRef(player)))


def _starts_held(change: Change, player: int) -> list[list[object]]:
    return [[each.list_name, each.from_month, each.rating] for each in starts_of(change.store, player)]
