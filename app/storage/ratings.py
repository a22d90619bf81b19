"""What ratings start from, and the official ones that stand beside them."""

from collections.abc import Collection

from sqlalchemy import select

from app.rating.records import Start
from app.rating.replay import Birth
from app.storage.models import OfficialRating, Player, StartingRating
from app.storage.store import Store, among


def all_starts(store: Store, only: Collection[int] | None = None) -> list[Start]:
    """Everybody's, or these players', come in the order in which they were entered."""
    start = StartingRating
    query = select(start.list_name, start.player_id, start.from_month, start.rating, start.games).order_by(start.id)
    return list(map(Start._make, store.run(query if only is None else query.where(among(start.player_id, only)))))


def starts_of(store: Store, player: int) -> list[StartingRating]:
    """They come in the order of the months from which they apply."""
    own = select(StartingRating).filter_by(player_id=player)
    return store.all(own.order_by(StartingRating.from_month, StartingRating.id))


def has_start(store: Store, **values: object) -> bool:
    return store.first(select(StartingRating.id).filter_by(**values)) is not None


def births(store: Store, only: Collection[int] | None = None) -> dict[int, Birth]:
    query = select(Player.id, Player.born, Player.born_from).where(Player.born.is_not(None))
    rows = store.run(query if only is None else query.where(among(Player.id, only)))
    return {player: Birth(year, known_from) for player, year, known_from in rows}


def estimates(store: Store) -> dict[int, int]:
    return dict(store.run(select(Player.id, Player.estimate).where(Player.estimate.is_not(None))).all())


def official_ratings(store: Store, **values: object) -> list[OfficialRating]:
    """The oldest comes first. Of two for one day, the one that was imported later counts."""
    return store.all(select(OfficialRating).filter_by(**values).order_by(OfficialRating.date, OfficialRating.id))


def sources(store: Store) -> list[str]:
    return store.all(select(OfficialRating.source).distinct().order_by(OfficialRating.source))
