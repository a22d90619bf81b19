"""The owner of the tables `log` and `log_players`."""

import json
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from app.domain.actors import Actor
from app.storage.store import AMONG, Store, as_array

CHECK_IN = "check in"


class StoredEntry(NamedTuple):
    id: int
    at: str
    action: str
    summary: str
    """Only in entries of format 0001, which stored words."""
    reason: str | None
    actor: Actor | None
    """Format 0001 did not record it."""
    deeds: list[Any]
    note: str | None
    reason_withheld: bool


def newest_id(store: Store) -> int:
    """Without check-ins, which come from phones at any moment and must not outdate the organiser's preview."""
    return int(store.value("SELECT id FROM log WHERE action != ? ORDER BY id DESC LIMIT 1", [CHECK_IN]) or 0)


def begin_entry(store: Store, at: str, actor: Actor, reason: str | None, note: str | None, *, withheld: bool) -> int:
    statement = (
        "INSERT INTO log (at, action, summary, reason, reason_withheld, note, actor, deeds) "
        "VALUES (?, '', '', ?, ?, ?, ?, '[]')"
    )
    return store.sql(statement, [at, reason, withheld, note, actor]).lastrowid or 0


def finish_entry(store: Store, entry: int, action: str, deeds: Sequence[object], players: Iterable[int]) -> None:
    store.sql("UPDATE log SET action = ?, deeds = ? WHERE id = ?", [action, _as_json(deeds), entry])
    store.for_each(
        "INSERT OR IGNORE INTO log_players (player_id, log_id) VALUES (?, ?)", [(each, entry) for each in players]
    )


def rewrite_entry(store: Store, entry: StoredEntry) -> None:
    """For erasing."""
    statement = "UPDATE log SET summary = ?, reason = ?, note = ?, deeds = ? WHERE id = ?"
    store.sql(statement, [entry.summary, entry.reason, entry.note, _as_json(entry.deeds), entry.id])


def entries(store: Store, ids: Collection[int] | None = None, last: int | None = None) -> list[StoredEntry]:
    """Oldest first."""
    these = "" if ids is None else "WHERE id IN (SELECT value FROM json_each(:ids))"
    rows = store.sql(
        f"SELECT {', '.join(StoredEntry._fields)} FROM log {these} ORDER BY id DESC LIMIT :last",
        {"ids": as_array(ids or ()), "last": last or -1},
    ).fetchall()
    return [
        StoredEntry(
            entry, at, action, summary, reason, Actor(actor) if actor else None, json.loads(deeds), note, bool(withheld)
        )
        for entry, at, action, summary, reason, actor, deeds, note, withheld in reversed(rows)
    ]


def entries_about(store: Store, players: Collection[int]) -> set[int]:
    statement = f"SELECT log_id FROM log_players WHERE player_id {AMONG}"
    return set(store.column(statement, [as_array(players)]))


def players_named_since(store: Store, entry: int, action: str) -> set[int]:
    statement = "SELECT player_id FROM log JOIN log_players ON log_id = id WHERE id > ? AND action = ?"
    return set(store.column(statement, [entry, action]))


def has_action_since(store: Store, entry: int, action: str) -> bool:
    return bool(store.value("SELECT 1 FROM log WHERE id > ? AND action = ?", [entry, action]))


def _as_json(deeds: Sequence[object]) -> str:
    return json.dumps(deeds, ensure_ascii=False, separators=(",", ":"))
