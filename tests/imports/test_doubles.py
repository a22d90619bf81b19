"""Ledgers that the first format has doubled, and `game duplicates`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.club import Club
from tests.imports.test_edited_sheet import DATED, UNDATED, asked, on, send
from tests.web.visitor import Visitor

LADDER = UNDATED + "Ann,Bo,0-1\nCy,Di,1-0\nEd,Fay,1-0\nAnn,Cy,1-0\n"
LEAGUE = DATED + on("02-05", "Mo,Ned,1-0 Oda,Pia,0-1") + on("02-12", "Mo,Oda,1/2-1/2")


@pytest.fixture
def doubled(tmp_path):
    """Invented. Each of three sheets was imported twice by release 0.1.

    ladder.csv has no dates: games 1 to 3, and after one result was fixed, 4 to 7. In cup.csv a night's date was fixed:
    games 8 and 9, then 10 to 12. league.csv only grew, but its game 13 was moved to January by hand in between.
    """
    club = Club(tmp_path, rules=None)
    club.run("restore", Path(__file__).with_name("doubled-by-format-0001.json"))
    return club


def pairs(club):
    return [(each["id"], each["kept_id"]) for each in club.json("game", "duplicates")]


def test_the_corrected_game_stays_or_else_the_one_with_the_nights_own_date(doubled):
    assert pairs(doubled) == [(1, 4), (5, 2), (6, 3), (8, 10), (9, 11)]
    assert "5 games may be stored twice" in doubled.run("status")
    doubled.run("game", "duplicates", "--void-all", "--yes")
    assert (len(doubled.games()), pairs(doubled), doubled.json("status")["likely_doubles"]) == (10, [], 0)


def test_a_row_follows_the_game_that_was_kept_for_it(doubled):
    doubled.run("game", "duplicates", "--void-all", "--yes")
    send(doubled, LADDER.replace("Di,1-0", "Di,0-1"), "--date", "2026-03-19", "--replace", name="ladder.csv")
    assert (doubled.games("--player", "Di"), len(doubled.games())) == ([("2026-03-05", "Cy", "Di", "0-1")], 10)


def test_either_of_a_pair_can_be_voided_or_both_be_kept(doubled):
    assert "one game" in doubled.refused("game", "duplicates", "--void", 8, "--void", 10, "--yes")
    assert "not among" in doubled.refused("game", "duplicates", "--void", 7, "--yes")
    doubled.run("game", "duplicates", "--void", 10, "--void", 9, "--keep", 1, "--yes")
    assert pairs(doubled) == [(5, 2), (6, 3)]


def test_a_sheet_of_the_first_format_can_be_edited_and_keeps_its_corrections(doubled):
    edited = LEAGUE.replace("Pia,0-1", "Pia,1-0") + on("02-19", "Pia,Ned,1-0")
    assert "game 14" in asked(doubled, edited, name="league 2.csv")
    send(doubled, edited, "--replace", name="league 2.csv")
    assert doubled.games("--player", "Ned") == [("2026-01-08", "Mo", "Ned", "1-0"), ("2026-02-19", "Pia", "Ned", "1-0")]
    assert len(doubled.games()) == 16


def test_a_sheet_of_the_first_format_may_have_grown_at_the_top(club):
    oldest = "".join(f"White {number},Black {number},1-0\n" for number in range(10))
    send(club, UNDATED + oldest, "--date", "2026-03-05")
    send(club, UNDATED + "Ann,Bo,1-0\nCy,Di,0-1\n" + oldest, "--date", "2026-03-12")
    with closing(sqlite3.connect(club.db)) as ledger, ledger:
        as_upgraded = "fingerprint = NULL, content = json_set(content, '$.order', json('[[1, 12]]'))"
        ledger.execute(f"UPDATE sheet_versions SET {as_upgraded} WHERE import_id = 2")
    send(club, UNDATED + "Ed,Fay,1-0\nAnn,Bo,0-1\nCy,Di,0-1\n" + oldest, "--date", "2026-03-19", "--replace")
    assert (len(club.games()), club.games("--player", "Ann")) == (13, [("2026-03-12", "Ann", "Bo", "0-1")])


def test_on_the_desk(doubled):
    desk = Visitor(doubled)
    assert "/games/duplicates" in desk.get("/").links
    desk.get("/games/duplicates").press("Go ahead", pair_1="keep", pair_8="10", void_all="1").press("Confirm")
    assert [game["id"] for game in doubled.json("game", "list", "--all") if game["voided"]] == [9, 10, 5, 6]


def test_twice_in_a_round_but_not_a_blitz_match(club):
    match = ["2026-03-05", "Cy", "Di", "1-0", "blitz"]
    club.add_games(match, *[["2026-03-05", "Ann", "Bo", "1-0", "classical", "Cup", 1]] * 2)
    club.add_games(match, *[["2026-03-05", "Ann", "Bo", "1-0", "classical", "Cup", 1]] * 2, match)
    assert pairs(club) == [(3, 2)]


def test_a_merge_points_to_the_doubles_that_it_reveals(club):
    for name in ("Smith", "Smyth"):
        club.run("game", "add", name, "Bo", "1-0", "--date", "2026-03-05", "--new")
    assert "game duplicates" in club.run("player", "merge", "Smyth", "Smith", "--yes")
    assert pairs(club) == [(2, 1)]
