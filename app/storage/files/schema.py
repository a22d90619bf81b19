"""Building the schema, and upgrading an older ledger's."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import Connection

from app.domain.errors import LedgerUnavailable
from app.domain.files import shipped
from app.storage.files.backups import back_up_automatically
from app.storage.files.connection import OTHER_FILE, RESTORE, DamagedLedger, connect, connected

if TYPE_CHECKING:
    from alembic.config import Config

CURRENT_FORMAT = "0003"
"""`CURRENT_FORMAT` is the newest migration. Knowing it saves every command from importing Alembic."""
APPLICATION_ID = 0x436C4C67
MIGRATIONS = shipped("migrations")


def bring_up_to_date(path: Path, name: str | None = None) -> None:
    """`name` is what messages call a scratch copy, which needs no backup."""
    stored = stored_format(path)
    if stored == CURRENT_FORMAT:
        return
    if stored not in known_formats():
        raise LedgerUnavailable(
            "{path} was written by a newer clubledger (format {stored}; this one reads up to {current_format}). "
            "Upgrade clubledger. The file was not touched.",
            code="ledger-too-new",
            path=name or path,
            stored=stored,
            current_format=CURRENT_FORMAT,
        )
    migrate(path, CURRENT_FORMAT, back_up=name is None)


def is_ledger(path: Path) -> bool:
    with closing(connect(path)) as connection:
        return _is_ledger(connection)


def club_name_in(path: Path) -> str | None:
    """The file may be of any format, and is not upgraded. One that cannot be read has no name."""
    with suppress(sqlite3.Error, OSError, LedgerUnavailable), closing(connect(path)) as connection:
        return next((str(name) for (name,) in connection.execute("SELECT name FROM club")), None)
    return None


def stored_format(path: Path) -> str:
    with closing(connect(path)) as connection:
        if not _is_ledger(connection):
            raise LedgerUnavailable(
                "{path} is not a clubledger ledger, and was not touched. Name another file with {db}, "
                "or bring back a backup with {restore}.",
                code="not-a-ledger",
                path=path,
                db=OTHER_FILE,
                restore=RESTORE,
            )
        return str(connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0])


def known_formats() -> set[str]:
    from alembic.script import ScriptDirectory

    return {script.revision for script in ScriptDirectory.from_config(_alembic_config()).walk_revisions()}


def migrate(path: Path, target: str, *, back_up: bool = False) -> None:
    """A migration goes all of the way or not at all. An empty file gets the whole schema."""
    from alembic import command

    # Rebuilding a table needs the foreign keys off.
    with connected(path, write=True, foreign_keys=False) as connection, connection.begin():
        # A read-only ledger fails at this write, before a needless backup of it pushes an older one out.
        if back_up:
            connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
        # Of several commands that found the older format at once, only the first still has to upgrade it.
        if back_up and connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() != target:
            back_up_automatically(path, "upgrade")
        config = _alembic_config()
        config.attributes["connection"] = connection
        with _keeping_last_ids(connection):
            command.upgrade(config, target)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise DamagedLedger(
                "{path} has rows that refer to missing ones, so it was not upgraded. "
                "Bring back a backup with {restore}.",
                code="dangling-references",
                path=path,
                restore=RESTORE,
            )


@contextmanager
def _keeping_last_ids(connection: Connection) -> Iterator[None]:
    """A rebuilt table forgets the ids of its deleted rows, which the log, imports and merges still name."""
    run = connection.exec_driver_sql
    has_tables = run("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").first()
    last_ids = run("SELECT name, seq FROM sqlite_sequence").all() if has_tables else []
    yield
    for table, last in last_ids:
        run("DELETE FROM sqlite_sequence WHERE name = ? AND seq < ?", (table, last))
        run(
            "INSERT INTO sqlite_sequence SELECT name, ? FROM sqlite_master "
            "WHERE name = ? AND name NOT IN (SELECT name FROM sqlite_sequence)",
            (last, table),
        )


def _is_ledger(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID)


def _alembic_config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
