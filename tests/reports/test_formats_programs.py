"""CSV, JSON and xlsx, and how a format is chosen."""

import csv
import io
import json
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest
from python_calamine import CalamineWorkbook

from app.domain.errors import Refusal
from app.reports.formats import FORMATS, format_for, render, xlsx_file
from app.reports.report import Column, Report

LIST = Report(
    "Classical: March/April",
    [
        Column("name", "Name", display=lambda row: row["name"].upper()),
        Column("change", "Change", "change"),
        Column("active", "Active", audience="programs"),
        Column("flag", "Flag", audience="people"),
        Column("BH", "Buchholz", "number", group="tiebreaks"),
    ],
    [
        {"name": "Jörg Müller", "change": -12, "active": True, "flag": "p", "BH": 7.5},
        {"name": "=1+1", "change": None, "active": False, "flag": "", "BH": None},
    ],
)


def names(*texts):
    return Report("Names", [Column("name", "Name")], [{"name": text} for text in texts])


def sheet_rows(report):
    return (
        CalamineWorkbook.from_filelike(io.BytesIO(render(report, "xlsx")))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )


@pytest.mark.parametrize(("name", "fmt"), [("a.txt", "table"), ("a.CSV", "csv"), ("a.b.Pdf", "pdf"), ("a.htm", "html")])
def test_the_extension_picks_the_format(name, fmt):
    assert format_for(Path(name)) == fmt


@pytest.mark.parametrize("name", ["club.db", "list"])
def test_another_extension_is_refused_with_the_known_ones(name):
    with pytest.raises(Refusal, match=r"\.txt, \.csv, \.json, \.xlsx, \.html, \.md, \.pdf"):
        format_for(Path(name))


def test_an_unknown_format_is_refused():
    with pytest.raises(Refusal, match="table, csv"):
        render(LIST, "docx")


@pytest.mark.parametrize("fmt", FORMATS)
def test_every_format_draws_a_report_without_rows(fmt):
    if fmt == "pdf":
        pytest.importorskip("typst")
    assert render(replace(LIST, rows=[]), fmt)


def test_a_plain_table_loads_no_other_formats_library():
    script = (
        "import sys; from app.reports.formats import render; from app.reports.report import Report;"
        "render(Report('T', [], []), 'table'); print({'jinja2', 'xlsxwriter', 'typst', 'rich'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"


def test_csv_has_a_byte_order_mark_keys_and_bare_values():
    assert (
        render(LIST, "csv").decode() == "\ufeffname,change,active,BH\r\nJörg Müller,-12,true,7.5\r\n'=1+1,,false,\r\n"
    )


def test_csv_guards_text_that_a_spreadsheet_would_work_out():
    text = render(names("+1", "-12", "@x", "'=1", "''-", "'t Hart", "a=b", 'Lee, "Al"'), "csv").decode()
    cells = [row[0] for row in csv.reader(io.StringIO(text))][1:]
    assert cells == ["'+1", "'-12", "'@x", "''=1", "'''-", "'t Hart", "a=b", 'Lee, "Al"']


def test_json_is_bare_rows_with_their_groups():
    assert json.loads(render(LIST, "json")) == [
        {"name": "Jörg Müller", "change": -12, "active": True, "tiebreaks": {"BH": 7.5}},
        {"name": "=1+1", "change": None, "active": False, "tiebreaks": {"BH": None}},
    ]
    assert "Jörg".encode() in render(LIST, "json")


def test_json_puts_the_rows_in_the_envelope():
    report = replace(names(), rows=[{"name": "Ada", "tiebreaks": {}}], envelope={"list": "rapid"}, rows_key="rows")
    assert json.loads(render(report, "json")) == {"list": "rapid", "rows": [{"name": "Ada", "tiebreaks": {}}]}


def test_xlsx_keeps_numbers_as_numbers():
    assert sheet_rows(LIST) == [
        ["name", "change", "active", "BH"],
        ["Jörg Müller", -12, True, 7.5],
        ["=1+1", "", False, ""],
    ]


def test_xlsx_keeps_text_as_text():
    texts = ["{=1+1}", "007", "https://example.org", "<r>a & b</r>"]
    assert sheet_rows(names(*texts))[1:] == [[text] for text in texts]


def test_xlsx_freezes_its_header_and_holds_no_formula():
    sheet = zipfile.ZipFile(io.BytesIO(render(LIST, "xlsx"))).read("xl/worksheets/sheet1.xml").decode()
    assert 'state="frozen"' in sheet
    assert "<f>" not in sheet


@pytest.mark.parametrize(("title", "name"), [("'Cup' [A/B]", "Cup' A B"), ("???", "Table"), ("x" * 40, "x" * 31)])
def test_any_title_gives_a_sheet_name_that_excel_allows(title, name):
    content = render(replace(LIST, title=title), "xlsx")
    assert CalamineWorkbook.from_filelike(io.BytesIO(content)).sheet_names == [name]


def test_more_rows_than_a_sheet_holds_are_refused(monkeypatch):
    monkeypatch.setattr(xlsx_file, "MOST_ROWS", 1)
    with pytest.raises(Refusal, match="CSV"):
        render(LIST, "xlsx")
