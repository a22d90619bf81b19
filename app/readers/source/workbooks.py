"""The sheets of an xlsx, xls or ods workbook, with every cell as text."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
    WorksheetNotFound,
    XmlError,
    ZipError,
)

from app.domain.names import text_key
from app.domain.progress import Progress, no_progress
from app.domain.words import listed
from app.readers.faults import SHEET, file_fault, quoted
from app.readers.source.file import Source
from app.readers.source.sheets import HEAD_ROWS, Document, Form, Row, Sheet, Spans, is_filled
from app.readers.source.workbook_marks import Marks, Merge, workbook_marks
from app.readers.source.workbook_size import check_size

_ROWS_BETWEEN_REPORTS = 20_000
_FAULTS_OF_THE_FILE = (CalamineError, WorksheetNotFound, XmlError, ZipError)
"""These exact classes describe the file. The library's other errors describe the library, or how it was called."""


def read_workbook(source: Source, wanted: str | None, progress: Progress) -> Document:
    """It holds the sheet that is asked for, or else every visible one."""
    progress(f"Opening {source.name}", 0, 0)
    check_size(source)
    with source.open() as stream, _failures_worded(source.name):
        workbook = CalamineWorkbook.from_filelike(stream)
    marks_by_position = workbook_marks(source)
    sheets = []
    for title in _titles(source.name, workbook, wanted):
        marks = marks_by_position[workbook.sheet_names.index(title)]
        with _failures_worded(source.name):
            sheet = _load(workbook, title, marks)
            rows = partial(_rows, source.name, sheet, marks)
            head = list(islice(filter(is_filled, rows(no_progress)), HEAD_ROWS))
        sheets.append(Sheet(head, rows, title, spans=_spans(marks, sheet.end[0] + 1 if sheet.end else 0)))
    return Document(source.name, Form.WORKBOOK, sheets, tabs=workbook.sheet_names)


def _load(workbook: CalamineWorkbook, title: str, marks: Marks) -> CalamineSheet:
    try:
        sheet = workbook.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:
        # The library reads no merged cells from an ods, so `workbook_marks` has read them already.
        return workbook.get_sheet_by_name(title, load_merged_cells=False)
    for (top, left), (bottom, right) in sheet.merged_cell_ranges:
        marks.merges.append(Merge(range(top + 1, bottom + 2), range(left, right + 1)))
    return sheet


def _titles(name: str, workbook: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    titles = [sheet.name for sheet in sheets]
    by_number = {str(number): title for number, title in enumerate(titles, 1)}
    if title := (by_number | {text_key(title): title for title in titles}).get(text_key(wanted)):
        return [title]
    message = "There is no sheet called {wanted}. Give {sheet} one of {titles}."
    raise file_fault(
        name,
        None,
        message,
        code="no-such-sheet",
        wanted=quoted(wanted),
        sheet=SHEET,
        titles=listed([*map(quoted, titles)]),
    )


def _rows(name: str, sheet: CalamineSheet, marks: Marks, progress: Progress) -> Iterator[Row]:
    if sheet.start is None or sheet.end is None:
        return
    # The library gives empty rows above the first value, but not empty columns before it.
    margin = [""] * sheet.start[1]
    merges = _downward_merges(marks)
    merged: dict[int, tuple[int, str]] = {}
    with _failures_worded(name):
        for line, values in enumerate(sheet.iter_rows(), 1):
            cells = margin + [value if isinstance(value, str) else _as_text(value) for value in values]
            if line in marks.errors:
                cells = [cell or marks.errors[line].get(column, "") for column, cell in enumerate(cells)]
            if merges:
                merged = {column: held for column, held in merged.items() if held[0] >= line}
                merged |= {
                    column: (last, cells[column]) for column, last in merges.get(line, ()) if column < len(cells)
                }
                for column, (_, text) in merged.items():
                    cells[column] = text
            if line % _ROWS_BETWEEN_REPORTS == 0:
                progress(f"Reading {name}", line, sheet.end[0] + 1)
            yield line, cells


def _downward_merges(marks: Marks) -> dict[int, list[tuple[int, int]]]:
    """By first line, this gives the column and last line: a date merged over an evening's games belongs to each of
    them.
    """
    merges: dict[int, list[tuple[int, int]]] = {}
    for lines, columns in marks.merges:
        if len(lines) > 1:
            merges.setdefault(lines.start, []).append((columns.start, lines[-1]))
    return merges


def _spans(marks: Marks, last_line: int) -> Spans:
    spans: dict[int, list[range]] = {}
    for lines, columns in marks.merges:
        for line in range(lines.start, min(lines.stop, last_line + 1)) if len(columns) > 1 else ():
            spans.setdefault(line, []).append(columns)
    return spans


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value.date() if isinstance(value, datetime) else value)


@contextmanager
def _failures_worded(name: str) -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise file_fault(
            name, None, "The workbook has a password. Save a copy without one.", code="file-has-password"
        ) from error
    except BaseException as error:
        if type(error) in _FAULTS_OF_THE_FILE:
            message = "The file is damaged or is no workbook. Save it again as xlsx or CSV."
            raise file_fault(name, None, message, code="workbook-damaged") from error
        # A panic in the library's Rust code is a BaseException whose class cannot be imported.
        if isinstance(error, CalamineError | ValueError | OverflowError) or type(error).__name__ == "PanicException":
            message = (
                "The part of clubledger that reads workbooks failed on this one, which may be sound: {cause}. "
                "Save it as CSV, and import that."
            )
            raise file_fault(name, None, message, code="workbook-reader-failed", cause=quoted(str(error))) from error
        raise
