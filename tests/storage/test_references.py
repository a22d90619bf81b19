"""A new table cannot be forgotten: a row is planted behind every foreign key, and the real steps are run over it."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import CheckConstraint

from app.storage.models import Base
from app.storage.references import BY_THE_STEP, CLEAR, DELETE, HAND_OVER, IN_USE, KEEP, TO_EVENTS, TO_PLAYERS
from tests.club import Club

ADA, BRUNO, CLARA, DEV, NEWCOMER = 1, 2, 3, 4, 5
LEAGUE, CUP, BROUGHT = 1, 2, 3
UNDO = "import", "undo", 3, "--yes"

MADE_BY_COMMANDS = {
    ("games", "white_id"): [("game", "add", "id:5", "Dev", "1-0", "--date", "2026-04-03")],
    ("games", "black_id"): [("game", "add", "Dev", "id:5", "1-0", "--date", "2026-04-03")],
    ("games", "event_id"): [("game", "add", "Dev", "Ada", "1-0", "--date", "2026-04-03", "--event", "Brought")],
    ("starting_ratings", "player_id"): [("player", "rate", "id:5", 1500, "--reason", "known")],
    ("players", "merged_into"): [("player", "merge", "Clara", "id:5", "--yes")],
    ("merges", "duplicate_id"): [("player", "merge", "Clara", "id:5", "--yes")],
    ("log_players", "player_id"): [("player", "edit", "id:5", "--left")],
    ("entries", "player_id"): [("period", "close", "2026-04")],
}
"""Rows that are sealed, or that only a step can make whole. Any other is made up from its model."""

SAMPLE_CELLS = {
    "game_versions": {"date": "2026-03-05", "result": "1-0", "black_id": DEV},
    "matches": {"home_id": 1, "away_id": 2, "removed": False},
}
"""Where a made-up value would not do."""


def keys_to(target):
    return {
        (table.name, key.parent.name)
        for table in Base.metadata.tables.values()
        for key in table.foreign_keys
        if key.column.table.name == target
    }


def each_of(references):
    return pytest.mark.parametrize("reference", references, ids=lambda each: f"{each.table}.{each.column}")


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("references"))
    club.add_players(Ada=1600, Bruno=1800, Clara=0, Dev=1700)
    club.add_games(["2026-03-05", "Ada", "Dev", "1-0", "", "League"])
    club.run("event", "add", "Cup")
    club.run("period", "close", "2026-03")
    club.add_games(["2026-04-02", "Newcomer", "Ada", "1-0", "", "Brought"])
    return club.db.read_bytes()


@pytest.fixture
def club(club, prepared):
    """Import 3 brought player 5 and event 3."""
    club.db.write_bytes(prepared)
    return club


def plant(club, reference, target):
    if commands := MADE_BY_COMMANDS.get((reference.table, reference.column)):
        for command in commands:
            club.run(*command)
        return
    cells = {reference.column: target}
    if reference.table == "card_lines":
        # Each has a match of its own, since two who are on one card are not merged.
        cells["match_id"] = 2 * target + (reference.column == "away_id")
    with closing(sqlite3.connect(club.db)) as connection, connection:
        insert_made_up(connection, Base.metadata.tables[reference.table], cells)


def insert_made_up(connection, table, cells):
    cells = SAMPLE_CELLS.get(table.name, {}) | cells
    others = {"players": iter([DEV, ADA]), "events": iter([LEAGUE])}
    for key in table.foreign_keys:
        if key.column.table.name in others and key.parent.name not in cells and not key.parent.nullable:
            cells[key.parent.name] = next(others[key.column.table.name])
    for constraint in table.foreign_key_constraints:
        if constraint.referred_table.name not in others and not any(each.nullable for each in constraint.columns):
            cells |= parent_cells(connection, constraint, cells)
    for column in table.columns:
        if column.name not in cells and not column.nullable and column is not table.autoincrement_column:
            cells[column.name] = made_up(table, column)
    marks = ", ".join("?" * len(cells))
    connection.execute(f"INSERT OR REPLACE INTO {table.name} ({', '.join(cells)}) VALUES ({marks})", [*cells.values()])


def parent_cells(connection, constraint, cells):
    parent, columns = constraint.referred_table, {key.parent.name: key.column.name for key in constraint.elements}
    known = {columns[name]: cells[name] for name in columns if name in cells}
    query = f"SELECT {', '.join(columns.values())} FROM {parent.name} WHERE 1{''.join(f' AND {c} = ?' for c in known)}"
    if not connection.execute(query, [*known.values()]).fetchone():
        insert_made_up(connection, parent, known)
    return dict(zip(columns, connection.execute(query, [*known.values()]).fetchone(), strict=True))


def made_up(table, column):
    checks = " ".join(str(each.sqltext) for each in table.constraints if isinstance(each, CheckConstraint))
    if allowed := re.search(rf"\b{column.name} IN \('([^']*)'", checks):
        return allowed[1]
    if str(column.type) == "JSON":
        return "{}"
    return "2026-04-02" if str(column.type) == "TEXT" else 1


def rows(club, reference, target):
    with closing(sqlite3.connect(club.db)) as connection:
        assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
        query = f"SELECT * FROM {reference.table} WHERE {reference.column} IS ?"
        return sorted(connection.execute(query, [target]), key=repr)


def count(club, reference, target):
    return len(rows(club, reference, target))


def assert_let_go(club, reference, target, fate, command):
    named, unnamed = count(club, reference, target), count(club, reference, None)
    assert named
    club.run(*command)
    if fate is KEEP:
        assert count(club, reference, target) > 0
    else:
        assert fate in (DELETE, CLEAR)
        assert count(club, reference, target) == 0
        assert count(club, reference, None) == unnamed + (named if fate is CLEAR else 0)


def test_every_key_to_a_player_or_an_event_is_declared_once():
    assert sorted((each.table, each.column) for each in TO_PLAYERS) == sorted(keys_to("players"))
    assert sorted((each.table, each.column) for each in TO_EVENTS) == sorted(keys_to("events"))


def test_only_the_known_tables_are_left_to_the_steps_own_code():
    by_hand = {each.table for each in (*TO_PLAYERS, *TO_EVENTS) if each.merge is BY_THE_STEP}
    assert by_hand <= {table for table, _ in MADE_BY_COMMANDS}


def test_what_is_kept_through_a_merge_is_only_history_and_who_is_who():
    kept = {each.table for each in TO_PLAYERS if each.merge is KEEP}
    assert kept == {"players", "aliases", "former_memberships", "merges", "log_players", "entries"}


@each_of([each for each in TO_PLAYERS if each.merge is not KEEP])
@pytest.mark.parametrize("kept_has_one_too", [False, True])
def test_a_merge_hands_the_row_over_and_an_unmerge_hands_it_back(club, reference, kept_has_one_too):
    assert reference.merge in (HAND_OVER, BY_THE_STEP)
    plant(club, reference, NEWCOMER)
    if kept_has_one_too and reference.merge is HAND_OVER:
        plant(club, reference, CLARA)
    before = rows(club, reference, NEWCOMER), rows(club, reference, CLARA)
    assert before[0]

    club.run("player", "merge", "id:5", "Clara", "--yes")
    assert count(club, reference, NEWCOMER) == 0
    assert count(club, reference, CLARA) >= len(before[0])
    club.run("player", "unmerge", "id:5", "--yes")
    assert (rows(club, reference, NEWCOMER), rows(club, reference, CLARA)) == before


@each_of([each for each in TO_PLAYERS if each.table != "merges"])
def test_erasing_does_what_is_declared(club, reference):
    plant(club, reference, NEWCOMER)
    assert_let_go(club, reference, NEWCOMER, reference.erase, ("player", "erase", "id:5", "--yes"))


@each_of(TO_PLAYERS)
def test_undoing_the_import_of_a_player_does_what_is_declared(club, reference):
    plant(club, reference, NEWCOMER)
    if reference.undo is IN_USE:
        club.run(*UNDO)
    else:
        assert_let_go(club, reference, NEWCOMER, reference.undo, (*UNDO, "--reason", "wrong file"))
    assert (NEWCOMER in [each["id"] for each in club.json("player", "list")]) == (reference.undo is IN_USE)


@each_of(TO_EVENTS)
def test_merging_events_does_what_is_declared(club, reference):
    plant(club, reference, BROUGHT)
    if reference.column == "series_id":
        club.run("event", "edit", "Cup", "--system", "series")
    if reference.table == "matches":
        club.run("event", "edit", "Cup", "--system", "league")
    merge = "event", "merge", "Brought", "Cup", "--yes"
    if reference.merge in (HAND_OVER, BY_THE_STEP):
        named = count(club, reference, BROUGHT)
        club.run(*merge)
        assert count(club, reference, BROUGHT) == 0 and count(club, reference, CUP) >= named > 0
    else:
        assert_let_go(club, reference, BROUGHT, reference.merge, merge)


@each_of(TO_EVENTS)
def test_undoing_the_import_of_an_event_does_what_is_declared(club, reference):
    plant(club, reference, BROUGHT)
    # A round that was paired since is the organiser's own work. It goes only if she removes the event.
    stays = reference.removal is IN_USE or reference.table == "boards"
    if stays:
        club.run(*UNDO)
    else:
        assert_let_go(club, reference, BROUGHT, reference.removal, UNDO)
    assert ("Brought" in club.run("event", "list")) == stays
    if reference.removal is IN_USE:
        assert "Brought" in club.refused("event", "remove", "Brought", "--yes")


@each_of([each for each in TO_EVENTS if each.removal is not IN_USE])
def test_removing_an_event_does_what_is_declared(club, reference):
    plant(club, reference, CUP)
    assert_let_go(club, reference, CUP, reference.removal, ("event", "remove", "Cup", "--yes"))


def test_a_dump_holds_every_such_row_and_restores_it(club, tmp_path):
    planted = [(each, NEWCOMER) for each in TO_PLAYERS if each.table != "merges"] + [
        (each, BROUGHT) for each in TO_EVENTS
    ]
    for reference, target in sorted(planted, key=lambda pair: pair[0].table == "entries"):
        plant(club, reference, target)
    club.run("dump", "all.json")
    dumped = json.loads((club.folder / "all.json").read_text(encoding="utf-8"))["tables"]
    copy = Club(tmp_path / "copy", rules=None)
    copy.run("restore", club.folder / "all.json", "--yes")
    assert dumped["merges"]["rows"]
    for reference, target in planted:
        assert set(rows(copy, reference, target)) >= set(rows(club, reference, target)) != set(), reference
