"""A report as an Excel workbook of one sheet."""

import io
import re
from typing import Any

import xlsxwriter

from app.domain.errors import Refusal
from app.reports.formats.cells import for_programs, one_line
from app.reports.formats.measure import text_width
from app.reports.report import Column, Report

MOST_ROWS = 1_048_575
LONGEST_SHEET_NAME = 31
WIDEST_COLUMN = 50
ROOM_FOR_FILTER_BUTTON = 4
A4 = 9

_STYLE_OF_KIND: dict[str, dict[str, str]] = {
    "text": {},
    "number": {},
    "change": {"num_format": "+General;-General;0"},
    "mark": {"align": "center"},
}


def write(report: Report) -> bytes:
    if len(report.rows) > MOST_ROWS:
        raise Refusal(f"A sheet holds {MOST_ROWS:,} rows and this table has {len(report.rows):,}. Write it as CSV.")
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        about = {
            "title": report.title,
            "subject": report.subtitle,
            "company": report.club,
            "comments": " ".join(map(str, report.notes)),
        }
        book.set_properties({name: one_line(text) for name, text in about.items()})
        sheet = book.add_worksheet(_sheet_name(report.title))
        header = book.add_format({"bold": True, "font_color": "#FFFFFF", "bg_color": "#1F4D3A"})
        columns = for_programs(report)
        for index, column in enumerate(columns):
            values = [row.get(column.key) for row in report.rows]
            style = book.add_format({**_STYLE_OF_KIND[column.kind], "bold": column.strong})
            sheet.set_column(index, index, _width(column, values), style)
            sheet.write_string(0, index, column.key, header)
            for line, value in enumerate(values, 1):
                _write_cell(sheet, line, index, value)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(report.rows), len(columns) - 1)
        sheet.set_paper(A4)
        sheet.repeat_rows(0)
        sheet.fit_to_pages(1, 0)
    return content.getvalue()


def _sheet_name(title: str) -> str:
    allowed = " ".join(re.sub(r"[\[\]:*?/\\]", " ", one_line(title)).split())
    # Excel counts in UTF-16 units, and keeps the name History for itself.
    name = allowed.encode("utf-16-le")[: 2 * LONGEST_SHEET_NAME].decode("utf-16-le", "ignore").strip("' ")
    return name if name.casefold() not in ("", "history") else "Table"


def _width(column: Column, values: list[Any]) -> int:
    longest = max((text_width(str(value)) for value in values if value is not None), default=0)
    return min(max(longest + 2, len(column.key) + ROOM_FOR_FILTER_BUTTON), WIDEST_COLUMN)


def _write_cell(sheet: Any, line: int, index: int, value: object) -> None:
    if isinstance(value, bool):
        sheet.write_boolean(line, index, value)
    elif isinstance(value, int | float):
        sheet.write_number(line, index, value)
    elif isinstance(value, str) and value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter takes such a string for its own XML and leaves it unescaped. In fragments it is escaped.
        sheet.write_rich_string(line, index, value[0], value[1], value[2:])
    elif value is not None:
        sheet.write_string(line, index, str(value))
