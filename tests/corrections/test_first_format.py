"""Erasing and unmerging what the first format stored."""

import json
import shutil
from pathlib import Path

import pytest

from tests.storage.helpers import sql


@pytest.fixture
def old(club):
    """Adda (id:6) was merged into Ada (id:1), with game 4 and a rapid rating of 1550."""
    shutil.copy(Path(__file__).parents[1] / "formats" / "0001" / "club.db", club.db)
    return club


def test_a_name_without_its_space_gains_one(old):
    sql(old.db, "UPDATE players SET name = 'Goh,Daphne', key = 'daphne goh' WHERE id = 4")
    assert "Goh, Daphne" in [player["name"] for player in old.json("player", "list")]
    assert "Goh, Daphne" in old.run("player", "show", "Goh,Daphne")
    old.run("verify")


def test_its_merge_is_taken_back(old):
    old.run("player", "unmerge", "Adda", "--reason", "two people", "--yes")
    assert ("2026-04-02", "Adda", "Clara", "1/2-1/2") in old.games()
    assert old.numbers("--list", "rapid") == {"Adda": 1550}
    old.run("verify")


@pytest.mark.parametrize(("was_handed_over", "entrants"), [(True, [(6, 3)]), (False, [(1, 3), (6, 3)])])
def test_its_merge_gives_back_entrants_and_former_versions(old, was_handed_over, entrants):
    [(moved,)] = sql(old.db, "SELECT moved FROM merges")
    moved = json.loads(moved) | {"entrants": [[1, 3, was_handed_over]], "white_id": [1]}
    sql(old.db, f"UPDATE merges SET moved = '{json.dumps(moved)}'")
    sql(old.db, "INSERT INTO entrants VALUES (1, 1, 3)")
    old.run("player", "unmerge", "Adda", "--reason", "two people", "--yes")
    assert sql(old.db, "SELECT player_id, start_number FROM entrants ORDER BY 1") == entrants
    assert sql(old.db, "SELECT white_id FROM game_versions WHERE id = 1") == [(6,)]


def test_erasing_cleans_entries_stored_as_words_and_as_deeds(old):
    old.run("player", "edit", "id:4", "--name", "Dévlin Łapa", "--born", 1987)
    old.run("game", "unvoid", 5, "--reason", "Łapa did play", "--yes")
    old.run("player", "erase", "id:4", "--yes")
    log = {entry["id"]: entry for entry in old.json("log")}
    assert log[6]["summary"] == "Game 5 is void: [erased] 1-0 Clara, 2026-04-09, classical."
    assert log[12]["summary"] == log[17]["summary"] == "Details changed, and erased since."
    assert log[18]["reason"] == "[erased] did play"
    assert not any(trace.encode() in old.db.read_bytes() for trace in ("Łapa", "Dév", ":1987"))
