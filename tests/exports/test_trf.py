"""`export trf`."""

import pytest

from tests.club import Club
from tests.imports.reports import entrant, report

LONG = "Featherstonehaugh-Cholmondeley, Maximilian"
CUT_AT_A_SPACE = "Wolfeschlegelsteinhausenbergerd, Hubert"
HEADER = ["date", "white", "black", "result", "round", "rated", "bye"]
GAMES = [
    ["2026-03-05", "Müller, Jörg", "=1+1", "1-0", 1, "", ""],
    ["2026-03-05", "Ann Lee", "", "bye", 1, "", "pairing"],
    ["2026-03-12", "=1+1", "Ann Lee", "1/2-1/2", 2, "false", ""],
    ["2026-03-12", "Müller, Jörg", "", "bye", 2, "", "half"],
    ["2026-03-19", "Ann Lee", "Müller, Jörg", "0F-1F", 3, "", ""],
    ["2026-03-19", "=1+1", "", "bye", 3, "", "zero"],
]


def hold(club, rows, header=HEADER):
    club.run("import", "games", club.table("cup.csv", header, rows), "--event", "Cup", "--list", "rapid", "--separate")


def export(club, *options):
    return club.run("export", "trf", "--event", "Cup", "-o", "cup.trf", *options)


def lines(club):
    return (club.folder / "cup.trf").read_text("utf-8").splitlines()


@pytest.fixture
def cup(club):
    club.run("player", "add", "Ann Lee", "--rapid", 1850, "--born", 1990, "--fide-id", 401234)
    club.run("player", "add", "Müller, Jörg", "--rapid", 1700, "--classical", 2000)
    hold(club, GAMES)
    return club


def test_the_file(cup):
    assert export(cup) == "Wrote cup.trf.\n"
    assert lines(cup) == [
        *("012 Cup", "042 2026/03/05", "052 2026/03/19", "062 3", "072 2", "092 Individual: Swiss-System", "122 Rapid"),
        f"132{'':88}26/03/05  26/03/12  26/03/19",
        *("142 3", "152 W", "192 FIDE_DUTCH"),
        "202 BH/C1,BH,SB,DE,WIN",
        f"001    1      {'Ann Lee':33} 1850          401234 1990/00/00  1.5    2  0000 - U     3 b D     2 w -",
        f"001    2      {'Müller, Jörg':33} 1700                             2.5    1     3 w 1  0000 - H     1 b +",
        f"001    3      {'=1+1':33}                                  0.5    3     2 b 0     1 w D  0000 - Z",
    ]


def test_it_imports_into_an_empty_ledger(cup, tmp_path):
    export(cup)
    other = Club(tmp_path / "other")
    assert "Warning" not in other.run("import", "games", cup.folder / "cup.trf")
    assert sorted(other.json("export", "games"), key=str) == sorted(cup.json("export", "games"), key=str)
    export(other)
    assert lines(other) == lines(cup)


def test_absences_long_names_and_postponed_games_add_nothing_to_its_own_ledger(cup):
    hold(cup, [["2026-03-07", LONG, CUT_AT_A_SPACE, "1-0", 1], ["2026-03-05", "Bo", "Cy", "0-1", 1]])
    before = cup.json("export", "games"), len(cup.json("player", "list"))
    notes = export(cup)
    assert "dates of 1 game" in notes and LONG in notes
    assert {len(line) for line in lines(cup) if line.startswith("001")} == {89 + 3 * 10}
    cup.run("import", "games", "cup.trf")
    assert (cup.json("export", "games"), len(cup.json("player", "list"))) == before


def test_start_numbers_and_namesakes_are_kept(club):
    twins = entrant(2, "Lee, Ann", "5 w 0", 1500), entrant(5, "Lee, Ann", "2 b 1", 2000)
    club.run("import", "games", report(club, *twins), "--event", "Cup")
    club.add_games(["2026-03-05", "Bo", "Cy", "1-0", "", "Cup", 1])
    export(club)
    assert [(int(line[4:8]), line[14:47].strip()) for line in lines(club) if line[:3] == "001"] == [
        *((2, "Lee, Ann"), (5, "Lee, Ann"), (6, "Bo"), (7, "Cy")),
    ]
    assert "0 games added" in club.run("import", "games", "cup.trf")


def test_namesakes_without_start_numbers_are_found_again(club):
    for _ in range(3):
        club.run("player", "add", "Ann Lee", "--namesake")
    hold(club, [["2026-03-05", "id:3", "id:2", "1-0", 1]])
    export(club)
    assert "0 games added; 1 already there" in club.run("import", "games", "cup.trf")


def test_unknown_colours_stay_unknown(club, tmp_path):
    hold(club, [["2026-03-05", "Ann", "Bo", 1]], ["date", "winner", "loser", "round"])
    assert "colours of 1 game" in export(club)
    other = Club(tmp_path / "other")
    other.run("import", "games", club.folder / "cup.trf")
    assert other.json("export", "games") == club.json("export", "games")


def test_ascii(cup):
    export(cup, "--ascii")
    assert f"{'Muller, Jorg':33} 1700" in (cup.folder / "cup.trf").read_text("ascii")


@pytest.mark.parametrize(
    ("options", "cause"),
    [([], "game 7 (2026-03-20) has no round"), (["--round", 1], "Ann Lee has games 2 and 7 in round 1"),
     (["--round", 4, "--list", "blitz"], "--list")],
)  # fmt: skip
def test_what_a_trf_cannot_hold_is_refused(cup, options, cause):
    cup.run("game", "add", "Ann Lee", "Müller", "1-0", "--event", "Cup", "--date", "2026-03-20", *options)
    assert cause in cup.refused("export", "trf", "--event", "Cup", "-o", "cup.trf")
    assert not (cup.folder / "cup.trf").exists()


def test_an_event_without_games_and_the_ledger_as_output(cup):
    cup.run("event", "add", "League")
    assert "no games" in cup.refused("export", "trf", "--event", "League")
    assert "ledger itself" in cup.refused("export", "trf", "--event", "Cup", "-o", "club.db")
