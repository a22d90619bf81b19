"""The table of ratings from elsewhere, which stand beside the club's and never move them."""

from collections.abc import Iterable
from typing import NamedTuple

from app.domain.lists import ListName
from app.domain.months import Day
from app.storage.store import Store


class OfficialRating(NamedTuple):
    player_id: int
    source: str
    list_name: ListName
    date: Day
    rating: int


_COLUMNS = ", ".join(OfficialRating._fields)


def official_ratings(store: Store, player: int | None = None) -> list[OfficialRating]:
    """Oldest first. Of two for one day, the one that was imported later counts."""
    rows = store.sql(
        f"SELECT {_COLUMNS} FROM official_ratings WHERE player_id = coalesce(?, player_id) ORDER BY date, id", [player]
    )
    return [OfficialRating(player, source, ListName(name), date, rating) for player, source, name, date, rating in rows]


def sources(store: Store) -> list[str]:
    return store.column("SELECT DISTINCT source FROM official_ratings ORDER BY source")


def insert_official_ratings(store: Store, ratings: Iterable[OfficialRating], import_id: int) -> None:
    store.insert("official_ratings", f"{_COLUMNS}, import_id", [(*each, import_id) for each in ratings])


def rename_source(store: Store, source: str, name: str) -> None:
    store.sql("UPDATE official_ratings SET source = ? WHERE source = ?", [name, source])


def delete_official_ratings_of_import(store: Store, import_id: int) -> int:
    return store.sql("DELETE FROM official_ratings WHERE import_id = ?", [import_id]).rowcount
