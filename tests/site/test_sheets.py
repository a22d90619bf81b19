"""`ratings` and `standings` written to a file, in each format."""

import csv
import errno
import json
import zipfile

import pytest
from markdown_it import MarkdownIt
from pypdf import PdfReader
from python_calamine import CalamineWorkbook

from tests.site.pages import Page, files_in

NAME = '=1+1 <b>x</b> *y* | #panic("z")'
FORMATS = ["csv", "json", "xlsx", "html", "md", "pdf"]
COMMANDS = pytest.mark.parametrize("command", [["ratings"], ["standings", "--crosstable"]], ids=lambda words: words[0])


def texts_in(path):
    """What the file's usual reader shows."""
    match path.suffix:
        case ".csv":
            return [row["name"] for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())]
        case ".json":
            return [row["name"] for row in json.loads(path.read_bytes())["players"]]
        case ".xlsx":
            with zipfile.ZipFile(path) as book:
                assert b"<f>" not in book.read("xl/worksheets/sheet1.xml")
            return [
                cell
                for row in CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
                for cell in row
            ]
        case ".pdf":
            text = PdfReader(path).pages[0].extract_text()
            return [each for each in (NAME, "Łukasz") if each in text]
        case ".md":
            path.write_text(MarkdownIt("commonmark").enable("table").render(path.read_text("utf-8")), "utf-8")
    return [cell for row in Page(path).rows for cell in row]


@COMMANDS
def test_users_text_stays_text(club, command):
    club.add_players(**{NAME: 1600, "Łukasz": 1600})
    club.add_games(["2026-03-05", NAME, "Łukasz", "1-0"])
    club.run("period", "close", "2026-03")
    for ending in FORMATS:
        club.run(*command, "--output", path := club.folder / f"out.{ending}")
        assert {f"'{NAME}" if ending == "csv" else NAME, "Łukasz"} <= set(texts_in(path)), ending


@COMMANDS
def test_a_full_disk_leaves_the_old_file_and_nothing_else(march, monkeypatch, command):
    def write_half(source, target):
        target.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    for ending in FORMATS:
        (march.folder / f"out.{ending}").write_text("last month's")
    before = files_in(march.folder)
    monkeypatch.setattr("shutil.copyfileobj", write_half)
    for ending in FORMATS:
        assert "No space left" in march.refused(*command, "--output", f"out.{ending}")
    assert files_in(march.folder) == before


@COMMANDS
def test_the_ledger_is_never_replaced(march, command):
    for ending in FORMATS:
        (march.folder / f"link.{ending}").symlink_to(march.db)
        assert "the ledger itself" in march.refused(*command, "--output", f"link.{ending}")
        assert "the ledger itself" in march.refused(*command, "--format", ending, "--output", "club.db")


@pytest.mark.parametrize(
    ("first", "last", "words"),
    [
        ("2026-03-05", "2026-03-05", "5 March 2026"),
        ("2026-03-01", "2026-03-31", "1 to 31 March 2026"),
        ("2026-02-05", "2026-03-05", "5 February to 5 March 2026"),
        ("2025-03-05", "2026-03-05", "5 March 2025 to 5 March 2026"),
    ],
)
def test_a_seasons_days_in_words(march, first, last, words):
    assert march.run("standings", "--from", first, "--to", last).splitlines()[1] == words


@pytest.mark.parametrize(("option", "words"), [("--from", "From 1 May 2026"), ("--to", "Until 1 May 2026")])
def test_an_open_ended_season_without_games_is_not_one_day(club, option, words):
    assert club.run("standings", option, "2026-05-01").splitlines()[1] == words


def test_an_event_is_not_ranked_on_a_list_that_it_was_not_played_on(march):
    march.add_games(["2026-04-02", "Ada", "Bruno", "1-0", "", "Cup", 1], options=["--keep"])
    assert "Cup has no blitz games" in march.refused("standings", "--event", "Cup", "--list", "blitz")
