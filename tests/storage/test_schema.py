"""The schema, and what opening does to a file that is older, newer or no ledger at all."""

import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import CheckConstraint, inspect

from app.storage.files import schema
from app.storage.files.connection import connected
from app.storage.models import Base
from tests.club import Club
from tests.storage.helpers import LATER_FORMAT, backups_of, contents, later_release, posix_only, sql

COMMANDS = [["ratings"], ["player", "add", "Dmitri"], ["verify"], ["backup"], ["dump", "all.json"]]


def test_the_models_and_the_migrations_agree(club):
    with connected(club.db, write=False) as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
        # Alembic compares none of these.
        for name, table in Base.metadata.tables.items():
            checks = {(each.name, str(each.sqltext)) for each in table.constraints if isinstance(each, CheckConstraint)}
            assert {
                (each["name"], each["sqltext"]) for each in inspect(connection).get_check_constraints(name)
            } == checks
            assert (
                inspect(connection).get_pk_constraint(name)["constrained_columns"] == table.primary_key.columns.keys()
            )
            [(text,)] = sql(club.db, f"SELECT sql FROM sqlite_master WHERE name = '{name}'")
            options = table.dialect_options["sqlite"]
            assert ("AUTOINCREMENT" in text) == options["autoincrement"]
            assert ("WITHOUT ROWID" not in text) == options["with_rowid"]


def test_the_pinned_format_is_the_newest_migration(club):
    assert schema.CURRENT_FORMAT == max(schema.known_formats()) == schema.stored_format(club.db)


def test_an_older_ledger_is_backed_up_and_upgraded_on_opening(march):
    before = contents(march.db)
    with later_release(march.folder):
        assert march.numbers() == {"Ada": 1615, "Bruno": 1785, "Clara": 1700}
        march.run("verify")
    assert schema.stored_format(march.db) == LATER_FORMAT
    assert sql(march.db, "SELECT id, board FROM games") == [(1, 1)]
    [backup] = backups_of(march, "-before-upgrade.db")
    assert contents(backup) == before


@pytest.mark.parametrize("undone", [[3], [3, 2]], ids=["some games", "all games"])
def test_an_upgrade_hands_out_no_id_twice(march, undone):
    march.add_games(["2026-04-02", "Ada", "Clara", "1-0"])
    for record in undone:
        march.run("import", "undo", record, "--yes")
    with later_release(march.folder):
        assert "Game 3:" in march.run("game", "add", "Ada", "Clara", "0-1", "--date", "2026-04-09")


def test_a_second_command_that_found_the_older_format_makes_no_second_backup(march):
    with later_release(march.folder):
        for _ in range(2):
            schema.migrate(march.db, LATER_FORMAT, back_up=True)
    assert len(backups_of(march, "-before-upgrade.db")) == 1


@pytest.mark.parametrize("slip", ['op.execute("DELETE FROM players")', 'op.execute("DROP TABLE no_such_table")'])
def test_an_upgrade_that_fails_leaves_the_ledger_as_it_was(march, slip):
    with later_release(march.folder, slip):
        assert "restore" in march.refused("ratings")


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: words[0])
class TestRefusedAndUntouched:
    def test_a_newer_ledger(self, club, words):
        sql(club.db, f"UPDATE alembic_version SET version_num = '{LATER_FORMAT}'")
        assert "newer clubledger" in club.refused(*words)
        assert list(club.folder.iterdir()) == [club.db]

    def test_a_missing_file(self, tmp_path, words):
        assert "clubledger init" in Club(tmp_path, rules=None).refused(*words)
        assert list(tmp_path.iterdir()) == []

    @pytest.mark.parametrize("content", [b"", b"date,white,black,result\n" * 50], ids=["empty", "text"])
    def test_another_kind_of_file(self, club, words, content):
        club.db.write_bytes(content)
        assert "not a clubledger ledger" in club.refused(*words)

    def test_another_programs_database(self, tmp_path, words):
        club = Club(tmp_path, rules=None)
        sql(club.db, "CREATE TABLE alembic_version AS SELECT '0001' AS version_num")
        assert "not a clubledger ledger" in club.refused(*words)


@pytest.mark.parametrize("name", [pytest.param("club #1?.db", marks=posix_only), "club #1.db", "100% Łódź.db"])
def test_any_file_name_will_do(march, name):
    march.db = march.db.rename(march.folder / name)
    march.run("period", "close", "2026-04")
    assert len(list((march.folder / f"{name}.backups").iterdir())) == 1


@pytest.mark.parametrize("table", ["entries", "published_lists", "publications", "periods"])
@pytest.mark.parametrize(
    "statement", ["UPDATE {0} SET month = month + 1", "DELETE FROM {0}", "INSERT OR REPLACE INTO {0} SELECT * FROM {0}"]
)
def test_published_rows_resist_ordinary_sql(march, table, statement):
    with pytest.raises(sqlite3.IntegrityError, match="published rows cannot be changed"):
        sql(march.db, statement.format(table))


def test_no_row_can_be_slipped_into_a_sealed_list(march):
    with pytest.raises(sqlite3.IntegrityError, match="published rows cannot be changed"):
        sql(march.db, "INSERT INTO published_lists SELECT list_name, month, 2, publication_id FROM published_lists")
    with pytest.raises(sqlite3.IntegrityError, match="published rows cannot be changed"):
        sql(march.db, "UPDATE publications SET digest = NULL")
