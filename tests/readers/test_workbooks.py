import io
import struct
import zipfile
from datetime import date, datetime
from pathlib import Path

import pytest
from python_calamine import MergedCellsNotLoaded

from app.domain.errors import Refusal
from app.readers.source import workbooks
from tests.readers.helpers import games, plain, players, refusal, xlsx

HEADER = ["Date", "White", "Black", "Result"]
GAME = [date(2026, 3, 5), "Jörg Müller", "Ann Lee", 0.5]
XLS = Path(__file__).with_name("ladder.xls").read_bytes()
READ = [("2026-03-05", "Jörg Müller", "Ann Lee", "1/2-1/2")]


def ods(rows):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        table = f'<table:table table:name="Games">{rows}</table:table>'
        archive.writestr("content.xml", f"<office:document-content>{table}</office:document-content>")
    return content.getvalue()


def ods_row(texts, rows=1, columns=1):
    start = f'<table:table-cell table:number-columns-repeated="{columns}"'
    cells = (
        f'{start} office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else f"{start}/>"
        for text in texts
    )
    return f'<table:table-row table:number-rows-repeated="{rows}">{"".join(cells)}</table:table-row>'


def test_xlsx_keeps_the_spreadsheets_row_numbers_and_columns():
    content = xlsx(Games=[[], [None, *HEADER], [None, *GAME]])
    assert (plain(games(content)), games(content).rows[0].line) == (READ, 3)
    assert plain(games(content, columns=("-", "date", "white", "black", "result"))) == READ


def test_xls():
    assert plain(games(XLS, "ladder.xls")) == READ


def test_an_xls_that_declares_a_giant_sheet():
    declared, giant = (
        struct.pack("<HHIIHH", 0x200, 14, 0, rows, 0, columns) for rows, columns in ((4, 4), (65536, 256))
    )
    assert "5,000,000 cells" in refusal(games, XLS.replace(declared, giant))


def test_ods_with_its_empty_rows_to_the_bottom():
    rows = ods_row(HEADER) + ods_row(READ[0]) + ods_row([""], rows=1_048_000, columns=1024)
    assert plain(games(ods(rows), "games.ods")) == READ


def test_cells_of_every_type():
    row = [datetime(2026, 3, 5, 19, 30), "'=1+1", "Bo", 1.0, 2.0, False]
    file = games(xlsx(Games=[[*HEADER, "round", "rated"], row]))
    assert plain(file) == [("2026-03-05", "'=1+1", "Bo", "1-0")]
    assert (file.rows[0].round, file.rows[0].rated) == (2, False)
    [player] = players(xlsx(Members=[["name", "born", "rapid"], ["Ann", date(1990, 4, 2), 1850.0]])).rows
    assert (player.person.born, player.ratings) == (1990, {"rapid": 1850})


def test_a_result_that_became_a_date_is_explained():
    assert "spreadsheets" in games(xlsx(Games=[HEADER, [*GAME[:3], date(2026, 2, 1)]])).problems[0].message


def test_a_merged_date_belongs_to_each_of_its_games():
    rows = [HEADER, [None, "A", "B", 1], [None, "C", "D", 1], [None, "E", "F", 1]]
    file = games(xlsx(lambda sheet: sheet.merge_range(1, 0, 2, 0, "2026-03-05"), Games=rows), date="2026-01-01")
    assert [row.date for row in file.rows] == ["2026-03-05", "2026-03-05", "2026-01-01"]


def test_a_merged_cell_in_an_ods():
    first = ods_row([*READ[0], "blitz"])
    before, cell, after = first.rpartition("<table:table-cell ")
    rows = ods_row([*HEADER, "list"]) + f'{before}{cell}table:number-rows-spanned="2" {after}' + ods_row(READ[0])
    assert [row.list_name for row in games(ods(rows), "games.ods").rows] == ["blitz", "blitz"]


def test_a_cell_merged_across_a_column_that_is_read():
    content = xlsx(lambda sheet: sheet.merge_range(1, 4, 1, 5, "blitz"), Games=[[*HEADER, "notes", "list"], GAME])
    assert games(content).rows[0].list_name == "blitz"


@pytest.mark.parametrize("column", [0, 1, 3, 4, 5])
def test_an_error_is_no_empty_cell(column):
    rows = [[*HEADER, "list", "event"], [*GAME, "blitz", "Cup"]]
    content = xlsx(lambda sheet: sheet.write_formula(1, column, "=1/0", None, "#DIV/0!"), Notes=[["Hello"]], Games=rows)
    assert "#DIV/0!" in games(content, date="2026-03-05").problems[0].message


def test_an_error_of_the_library_is_not_blamed_on_the_file(monkeypatch):
    def fail(*_):
        raise MergedCellsNotLoaded("not loaded")

    monkeypatch.setattr(workbooks, "_load", fail)
    with pytest.raises(Refusal) as refusal:
        games(ods([["white", "black", "result"]]), "games.ods")
    assert "workbook-reader-failed" in refusal.value.message.codes


def test_an_error_in_an_ods():
    error = (
        '<table:table-cell table:formula="of:=NA()" office:value-type="string" '
        'office:string-value=""><text:p>#N/A</text:p></table:table-cell></table:table-row>'
    )
    rows = ods_row(HEADER) + ods_row(READ[0][:3]).replace("</table:table-row>", error)
    assert "#N/A" in games(ods(rows), "games.ods").problems[0].message


def test_the_one_sheet_of_games_is_found():
    content = xlsx(
        lambda sheet: sheet.hide(), Notes=[["Hello"]], Blank=[HEADER], May=[HEADER, GAME], Old=[HEADER, GAME]
    )
    assert plain(games(content)) == READ


def test_several_tabs_can_be_read_one_by_one():
    content = xlsx(Spring=[HEADER, GAME, GAME], Autumn=[HEADER, GAME])
    assert "--sheet one of 'Spring', 'Autumn'" in refusal(games, content, sheet="Winter")
    assert plain(games(content, sheet="autumn")) == plain(games(content, sheet="2")) == READ


@pytest.mark.parametrize(
    "content",
    [xlsx(lambda sheet: sheet.write(1_000_000, 90, "x"), Games=[HEADER]), ods(ods_row("x", 1_000_000, 90))],
    ids=["xlsx", "ods"],
)
def test_a_giant_sheet_is_refused_unopened(content):
    assert "20,000,000 cells" in refusal(games, content)


@pytest.mark.parametrize(
    "content", [xlsx(Games=[HEADER])[:900], b"\xd0\xcf\x11\xe0" + bytes(600), ods("<")], ids=["xlsx", "xls", "ods"]
)
def test_a_damaged_workbook(content):
    assert "damaged" in refusal(games, content)
