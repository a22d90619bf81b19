"""The owner of the table game_versions: each game as it stood before a change."""

from collections.abc import Collection, Sequence
from operator import attrgetter

from app.domain.months import Day
from app.storage.game_record import StoredGame, games_from_rows
from app.storage.store import AMONG, Store, as_array

_VERSIONED = [field for field in StoredGame._fields if field not in ("id", "voided", "import_id")]
_VERSION_COLUMNS = ", ".join(["game_id", *_VERSIONED])


def keep_version(store: Store, game: StoredGame, log_id: int, *, was_wrong: bool) -> int:
    statement = f"INSERT INTO game_versions ({_VERSION_COLUMNS}, log_id, was_wrong) VALUES ({', '.join('?' * 15)})"
    return store.sql(statement, [game.id, *attrgetter(*_VERSIONED)(game), log_id, was_wrong]).lastrowid or 0


def _select_versions(store: Store, condition: str, parameters: Sequence[object] = ()) -> list[StoredGame]:
    """Oldest first, each with the id of its game."""
    statement = f"SELECT {_VERSION_COLUMNS}, 0, NULL FROM game_versions WHERE {condition} ORDER BY id"
    return list(games_from_rows(store.sql(statement, parameters)))


def versions_of_game(store: Store, game_id: int) -> list[StoredGame]:
    return _select_versions(store, "game_id = ?", [game_id])


def versions_after(store: Store, version_id: int) -> list[StoredGame]:
    """Oldest first."""
    return _select_versions(store, "id > ?", [version_id])


def last_version_id(store: Store) -> int:
    return int(store.value("SELECT seq FROM sqlite_sequence WHERE name = 'game_versions'") or 0)


def corrected_versions_on(store: Store, days: Collection[Day]) -> list[StoredGame]:
    """Those that were wrong. A version that only had a gap filled is not among them."""
    return _select_versions(store, f"was_wrong AND date {AMONG}", [as_array(days)])


def corrected_game_ids(store: Store) -> set[int]:
    return set(store.column("SELECT game_id FROM game_versions WHERE was_wrong"))


def version_with_id(store: Store, version_id: int) -> StoredGame | None:
    return next(iter(_select_versions(store, "id = ?", [version_id])), None)


def has_later_version(store: Store, game_id: int, version_id: int) -> bool:
    return bool(store.value("SELECT 1 FROM game_versions WHERE game_id = ? AND id > ?", [game_id, version_id]))


def delete_version(store: Store, version_id: int) -> None:
    store.sql("DELETE FROM game_versions WHERE id = ?", [version_id])


def delete_versions_of(store: Store, game_ids: Collection[int]) -> None:
    store.for_each("DELETE FROM game_versions WHERE game_id = ?", ((each,) for each in game_ids))


def hand_over_later_versions(
    store: Store, game_ids: Collection[int], since_log_id: int, giver: int, taker: int
) -> None:
    """Those that were kept of these games after this log entry."""
    for side in ("white_id", "black_id"):
        store.sql(
            f"UPDATE game_versions SET {side} = ? WHERE {side} = ? AND log_id > ? AND game_id {AMONG}",
            [taker, giver, since_log_id, as_array(game_ids)],
        )
