from collections.abc import Collection

from sqlalchemy import select

from app.storage.models import LogEntry, LogPlayer
from app.storage.store import Store, among

CHECK_IN = "check in"


def newest_id(store: Store) -> int:
    """Check-ins do not count: they come from phones at any moment, and must not outdate the organiser's preview."""
    return store.first(select(LogEntry.id).where(LogEntry.action != CHECK_IN).order_by(LogEntry.id.desc())) or 0


def entries(store: Store, ids: Collection[int] | None = None, last: int | None = None) -> list[LogEntry]:
    """The oldest comes first."""
    query = select(LogEntry).order_by(LogEntry.id.desc()).limit(last or None)
    return store.all(query if ids is None else query.where(among(LogEntry.id, ids)))[::-1]


def concern(store: Store, entry: int, players: Collection[int]) -> None:
    store.insert(LogPlayer, ("player_id", "log_id"), ((player, entry) for player in players))


def entries_about(store: Store, players: Collection[int]) -> set[int]:
    return set(store.all(select(LogPlayer.log_id).where(among(LogPlayer.player_id, players))))


def players_named_since(store: Store, entry: int, action: str) -> set[int]:
    named = select(LogPlayer.player_id).join(LogEntry)
    return set(store.all(named.where(LogEntry.id > entry, LogEntry.action == action)))


def has_action_since(store: Store, entry: int, action: str) -> bool:
    return store.exists(LogEntry.id > entry, LogEntry.action == action)
