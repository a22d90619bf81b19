"""What shows that a file was damaged or altered, short of replaying it. Each check gives its first finding."""

from collections import defaultdict
from typing import Any

from app.domain.messages import Message
from app.domain.months import month_text
from app.domain.progress import Progress, no_progress
from app.domain.words import counted
from app.storage import entries, games, publications
from app.storage.club import rule_versions
from app.storage.files.connection import RESTORE
from app.storage.models import Base, StoredGame
from app.storage.models.games import seal
from app.storage.store import Store

WAY_OUT = Message(
    "The file was changed outside clubledger, or is damaged. {restore} brings back a backup.", restore=RESTORE
)

_IS_WRONG = {
    "INTEGER": "typeof({0}) NOT IN ('integer', 'null')",
    "BOOLEAN": "{0} NOT IN (0, 1)",
    "TEXT": "typeof({0}) NOT IN ('text', 'null')",
    "JSON": "({0} IS NOT NULL AND NOT json_valid({0}))",
}
_NEVER_EMPTY = ("club", "log", "rule_versions")
_SEALED = ("games", "entries")
_GUARDED = ("entries", "periods", "publications", "published_lists")


def fault_in_file(store: Store) -> str | None:
    if (verdict := store.value("PRAGMA integrity_check(1)")) != "ok":
        return f"The file fails SQLite's integrity check: {' '.join(verdict.split())}."
    if broken := store.sql("PRAGMA foreign_key_check").fetchone():
        return f"A row of {broken[0]} refers to a row of {broken[2]} that is gone."
    for table, model in Base.metadata.tables.items():
        wrong = " OR ".join(_IS_WRONG[str(column.type)].format(column.name) for column in model.columns)
        if table not in _SEALED and store.value(f"SELECT 1 FROM {table} WHERE {wrong}"):
            return f"A row of {table} holds a value of the wrong kind."
        if table in _NEVER_EMPTY and not store.value(f"SELECT 1 FROM {table}"):
            return f"The table {table} is empty."
    try:
        rule_versions(store)
    except (LookupError, TypeError):
        return "The stored rules cannot be read."
    return None


def fault_in_games(store: Store, progress: Progress = no_progress) -> str | None:
    expected, count = store.club.game_count, 0
    for count, row in enumerate(store.sql(f"SELECT {', '.join(StoredGame._fields)}, seal FROM games"), 1):
        if not _is_sealed(row):
            return f"Game {row[0]} was altered: it no longer matches its seal."
        if count % 50_000 == 0:
            progress("Checking games", count, expected)
    if count != expected:
        return f"The ledger recorded {counted(expected, 'game')}, but holds {count:,}."
    if (store.value("SELECT max(id) FROM games") or 0) >= games.next_game_id(store):
        return "The record of the last game id is behind the games."
    return None


def fault_in_publications(store: Store) -> str | None:
    rows, revisions = defaultdict(list), defaultdict(list)
    for row in store.sql(f"SELECT {', '.join(entries.COLUMNS)} FROM entries ORDER BY list_name, player_id"):
        rows[row[2]].append(publications.as_sealed(row))
    for row in store.sql("SELECT list_name, month, revision, publication_id FROM published_lists ORDER BY list_name"):
        revisions[row[3]].append(row)
    chain = ""
    for number, month, digest in store.sql("SELECT id, month, digest FROM publications ORDER BY id"):
        try:
            chain = publications.digest(chain, month, revisions[number], rows.pop(number, []))
        except TypeError:
            chain = ""
        if chain != digest:
            return f"The rows published for {month_text(month)} were altered: they no longer match their seal."
    if gone := store.sql(
        "SELECT name, month FROM periods, rating_lists EXCEPT SELECT list_name, month FROM published_lists ORDER BY 2"
    ).fetchone():
        return f"The {gone[0]} list of {month_text(gone[1])} is gone."
    return None


def fault_in_guards(store: Store) -> str | None:
    triggers = store.column("SELECT name FROM sqlite_master WHERE type = 'trigger'")
    for table in _GUARDED:
        if any(f"{table}_no_{action}" not in triggers for action in ("insert", "update", "delete")):
            return f"A trigger that guards the table {table} was removed."
    return None


def _is_sealed(row: tuple[Any, ...]) -> bool:
    try:
        return bool(seal(row[:-1]) == row[-1])
    except TypeError:
        return False
