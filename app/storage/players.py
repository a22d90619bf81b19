"""What the rating engine needs of the players, read without their objects."""

from collections.abc import Collection

from sqlalchemy import select

from app.rating.replay import Birth
from app.storage.models import AliasKind as AliasKind
from app.storage.models import Player
from app.storage.store import Store, among


def births(store: Store, only: Collection[int] | None = None) -> dict[int, Birth]:
    query = select(Player.id, Player.born, Player.born_from).where(Player.born.is_not(None))
    rows = store.run(query if only is None else query.where(among(Player.id, only)))
    return {player: Birth(year, known_from) for player, year, known_from in rows}


def estimates(store: Store) -> dict[int, int]:
    return dict(store.run(select(Player.id, Player.estimate).where(Player.estimate.is_not(None))).all())
