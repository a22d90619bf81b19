"""What is too long for memory passes through temporary files. Here the batches are tiny, so that five games do."""

import json
import sqlite3
from contextlib import closing

import pytest

from app.cli import output
from app.reports.events import crosstable
from app.reports.formats import cells, csv_file, xlsx_file
from app.storage import spool
from tests.web.visitor import Visitor
from tests.workbook import sheets_in

LONG_NAME = "Clara de la Fuente y Montenegro"


@pytest.fixture
def season(club):
    """January is closed, and February and March are not."""
    club.add_players(Ada=1800, Ben=1600, **{LONG_NAME: 1700})
    club.add_games(
        ("2025-01-07", "Ada", "Ben", "0-1"),
        ("2025-01-14", "Ben", "Ada", "1/2-1/2"),
        ("2025-02-04", "Ada", "Ben", "1-0"),
        ("2025-03-04", "Ben", LONG_NAME, "0-1", "", "Émile's Cup", 1),
        ("2025-03-11", LONG_NAME, "Ada", "1F-0F"),
    )
    club.run("period", "close", "2025-01")
    return club


@pytest.fixture
def shrink(monkeypatch):
    def shrink():
        monkeypatch.setattr(spool, "_BATCH", 2)
        monkeypatch.setattr(spool, "MOST_IN_MEMORY", 3)
        monkeypatch.setattr(cells, "CELLS_IN_A_BATCH", 15)
        monkeypatch.setattr(output, "_BLOCK", 50)

    return shrink


@pytest.mark.parametrize(
    "command",
    [
        "game list",
        "game list --format csv",
        "game list --format json",
        "export games",
        "standings --tiebreaks DE,BH-C1,SB,ARO,BWG --format json",
        "standings --crosstable",
    ],
)
def test_batches_give_the_same_text(season, shrink, command):
    whole = season.run(*command.split())
    shrink()
    assert season.run(*command.split()) == whole


def test_a_long_season_is_ranked_by_all_its_games(season, shrink):
    shrink()
    rows = season.json("standings", "--tiebreaks", "DE,SB")["players"]
    # Ada and Ben have 1½ each, all taken from the other, so SB is 1.5 × 1.5. Clara's forfeit adds none.
    assert [(row["rank"], row["name"], row["points"], row["rating"], row["tiebreaks"]["SB"]) for row in rows] == [
        (1, LONG_NAME, 2, 1700, 1.5),
        (2, "Ada", 1.5, 1800, 2.25),
        (2, "Ben", 1.5, 1600, 2.25),
    ]


def test_a_long_workbook_has_the_same_cells_and_imports_again(season, shrink):
    season.run("export", "games", "-o", "whole.xlsx")
    shrink()
    season.run("export", "games", "-o", "long.xlsx")
    whole, long = (sheets_in((season.folder / name).read_bytes()) for name in ("whole.xlsx", "long.xlsx"))
    assert long == whole and long[0][4][:7] == ("2025-03-04", "Ben", LONG_NAME, "0-1", "classical", "Émile's Cup", 1)
    before = season.games()
    season.run("import", "games", "long.xlsx")
    assert season.games() == before


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_an_export_that_stops_half_way_leaves_the_old_file_and_no_other(season, shrink, monkeypatch, failure):
    shrink()
    (season.folder / "out.csv").write_text("last month's")
    before, lines = set(season.folder.iterdir()), csv_file._lines

    def failing(rows):
        # What is in the folder now is what a kill would leave.
        assert set(season.folder.iterdir()) == before
        if b"2025-03" in (written := lines(rows)):
            raise failure
        return written

    monkeypatch.setattr(csv_file, "_lines", failing)
    assert season.attempt("export", "games", "-o", "out.csv").exit_code in (1, 130)
    assert (season.folder / "out.csv").read_text() == "last month's"
    assert set(season.folder.iterdir()) == before


def test_the_ledger_is_not_locked_while_a_long_export_is_written(season, shrink, monkeypatch):
    shrink()
    lines = csv_file._lines

    def with_a_writer(rows):
        with closing(sqlite3.connect(season.db, timeout=0)) as other:
            other.execute("BEGIN EXCLUSIVE")
        return lines(rows)

    monkeypatch.setattr(csv_file, "_lines", with_a_writer)
    assert season.run("export", "games").count("2025-") == 5


def test_past_its_size_a_grid_gives_way_for_people_and_stays_whole_for_programs(season, shrink, monkeypatch, home):
    for_programs = {fmt: season.run("standings", "--crosstable", "--format", fmt) for fmt in ("csv", "json")}
    monkeypatch.setattr(crosstable, "LARGEST_GRID", 3)
    assert "×" in season.run("standings", "--crosstable")
    monkeypatch.setattr(crosstable, "LARGEST_GRID", 2)
    shrink()
    for fmt in ("table", "md", "html"):
        shown = season.run("standings", "--crosstable", "--format", fmt)
        assert "so these are the plain standings" in shown and "Each numbered column" not in shown
    for fmt, whole in for_programs.items():
        assert season.run("standings", "--crosstable", "--format", fmt) == whole
    ada = json.loads(for_programs["json"])["players"][1]
    assert ada["crosstable"] == {"against_1": "0F", "against_2": "×", "against_3": "0 ½ 1"}
    desk = Visitor(season)
    assert "so these are the plain standings" in desk.get("/season?crosstable=1").text
    assert "against_3" in desk.get("/season.csv?crosstable=1").text


def test_a_grid_too_wide_for_a_sheet_is_refused(season, monkeypatch):
    monkeypatch.setattr(xlsx_file, "MOST_COLUMNS", 17)
    assert "A sheet holds 17 columns and this table has 18." in season.refused(
        "standings", "--crosstable", "-o", "x.xlsx"
    )
