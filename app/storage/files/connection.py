"""Connections to a ledger file, and SQLite's failures in the organiser's terms."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection, ExceptionContext, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from app.domain.errors import LedgerUnavailable, Refusal
from app.domain.messages import Message
from app.domain.remedies import Action, Blank, Do, Field, Fill

BUSY_SECONDS = 30.0
OLDEST_SQLITE = (3, 32)
"""Earlier ones bind at most 999 values to a statement, and an insert of many rows binds thousands."""

RESTORE = Do(Action.RESTORE, Blank.FILE)
OTHER_FILE = Fill(Field.DB, Blank.FILE)

_UNWRITTEN = (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM, sqlite3.SQLITE_CANTOPEN)
"""The last is how a journal that cannot be made shows on some systems."""
_DAMAGED = (
    "ledger-damaged",
    "{path} is damaged. Bring back a backup with {restore}, which keeps a copy of this file. "
    "The automatic backups are in {path}.backups.",
)
_ALTERED = (
    "ledger-altered",
    "{path} is not as clubledger expects it ({cause}). If {verify} fails too, bring back a backup with {restore}.",
)
_FAILURES = {
    sqlite3.SQLITE_BUSY: (
        "ledger-locked",
        "{path} is locked by another program. Let that finish or close it, then try again.",
    ),
    sqlite3.SQLITE_READONLY: (
        "ledger-read-only",
        "{path} is read-only. Allow writing to the file and to its folder, then try again.",
    ),
    sqlite3.SQLITE_PERM: (
        "ledger-not-writable",
        "{path} cannot be opened for writing. Check the permissions of the file and of its folder.",
    ),
    sqlite3.SQLITE_CANTOPEN: (
        "ledger-cannot-be-opened",
        "{path} cannot be opened. Check the permissions of the file and of its folder.",
    ),
    sqlite3.SQLITE_FULL: ("disk-full", "The disk that holds {path} is full. Free some room, then try again."),
    sqlite3.SQLITE_IOERR: (
        "disk-failed",
        "The disk that holds {path} failed to read or write. Check it, and that it is not full.",
    ),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: (
        "not-a-ledger",
        "{path} is not a clubledger ledger, or its start is damaged. Name another file with {db}, "
        "or bring back a backup with {restore}.",
    ),
}


class DamagedLedger(LedgerUnavailable):
    """SQLite cannot make sense of the file."""


class ReadOnlyLedger(LedgerUnavailable):
    """The file or its folder may be read, but not written."""


@contextmanager
def explaining_failures(name: Path | str) -> Iterator[None]:
    """`name` is what the message calls the file."""
    try:
        yield
    # Where SQLite's complaint quotes a garbled schema, the driver fails to decode it.
    except (sqlite3.Error, UnicodeDecodeError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        # Garbled pages also show as missing tables, text that is not UTF-8 and broken constraints.
        is_damage = code not in _FAILURES or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
        kind = DamagedLedger if is_damage else ReadOnlyLedger if code in _UNWRITTEN else LedgerUnavailable
        raise kind(_failure(_FAILURES.get(code, _ALTERED), name, error)) from error


def require_whole_pages(connection: sqlite3.Connection, name: Path | str) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise DamagedLedger(_failure(_DAMAGED, name))


def _failure(failure: tuple[str, str], name: Path | str, cause: object = None) -> Message:
    code, sentence = failure
    remedies = {"restore": RESTORE, "verify": Do(Action.VERIFY), "db": Fill(Field.DB)}
    return Message(sentence + " Nothing was changed.", code=code, path=name, cause=cause, **remedies)


def uri_of(path: PurePath) -> str:
    """The path's separators are escaped: SQLite refuses a URI with a host, which a share or a long path on Windows
    gives.
    """
    return f"file:{quote(bytes(path), safe='')}?mode=rw"


def connect(path: Path) -> sqlite3.Connection:
    """`connect` never creates the file, and leaves BEGIN to the caller: the driver's own transactions lose updates."""
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        needed = ".".join(map(str, OLDEST_SQLITE))
        raise Refusal(
            "This Python has SQLite {sqlite_version}, and clubledger needs {needed} or later. Install it with a "
            "newer Python. The ledger was not touched.",
            code="sqlite-too-old",
            sqlite_version=sqlite3.sqlite_version,
            needed=needed,
        )
    connection = sqlite3.connect(uri_of(path.absolute()), uri=True, isolation_level=None, timeout=BUSY_SECONDS)
    try:
        # Changes stay in memory until the commit, so that readers and the backup still see the file as it was.
        # A commit is the deletion of the journal, and only EXTRA flushes that.
        for setting in ("foreign_keys=ON", "synchronous=EXTRA", "cache_spill=OFF", "cache_size=-65536"):
            connection.execute(f"PRAGMA {setting}")
        # Without this, macOS leaves a commit in the drive's cache.
        connection.execute("PRAGMA fullfsync=ON")
    except BaseException:
        connection.close()
        raise
    return connection


_opening = ContextVar[Path]("opening")
_ENGINE = create_engine(
    "sqlite://", creator=lambda: connect(_opening.get()), poolclass=NullPool, pool_reset_on_return=None
)
"""One engine serves every file, so that a statement is compiled only once."""


@event.listens_for(_ENGINE, "begin")
def _begin(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.get_execution_options().get("write") else "BEGIN")


@event.listens_for(_ENGINE, "handle_error")
def _keep_open(failure: ExceptionContext) -> None:
    """After Ctrl-C, SQLAlchemy would drop the connection while half-read cursors still lock the file."""
    failure.is_disconnect = False


@contextmanager
def connected(path: Path, *, write: bool, foreign_keys: bool = True) -> Iterator[Connection]:
    """A writer takes the lock as it begins. Failures are the driver's own, like those of every other connection."""
    _opening.set(path)
    try:
        with _ENGINE.connect() as connection:
            if not foreign_keys:
                # The setting cannot change inside a transaction.
                connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
            yield connection.execution_options(write=write)
    except DBAPIError as error:
        raise error.orig or error from None
