"""The players, and all that is known of one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.domain.names import name_order
from app.domain.players import Membership
from app.ledger.games.queries import GameNames, StoredGame, game_names
from app.ledger.ratings.lists import current_lists
from app.ledger.ratings.official import Comparison, comparisons_for
from app.ledger.ratings.replay import lists_in_force_in
from app.ledger.transaction.ledger import Ledger
from app.rating.listing import Shown, shown
from app.rating.records import RatingRow, Start
from app.storage import entries, games
from app.storage.models import Player
from app.storage.ratings import starts_of


class RatedPlayer(NamedTuple):
    player: Player
    ratings: Mapping[ListName, RatingRow]
    """There is one for each list that the player is on."""


@dataclass(frozen=True)
class Profile:
    player: Player
    aliases: list[str]
    month: Month
    published: bool
    ratings: Mapping[ListName, RatingRow]
    starts: list[Start]
    history: Mapping[ListName, Mapping[Month, Shown]]
    """Each list has the closed months that changed something for the player, oldest first."""
    games: list[StoredGame]
    names: GameNames
    official: list[Comparison]
    """`official` come by date, without voided ones."""


def list_players(
    ledger: Ledger, membership: Membership | None = None, *, in_force_in: Month | None = None
) -> list[RatedPlayer]:
    """The ratings are the newest, unless those in force in a month are asked for."""
    players = [player for player in ledger.roster if membership in (None, player.membership)]
    ids, month = [player.id for player in players], in_force_in
    lists = current_lists(ledger, ids)[1] if month is None else lists_in_force_in(ledger, [month], ids)[month]
    in_order = name_order()
    return [
        RatedPlayer(player, {name: lists[name][player.id] for name in LISTS if player.id in lists[name]})
        for player in sorted(players, key=lambda player: (in_order(player.name), player.id))
    ]


def profile_of(ledger: Ledger, player_id: int) -> Profile:
    player, store = ledger.roster.with_id(player_id), ledger.store
    month, lists = current_lists(ledger, [player.id])
    changes = {each: entries.changes_in(store, each, ledger.closed, only=[player.id]) for each in LISTS}
    ratings = {each: lists[each][player.id] for each in LISTS if player.id in lists[each]}
    return Profile(
        player=player,
        aliases=ledger.roster.aliases(player.id),
        month=month,
        published=bool(ledger.closed),
        ratings=ratings,
        starts=[start.as_start() for start in starts_of(store, player.id)],
        history={
            each: {when: shown(months[when][player.id], when) for when in sorted(months)}
            for each, months in changes.items()
        },
        games=[game for game in games.games_of_player(store, player.id) if not game.voided],
        names=game_names(ledger),
        official=comparisons_for(ledger, player.id, ratings),
    )
