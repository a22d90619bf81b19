"""Reports as an Excel workbook."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import xlsxwriter

from app.domain.errors import Refusal
from app.reports.formats.cells import ShownColumn, for_people, for_programs, one_line
from app.reports.formats.measure import text_width
from app.reports.report import Column, Report

MOST_ROWS = 1_048_575
LONGEST_SHEET_NAME = 31
WIDEST_COLUMN = 50
ROOM_FOR_FILTER_BUTTON = 4
A4 = 9

_BARE_FIGURE = re.compile(r"[-+]?[0-9.½]+")
_STYLE_OF_KIND: dict[str, dict[str, str]] = {
    "text": {},
    "number": {},
    "change": {"num_format": "+General;-General;0"},
    "mark": {"align": "center"},
}


def write(report: Report) -> bytes:
    """For programs: the first row holds the keys."""
    return _workbook([report], _fill_for_programs)


def write_for_people(*reports: Report) -> bytes:
    """A sheet for each, which says whose and what it is, has its headings in words and ends with its key."""
    return _workbook(reports, _fill_for_people)


def _workbook(reports: Sequence[Report], fill: Callable[[Any, Any, Report], None]) -> bytes:
    content, first = io.BytesIO(), reports[0]
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        about = {
            "title": first.title,
            "subject": first.subtitle,
            "company": first.club,
            "comments": " ".join(map(str, first.notes)),
        }
        book.set_properties({name: one_line(text) for name, text in about.items()})
        for report in reports:
            if len(report.rows) > MOST_ROWS:
                raise Refusal(
                    f"A sheet holds {MOST_ROWS:,} rows and this table has {len(report.rows):,}. Write it as CSV."
                )
            fill(book, book.add_worksheet(_sheet_name(report.title)), report)
    return content.getvalue()


def _fill_for_programs(book: Any, sheet: Any, report: Report) -> None:
    columns = [(each, each.key, [row.get(each.key) for row in report.rows]) for each in for_programs(report)]
    _write_table(book, sheet, 0, columns)


def _fill_for_people(book: Any, sheet: Any, report: Report) -> None:
    heading: Sequence[tuple[str, dict[str, int]]] = (
        (report.club, {"bold": True}),
        (report.title, {"bold": True, "font_size": 16}),
        (report.subtitle, {}),
    )
    for line, (text, style) in enumerate(heading):
        _write_cell(sheet, line, 0, one_line(text), book.add_format({**style, "align": "left"}))
    if report.apart:  # A sheet is one table, to be sorted and filtered.
        report = replace(
            report, columns=[*report.columns, *(c for c in report.apart.columns if c not in report.columns)]
        )
    columns = [(shown.column, shown.title, _figures(shown, report)) for shown in for_people(report)]
    _write_table(book, sheet, len(heading) + 1, columns)
    muted = book.add_format({"font_color": "#555E58", "align": "left"})
    for line, note in enumerate(report.notes, len(heading) + len(report.rows) + 3):
        _write_cell(sheet, line, 0, one_line(str(note)), muted)


def _figures(shown: ShownColumn, report: Report) -> list[object]:
    """What people see, but as a number wherever that says the same, so that the column sorts and adds."""
    values = (row.get(shown.column.key) for row in report.rows)
    return [
        value if isinstance(value, int | float) and _BARE_FIGURE.fullmatch(text) else text or None
        for value, text in zip(values, shown.texts, strict=True)
    ]


def _write_table(book: Any, sheet: Any, top: int, columns: Sequence[tuple[Column, str, list[Any]]]) -> None:
    header = book.add_format({"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F4D3A"})
    for index, (column, title, values) in enumerate(columns):
        style = book.add_format({**_STYLE_OF_KIND[column.kind], "bold": column.strong})
        sheet.set_column(index, index, _width(title, values), style)
        sheet.write_string(top, index, title, header)
        for line, value in enumerate(values, top + 1):
            _write_cell(sheet, line, index, value)
    sheet.freeze_panes(top + 1, 0)
    sheet.autofilter(top, 0, top + max((len(values) for *_, values in columns), default=0), len(columns) - 1)
    sheet.set_paper(A4)
    sheet.repeat_rows(top)
    sheet.fit_to_pages(1, 0)


def _sheet_name(title: str) -> str:
    allowed = " ".join(re.sub(r"[\[\]:*?/\\]", " ", one_line(title)).split())
    # Excel counts in UTF-16 units, and keeps the name History for itself.
    name = allowed.encode("utf-16-le")[: 2 * LONGEST_SHEET_NAME].decode("utf-16-le", "ignore").strip("' ")
    return name if name.casefold() not in ("", "history") else "Table"


def _width(title: str, values: list[Any]) -> int:
    longest = max((text_width(str(value)) for value in values if value is not None), default=0)
    return min(max(longest + 2, len(title) + ROOM_FOR_FILTER_BUTTON), WIDEST_COLUMN)


def _write_cell(sheet: Any, line: int, index: int, value: object, *style: Any) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(line, index, value)
    elif isinstance(value, int | float):
        sheet.write_number(line, index, value)
    elif isinstance(value, str) and value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter takes such a string for its own XML and leaves it unescaped. In fragments it is escaped.
        sheet.write_rich_string(line, index, value[0], value[1], value[2:], *style)
    elif value is not None:
        sheet.write_string(line, index, str(value), *style)
