"""Reaching into a ledger file as any SQLite tool could, and playing a later release."""

import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from unittest.mock import patch

import pytest

from app.storage.files import schema

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork, file modes, size limits or named pipes")

LATER_FORMAT = "9999"
_LATER_MIGRATION = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = {later!r}, {current!r}


def upgrade():
    with op.batch_alter_table("games", recreate="always", table_kwargs={{"sqlite_autoincrement": True}}) as games:
        games.add_column(sa.Column("board", sa.Integer()))
    op.execute("UPDATE games SET board = 1")
    {last_statement}
"""


@contextmanager
def later_release(folder, last_statement="pass"):
    """One whose migration rebuilds the games table, which is the most that a real one could do."""
    migrations = shutil.copytree(schema.MIGRATIONS, folder / "migrations", dirs_exist_ok=True)
    script = _LATER_MIGRATION.format(later=LATER_FORMAT, current=schema.CURRENT_FORMAT, last_statement=last_statement)
    (migrations / "versions" / "later.py").write_text(script)
    with patch.multiple(schema, MIGRATIONS=migrations, CURRENT_FORMAT=LATER_FORMAT):
        yield


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def tamper(path, statement):
    """With the guards taken off first."""
    for (trigger,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        sql(path, f"DROP TRIGGER {trigger}")
    sql(path, statement)


def contents(path):
    """Every row of every table."""
    with closing(sqlite3.connect(path)) as connection:
        tables = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return {table: set(connection.execute(f"SELECT * FROM {table}")) for table in tables}


def backups_of(club, ending=".db"):
    return sorted((club.folder / "club.db.backups").glob(f"*{ending}"))
