"""Every column of a player is declared, and the declaration is true."""

import re

import pytest

from app.domain.player_fields import PERSONAL_COLUMNS, PLAYER_COLUMNS, PLAYER_FIELDS
from app.storage.imports import Effects
from app.storage.models import Player
from tests.storage.helpers import sql

WITH_RULES_OF_THEIR_OWN = {"name", "key", "membership"}
ABOUT_THE_RECORD = {"id", "erased", "merged_into", "retired", "came_with"}
TWO_VALUES = {
    "born": (1937, 1941),
    "fide_id": (987654321, 876543219),
    "national_id": ("QX77413Z", "ZK55102Q"),
    "estimate": (1234, 1345),
}
PERSONAL = [str(value) for key, each in PLAYER_FIELDS.items() if each.personal for value in TWO_VALUES[key]]


def options(which):
    return [word for key, each in PLAYER_FIELDS.items() for word in (f"--{each.field}", TWO_VALUES[key][which])]


def stored(club, player, columns):
    return tuple(sql(club.db, f"SELECT {', '.join(columns)} FROM players WHERE id = {player}")[0])


def personal_values_in(text):
    return [value for value in PERSONAL if re.search(rf"(?<![\w.]){value}(?!\w)", text)]


def every_cell(club):
    tables = [name for (name,) in sql(club.db, "SELECT name FROM sqlite_master WHERE type = 'table'")]
    return str([sql(club.db, f"SELECT * FROM {table}") for table in tables])


@pytest.fixture
def corrected(club):
    """Every field is corrected after a close. Ada was a junior by mistake, so her rating moves and there are errata."""
    club.run("player", "add", "Ada Marsh", *options(0), "--classical", 1500)
    club.run("player", "add", "Bruno Ek", "--classical", 1600)
    club.run("player", "edit", "Ada Marsh", "--born", 2014)
    club.add_games(["2026-03-05", "Ada Marsh", "Bruno Ek", "1-0"])
    club.run("period", "close", "2026-03")
    club.run("player", "edit", "Ada Marsh", *options(1), "--reason", "From her form.", "--yes")
    assert personal_values_in(every_cell(club)) == PERSONAL
    return club


def test_every_column_of_players_is_declared():
    assert set(Player.__table__.columns.keys()) == {*PLAYER_COLUMNS, *WITH_RULES_OF_THEIR_OWN, *ABOUT_THE_RECORD}


def test_an_import_can_note_each_field_that_it_fills_in():
    assert [each.key for each, _ in Effects().filled_in()] == [k for k, f in PLAYER_FIELDS.items() if f.from_a_file]


def test_nothing_personal_survives_erasure(corrected):
    corrected.run("player", "erase", "Ada Marsh", "--yes")
    assert set(stored(corrected, 1, PERSONAL_COLUMNS)) == {None}
    assert personal_values_in(every_cell(corrected)) == []


def test_nothing_personal_reaches_a_public_page(corrected):
    corrected.run("site", "site")
    files = [path for path in (corrected.folder / "site").rglob("*") if path.is_file() and path.suffix != ".pdf"]
    pages = {str(path): path.read_text("utf-8", "replace") for path in files}
    pages |= {command: corrected.run(command) for command in ("bulletin", "errata")}
    assert "birth year corrected" in pages["errata"]
    assert sum("Ada Marsh" in text for text in pages.values()) > 3
    assert {name: found for name, text in pages.items() if (found := personal_values_in(text))} == {}


def test_a_merge_fills_every_field_and_taking_it_back_clears_them(club):
    club.run("player", "add", "Ada Marsh")
    club.run("player", "add", "Ada Lee", *options(0))
    club.run("player", "merge", "Ada Lee", "Ada Marsh", "--yes")
    assert stored(club, 1, PLAYER_FIELDS) == tuple(TWO_VALUES[key][0] for key in PLAYER_FIELDS)
    club.run("player", "unmerge", "Ada Lee", "--yes")
    assert set(stored(club, 1, PLAYER_COLUMNS)) == {None}
