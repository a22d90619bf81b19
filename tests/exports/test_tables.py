"""`export games` and `export players` import again to the same data."""

import csv

import pytest

from app.ledger.transaction.ledger import today
from tests.club import Club

AWKWARD = [
    "=1+1",
    "'=1+1",
    "-12",
    "@home",
    "'t Hart",
    '<b>x</b> "Red"',
    "Żółć, Łukasz; Jr",
    "Иван 王",
    "1850",
    "x" * 200,
]
HEADER = "date,white,black,result,list,event,round,rated,colours_known,bye,white_namesake_id,black_namesake_id"


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    club = Club(tmp_path_factory.mktemp("source"))
    club.run("player", "add", "John Smith", "--classical", 1800, "--games", 12, "--born", 2012, "--fide-id", 111)
    club.run("player", "add", "John Smith", "--namesake", "--rapid", 1500, "--guest")
    for name in ("Li Wang", "Wang Li", *AWKWARD):
        club.run("player", "add", "--namesake", "--", name)
    club.run("player", "edit", "id:3", "--left")
    day = ["--date", "2026-03-05"]
    cup = [*day, "--event", "=Cup, 2026", "--round", 1]
    club.run("game", "add", "id:1", "id:2", "1-0", *cup)
    club.run("game", "add", "id:1", "id:2", "1-0", *cup, "--again")
    club.run("game", "add", "id:2", "id:3", "1/2-1/2", *day, "--unrated", "--list", "rapid")
    for black, result in enumerate(["1F-0F", "0F-1F", "0F-0F", *["0-1"] * 7], 5):
        club.run("game", "add", "id:4", f"id:{black}", result, *day)
    for player, kind in enumerate(["pairing", "full", "half", "zero"], 5):
        club.run("game", "bye", f"id:{player}", *cup[2:], "--kind", kind)
    club.run("import", "games", club.table("l.csv", ["date", "winner", "loser"], [["2026-03-06", "id:3", "id:1"]]))
    return club


def exported(club, what):
    """A namesake's id is the same in every ledger that the export reaches."""
    return sorted(club.json("export", what), key=str)


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
@pytest.mark.parametrize("order", [["games"], ["players"], ["players", "games"]], ids="-".join)
def test_an_export_imports_into_an_empty_ledger(source, club, order, ending):
    club.run("player", "add", "Somebody Else")
    for what in order:
        source.run("export", what, "-o", club.folder / f"{what}.{ending}")
        club.run("import", what, f"{what}.{ending}")
    assert [row for row in exported(club, what) if row.get("name") != "Somebody Else"] == exported(source, what)
    assert len(club.json("player", "list")) == 15


@pytest.mark.parametrize("what", ["games", "players"])
def test_an_export_adds_nothing_to_its_own_ledger(source, club, what):
    club.db.write_bytes(source.db.read_bytes())
    club.run("export", what, "-o", "x.csv")
    club.run("import", what, "x.csv")
    assert all(exported(club, each) == exported(source, each) for each in ("games", "players"))


def test_a_new_namesake_whose_id_is_a_brought_one(source, club):
    club.run("import", "players", club.table("x.csv", ["name", "namesake_id"], [["Ann", 2]]))
    club.run("player", "add", "Ann", "--namesake")
    club.run("export", "players", "-o", "x.csv")
    assert "0 new; 2 already there" in club.run("import", "players", "x.csv")


def test_the_columns_of_games(source):
    lines = source.run("export", "games").splitlines()
    assert lines[0] == HEADER
    assert {
        '2026-03-05,John Smith,John Smith,1-0,classical,"\'=Cup, 2026",1,true,true,,1,2',
        "2026-03-05,John Smith,Li Wang,1/2-1/2,rapid,,,false,true,,2,3",
        "2026-03-05,Wang Li,'=1+1,1F-0F,classical,,,,true,,4,",
        "2026-03-05,'-12,,bye,classical,\"'=Cup, 2026\",1,,,half,,",
        "2026-03-06,Li Wang,John Smith,1-0,classical,,,true,false,,3,1",
    } <= set(lines)


def test_players_have_their_newest_ratings(march):
    march.run("player", "add", "Dora", "--guest")
    rows = list(csv.DictReader(march.run("export", "players", "--members").splitlines()))
    assert [(row["name"], row["classical"], row["rapid"]) for row in rows] == [
        ("Ada", "1615", ""),
        ("Bruno", "1785", ""),
        ("Clara", "1700", ""),
    ]
    assert int(rows[0]["classical_games"]) == int(rows[2]["classical_games"]) + 1


def _exports_of_a_win(folder, day, closed):
    """Equals at K 20, so the winner gains 10."""
    old = Club(folder)
    old.add_players(Ann=1900, Bo=1900)
    old.add_games([day, "Ann", "Bo", "1-0"])
    if closed:
        old.run("period", "close", day[:7])
    for what in ("players", "games"):
        old.run("export", what, "-o", f"all-{what}.csv")
    return old


@pytest.mark.parametrize("order", [("players", "games"), ("games", "players")], ids="-".join)
@pytest.mark.parametrize(("day", "closed"), [("2026-03-05", True), ("2026-03-05", False), (today(), False)])
def test_both_exports_count_no_game_twice(club, tmp_path, order, day, closed):
    old = _exports_of_a_win(tmp_path / "old", day, closed)
    for what in order:
        club.run("import", what, old.folder / f"all-{what}.csv")
    assert club.numbers() == {"Ann": 1910, "Bo": 1890}


def test_a_late_game_that_still_waits_counts_once_in_a_ledger_made_from_the_exports(club, tmp_path):
    old = Club(tmp_path / "old")
    old.add_players(Ann=1900, Bo=1900, Cy=1900, Di=1900)
    old.add_games(["2026-03-05", "Cy", "Di", "1/2-1/2"])
    old.run("period", "close", "2026-03")
    old.run("game", "add", "Cy", "Di", "1-0", "--date", "2026-04-02")
    assert not old.codes("export", "players")
    old.run("game", "add", "Ann", "Bo", "1-0", "--date", "2026-03-26")
    assert old.codes("export", "players") == ["late-games-in-export"]
    for what in ("players", "games"):
        old.run("export", what, "-o", f"all-{what}.csv")
        club.run("import", what, old.folder / f"all-{what}.csv")
    old.run("import", "players", "all-players.csv")
    for each in (old, club):
        each.run("period", "close", "2026-04", "--yes")
        assert each.numbers() == {"Ann": 1910, "Bo": 1890, "Cy": 1910, "Di": 1890}


@pytest.mark.parametrize("saved", ["01/04/2026", "4/1/2026", "01.04.26", "2026-04"])
def test_the_month_of_an_export_survives_a_spreadsheet(club, saved):
    club.add_games(["2026-03-05", "Ann", "Bo", "1-0"])
    path = club.table("x.csv", ["name", "classical", "ratings_from"], [["Ann", 1910, saved]])
    assert "from April 2026" in club.run("import", "players", path)


def test_an_exports_month_restates_nothing_unasked(march):
    rows = [["Dora", 1500, "2026-03-01"], ["Emil", 1500, "2026-02-01"]]
    header = ["name", "classical", "ratings_from"]
    assert march.refusal_code("import", "players", march.table("x.csv", header, rows)) == "ratings-from-several-months"
    assert "ratings-from-closed-month" in march.codes("import", "players", march.table("x.csv", header, rows[:1]))
    assert "Dora" not in march.ratings("--period", "2026-03")
    assert march.json("ratings", "--period", "2026-03")["revision"] == 1


def test_filters_and_voided_games(march):
    march.add_games(["2026-04-02", "Ada", "Clara", "0-1", "blitz", "Cup"], ["2026-04-03", "Bruno", "Clara", "0-1"])
    march.run("game", "void", 3, "--reason", "never played")
    assert len(march.json("export", "games")) == 2
    for wanted in (["--list", "blitz"], ["--event", "Cup"], ["--period", "2026-04"], ["--player", "Clara"]):
        assert [row["date"] for row in march.json("export", "games", *wanted)] == ["2026-04-02"]


def test_an_empty_ledgers_exports_import(club):
    for what in ("games", "players"):
        club.run("export", what, "-o", "x.csv")
        assert "x.csv: 0" in club.run("import", what, "x.csv")


def test_a_failed_export_leaves_the_old_file_and_the_ledger(march):
    (march.folder / "x.csv").write_text("old")
    before = sorted(march.folder.iterdir())
    assert march.refusal_code("export", "games", "--event", "Cup", "-o", "x.csv") == "no-such-event"
    assert "Cannot write" in march.refused("export", "games", "-o", "nowhere/x.csv")
    assert "ledger itself" in march.refused("export", "players", "--format", "csv", "-o", "club.db")
    assert (sorted(march.folder.iterdir()), (march.folder / "x.csv").read_text()) == (before, "old")
