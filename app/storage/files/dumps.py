"""A ledger as JSON, table by table. An old dump is built in its own format and then upgraded like any ledger."""

import json
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from app.domain.errors import Refusal
from app.domain.files import replacing
from app.domain.progress import Progress
from app.domain.remedies import Action, Do
from app.domain.words import listed
from app.storage.files import schema
from app.storage.files.backups import keep_as_private
from app.storage.files.connection import connect
from app.storage.models import Base
from app.storage.store import Store

LAYOUT_KEY, LAYOUT = "clubledger_dump", 1
"""This says how the document is laid out. Which tables and columns it has is told by its `format`."""

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def write_dump(store: Store, target: Path, progress: Progress) -> None:
    with replacing(target, flushed=True) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        keep_as_private(scratch, store.path)
        file.writelines(_pieces(store, progress))


def read_dump(text: bytes, source: str) -> dict[str, Any]:
    """`source` is what messages call it."""
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        if LAYOUT_KEY in error.doc:
            raise Refusal(
                "{source} is a dump that is cut short or garbled at line {lineno}. Try another copy of it.",
                code="dump-garbled",
                source=source,
                lineno=error.lineno,
            ) from error
        content = None
    except UnicodeDecodeError as error:
        if LAYOUT_KEY.encode() in error.object:
            raise Refusal(
                "{source} is a dump that is no longer in UTF-8. Try another copy of it.",
                code="dump-not-utf-8",
                source=source,
            ) from error
        content = None
    except (ValueError, RecursionError):
        content = None
    if not isinstance(content, dict) or LAYOUT_KEY not in content:
        raise neither_backup_nor_dump(source)
    if content[LAYOUT_KEY] != LAYOUT or str(content.get("format")) not in schema.known_formats():
        raise Refusal(
            "{source} was written by a newer clubledger, or its heading was edited (dump {content!r}, format "
            "{format!r}). Upgrade clubledger.",
            code="dump-too-new",
            source=source,
            content=content[LAYOUT_KEY],
            format=content.get("format"),
        )
    return content


def neither_backup_nor_dump(source: str) -> Refusal:
    return Refusal(
        "{source} is neither a backup nor a dump of a ledger, or its start is damaged. "
        "For a file of games or players, use {games} or {players}.",
        code="neither-backup-nor-dump",
        source=source,
        games=Do(Action.IMPORT_GAMES),
        players=Do(Action.IMPORT_PLAYERS),
    )


def build_ledger(content: dict[str, Any], source: str, path: Path, progress: Progress) -> None:
    path.touch(exist_ok=False)
    schema.migrate(path, content["format"])
    with closing(connect(path)) as connection:
        # Tables arrive in any order, so references are checked afterwards, with everything else.
        connection.execute("PRAGMA foreign_keys=OFF")
        connection.execute("PRAGMA cache_spill=ON")
        connection.execute("BEGIN")
        part = "tables"
        try:
            wanted, tables = _columns_by_table(connection), content["tables"]
            _require_the_same(wanted, tables)
            # The guards let rows in only under a publication that is not sealed yet.
            for done, part in enumerate(sorted(wanted, key=lambda table: table != "publications")):
                progress("Restoring", done, len(wanted))
                _require_the_same(wanted[part], tables[part]["columns"])
                _fill(connection, part, tables[part]["columns"], tables[part]["rows"])
            part = "publications"
            connection.executemany(
                "UPDATE publications SET digest = :digest WHERE id = :id",
                (dict(zip(tables[part]["columns"], row, strict=True)) for row in tables[part]["rows"]),
            )
            part = "last_ids"
            connection.execute("DELETE FROM sqlite_sequence")
            connection.executemany("INSERT INTO sqlite_sequence VALUES (?, ?)", content[part].items())
        except _MISSHAPEN as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else str(error).rstrip(".")
            raise Refusal(
                "{source} is not as clubledger wrote it, in {part}: {cause}. Try another copy.",
                code="dump-altered",
                source=source,
                part=part,
                cause=cause,
            ) from error
        connection.execute("COMMIT")


_MISSHAPEN = (
    LookupError, TypeError, ValueError, AttributeError, OverflowError, sqlite3.IntegrityError, sqlite3.ProgrammingError,
)  # fmt: skip


def _pieces(store: Store, progress: Progress) -> Iterator[str]:
    """There is one row to a line, in a fixed order, so that two dumps can be compared with diff."""
    last_ids = dict(store.sql("SELECT name, seq FROM sqlite_sequence ORDER BY name"))
    yield f'{{"{LAYOUT_KEY}":{LAYOUT},"format":"{schema.CURRENT_FORMAT}",\n"last_ids":{_encode(last_ids)},\n"tables":{{'
    tables = Base.metadata.tables
    for done, (name, table) in enumerate(sorted(tables.items())):
        progress("Dumping", done, len(tables))
        columns, key = table.columns.keys(), table.primary_key.columns.keys()
        yield f'{"," if done else ""}\n"{name}":{{"columns":{_encode(columns)},"rows":['
        for number, row in enumerate(store.sql(f"SELECT {', '.join(columns)} FROM {name} ORDER BY {', '.join(key)}")):
            yield f"{',' if number else ''}\n{_encode(row)}"
        yield "\n]}"
    yield "\n}}\n"


def _columns_by_table(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """The columns come from the file, because the models describe only the newest format."""
    tables = connection.execute(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('sqlite_sequence', 'alembic_version')"
    )
    return {table: [row[1] for row in connection.execute(f"PRAGMA table_info({table})")] for (table,) in tables}


def _require_the_same(wanted: Collection[str], given: Any) -> None:
    """Names from the file reach a statement only after this."""
    if odd := sorted(set(wanted).symmetric_difference(given)):
        raise ValueError(listed([f"{name!r} is {'missing' if name in wanted else 'unknown'}" for name in odd]))


def _fill(connection: sqlite3.Connection, table: str, columns: list[str], rows: list[list[Any]]) -> None:
    if table == "publications":
        rows = [[None if name == "digest" else cell for name, cell in zip(columns, row, strict=True)] for row in rows]
    connection.execute(f"DELETE FROM {table}")
    connection.executemany(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})", rows)
