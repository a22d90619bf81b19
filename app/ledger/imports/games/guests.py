"""Guests play most of their games elsewhere, so a file knows their rating better than the ledger does."""

from collections.abc import Mapping, Sequence

from app.domain.lists import ListName
from app.domain.months import Month, month_of
from app.domain.players import GUEST
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.readers.records import FileRating, GameFile
from app.storage.games import games_of_player
from app.storage.ratings import starts_of


def with_guests_newer_ratings(
    change: Change,
    file: GameFile,
    players: Sequence[int | None],
    lists: Mapping[str | None, ListName],
    starts: Sequence[Start],
) -> list[Start]:
    """A month has one rating for a player: for a guest in an open month, that of their latest game in it."""
    latest: dict[tuple[ListName, int, Month | None], FileRating] = {}
    for brought in sorted(file.ratings, key=lambda brought: brought.date):
        player, month = players[brought.person], month_of(brought.date)
        if player is not None and change.roster[player].membership is GUEST and not change.is_closed(month):
            latest[brought.list_name or lists.get(brought.event, lists[None]), player, month] = brought
    merged = {(start.list_name, start.player, start.from_month): start for start in starts}
    for (list_name, player, since), brought in latest.items():
        if _is_news(change, player, list_name, brought):
            merged[list_name, player, since] = Start(list_name, player, since, brought.rating, None)
    return list(merged.values())


def _is_news(change: Change, player: int, list_name: ListName, brought: FileRating) -> bool:
    month = month_of(brought.date)
    given = [
        each.rating
        for each in starts_of(change.store, player)
        if (each.list_name, each.from_month) == (list_name, month)
    ]
    if not given:
        return True
    played = games_of_player(change.store, player, month, month)
    return given[-1] != brought.rating and not any(
        game.date > brought.date for game in played if game.list_name == list_name
    )
