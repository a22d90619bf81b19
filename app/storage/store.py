"""Running statements inside one transaction."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any
from weakref import ref

from app.domain.date_sources import DateSource
from app.domain.lists import ListName
from app.domain.results import Result
from app.domain.streams import in_batches

AMONG = "IN (SELECT value FROM json_each(?))"
"""Takes one parameter, made by `as_array`, however many the values are."""

_ROWS_PER_INSERT = 250
_SMALL_CACHE_KILOBYTES = 2048

# These change nothing, but without them the driver searches for an adapter at every such value.
sqlite3.register_adapter(bool, int)
sqlite3.register_adapter(type(None), {None: None}.get)  # Far quicker than a lambda, and most rows hold several.
sqlite3.register_adapter(ListName, {each: each.value for each in ListName}.get)
sqlite3.register_adapter(Result, {each: each.value for each in Result}.get)
sqlite3.register_adapter(DateSource, int)


def as_array(values: Iterable[object]) -> str:
    return json.dumps(list(values))


class Store:
    """Rows pass as the driver's tuples, which is several times faster than the ORM."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path = path
        self._driver = connection
        self._cursors: set[ref[sqlite3.Cursor]] = set()

    def sql(self, statement: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> sqlite3.Cursor:
        cursor = self._driver.execute(statement, parameters)
        # Not a WeakSet: its callback is Python code, and a Ctrl-C that lands in a callback is thrown away.
        self._cursors.add(ref(cursor, self._cursors.discard))
        return cursor

    def value(self, statement: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> Any:
        row = self.sql(statement, parameters).fetchone()
        return row[0] if row else None

    def column(self, statement: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        return [row[0] for row in self.sql(statement, parameters)]

    def for_each(self, statement: str, rows: Iterable[Sequence[object]]) -> int:
        return self._driver.executemany(statement, rows).rowcount

    def insert(self, table: str, columns: str, rows: Iterable[Sequence[object]]) -> int:
        """Many rows to a statement: each statement pays for its own undo journal and for the table's sequence."""
        count = 0
        for batch in in_batches(rows, _ROWS_PER_INSERT):
            marks = ",".join([f"({','.join('?' * len(batch[0]))})"] * len(batch))
            self.sql(f"INSERT INTO {table} ({columns}) VALUES {marks}", list(chain.from_iterable(batch)))
            count += len(batch)
        return count

    def spare_memory(self) -> None:
        """From now on SQLite keeps few unchanged pages, and sorts in short runs, which is also twice as quick."""
        self.sql(f"PRAGMA cache_size=-{_SMALL_CACHE_KILOBYTES}")

    def commit(self) -> None:
        self.close()
        self._driver.commit()

    def close(self) -> None:
        """A half-read cursor, held by a traceback for instance, would keep the file locked past its connection."""
        while self._cursors:
            if cursor := self._cursors.pop()():
                cursor.close()
