"""A ledger and a dump of every format that was released must open, with the numbers that they had."""

import shutil
from pathlib import Path

import pytest

from app.storage.files import schema
from tests.club import Club
from tests.formats.build import EVENING, SHEET, TEAMS
from tests.storage.helpers import contents, later_release, sql

FOLDERS = sorted(Path(__file__).parent.glob("[0-9]*"))
each_format = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)

# Month and revision, then Ada, Bruno and Clara. The games are in build.py.
KNOWN = {
    ("2026-03", 1): (1615, 1785, 1700),  # 20 × 0.76
    ("2026-03", 2): (1595, 1805, 1700),  # she lost after all: 20 × 0.24
    ("2026-04", 2): (1595, 1805, 1700),  # her draw went to an unrated duplicate
    ("2026-04", 3): (1598, 1805, 1697),  # merged: 20 × 0.14
    ("2026-05", 1): (1613, 1790, 1697),  # the open rules' curve, at a gap of 207: 20 × 0.767
}


def opened(folder, source, place):
    club = Club(place, rules=None)
    if source.endswith(".db"):
        shutil.copyfile(folder / source, club.db)
    else:
        club.run("restore", folder / source)
    club.run("verify")
    return club


def test_every_format_has_its_folder():
    assert {folder.name for folder in FOLDERS} == schema.known_formats()


@each_format
@pytest.mark.parametrize("source", ["club.db", "dump.json"])
def test_it_opens_with_its_numbers_and_carries_on(folder, source, tmp_path):
    club = opened(folder, source, tmp_path)
    for (month, revision), expected in KNOWN.items():
        numbers = club.numbers("--period", month, "--revision", revision)
        assert (numbers["Ada"], numbers["Bruno"], numbers["Clara"]) == expected
    assert (numbers["Erased player 5"], numbers["Dév Łapa"]) == (1630, 1785)  # a junior: 40 × 0.76
    assert {row["reason"] for row in club.json("errata")} == {"misread scoresheet", "typing slip"}

    club.add_games(["2026-03-05", "Zoë Quill", "Dev", "1-0"])
    assert (len(club.games()), len(club.json("player", "list"))) == (6, 5)
    club.run("period", "close", "2026-06")
    assert club.numbers()["Clara"] == 1699  # a draw at a gap of 88: 20 × 0.124
    club.run("player", "unmerge", "Adda", "--yes")
    assert club.numbers("--period", "2026-04")["Ada"] == 1595
    assert club.numbers("rapid") == {"Adda": 1550}
    club.run("import", "undo", 3, "--yes")
    club.run("verify")


@pytest.mark.parametrize("folder", FOLDERS[1:], ids=lambda folder: folder.name)
@pytest.mark.parametrize("source", EVENING)
def test_an_evening_opens_whole_and_carries_on(folder, source, tmp_path):
    club = opened(folder, source, tmp_path)
    ada = club.ratings("--period", "2026-03", "--members")["Ada Marsh"]
    assert (ada["rating"], ada["figure"]) == (None, 1395)  # 20 × 0.5 under 1405
    assert "Elsa Roth" in club.ratings("--period", "2026-03", "--members")
    assert [each["official"] for each in club.json("player", "show", "Ada Marsh")["official"]] == [1448]
    finn = club.json("player", "show", "Finn Young")
    assert (finn["estimate"], finn["national_id"]) == (900, "A123")
    assert [(each["board"], each["postponed"]) for each in club.json("round", "outstanding")] == [(2, True)]
    assert sql(club.db, "SELECT white_says, verdict FROM result_reports") == [("1-0", "waiting")]

    before = len(club.games())
    club.add_games(SHEET[0], ["2026-03-19", *SHEET[1][1:]], options=["--replace", "--yes"])
    assert len(club.games()) == before
    club.run("round", "result", "--event", "Winter Keizer", 2, "0-1", "--date", "2026-04-16")
    assert club.json("round", "outstanding") == []
    club.run("period", "close", "2026-04")
    club.run("verify")


@pytest.mark.parametrize("folder", FOLDERS[2:], ids=lambda folder: folder.name)
@pytest.mark.parametrize("source", TEAMS)
def test_teams_a_series_and_remembered_answers_open_whole(folder, source, tmp_path):
    club = opened(folder, source, tmp_path)
    assert club.numbers()["Ada Marsh"] == 1615  # 20 × 0.76
    teams = club.json("standings", "--event", "Coast League")["teams"]
    assert [(team["name"], team["match_points"], team["board_points"]) for team in teams] == [
        ("Harbour", 2, 1.5),
        ("Nordvik", 1, 1.5),
        ("Cliff", 1, 1),
    ]
    series = club.json("standings", "--event", "Prix")["players"]
    assert [(row["name"], row["score"]) for row in series] == [("Clara Diaz", 1), ("Dev Rao", 0)]
    assert [each["word"] for each in club.json("import", "meanings")] == ["walloped"]
    assert "Old Champion" in club.run("honours", "list")
    assert "Nederlands" in club.run("club", "language")

    # The first seed would meet the third, but they are kept apart.
    club.run("round", "pair", "--event", "Spring Open", "--date", "2026-04-02")
    boards = club.json("round", "show", "--event", "Spring Open")["boards"]
    assert {boards[0]["white"], boards[0]["black"]} == {"Bruno Ek", "Dev Rao"}


@each_format
def test_the_dump_and_the_ledger_are_the_same_after_a_later_migration_too(folder, tmp_path):
    with later_release(tmp_path):
        from_file, from_dump = (opened(folder, source, tmp_path / source) for source in ("club.db", "dump.json"))
    assert contents(from_dump.db) == contents(from_file.db)
