"""Each game as it stood before a change. Versions come back as games, the oldest first."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, insert, select, update

from app.domain.months import Day
from app.storage.models import GameVersion, StoredGame
from app.storage.models.games import VERSIONED
from app.storage.store import Store, among


def keep_version(store: Store, game: StoredGame, log_id: int, *, was_wrong: bool) -> int:
    [version] = keep_versions(store, [game], log_id, was_wrong=was_wrong)
    return version


def keep_versions(store: Store, games: Sequence[StoredGame], log_id: int, *, was_wrong: bool) -> list[int]:
    """An import may correct thousands of games, so these go in together. This gives the versions' ids."""
    rows = [
        {
            "game_id": game.id,
            "log_id": log_id,
            "was_wrong": was_wrong,
            **{name: getattr(game, name) for name in VERSIONED},
        }
        for game in games
    ]
    return sorted(store.rows(insert(GameVersion).returning(GameVersion.id), rows).scalars()) if rows else []


def _versions(store: Store, *conditions: ColumnElement[bool]) -> list[StoredGame]:
    return [each.value for each in store.all(select(GameVersion).where(*conditions).order_by(GameVersion.id))]


def versions_of_game(store: Store, game_id: int) -> list[StoredGame]:
    return _versions(store, GameVersion.game_id == game_id)


def versions_by_game(store: Store, game_ids: Collection[int]) -> defaultdict[int, list[StoredGame]]:
    found = defaultdict[int, list[StoredGame]](list)
    for version in _versions(store, among(GameVersion.game_id, game_ids)):
        found[version.id].append(version)
    return found


def versions_after(store: Store, version_id: int) -> list[StoredGame]:
    return _versions(store, GameVersion.id > version_id)


def corrected_versions_on(store: Store, days: Collection[Day]) -> list[StoredGame]:
    """These were wrong. A version that only had a gap filled is not among them."""
    return _versions(store, GameVersion.was_wrong.is_(True), among(GameVersion.date, days))


def corrected_game_ids(store: Store) -> set[int]:
    return set(store.all(select(GameVersion.game_id).filter_by(was_wrong=True)))


def has_later_version(store: Store, version: GameVersion) -> bool:
    return store.exists(GameVersion.game_id == version.game_id, GameVersion.id > version.id)


def hand_over_later_versions(
    store: Store, game_ids: Collection[int], since_log_id: int, giver: int, taker: int
) -> None:
    """Only the versions that were kept of these games after this log entry change hands."""
    later = update(GameVersion).where(GameVersion.log_id > since_log_id, among(GameVersion.game_id, game_ids))
    for side in (GameVersion.white_id, GameVersion.black_id):
        store.run(later.where(side == giver).values({side: taker}))
