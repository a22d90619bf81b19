"""Delimited text as sheets: one for each delimiter that it may have."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from app.domain.progress import Progress
from app.readers.faults import file_fault
from app.readers.source.sheets import HEAD_ROWS, Row, Sheet, is_filled
from app.readers.source.text import Text

# The comma is last because it loses ties: it also stands in names and in 0,5.
DELIMITERS = "\t;|,"

_SEP_LINE = re.compile(r'"?sep=([^"\n\w ])"?[\t;, ]*\n', re.IGNORECASE)
_OPEN_QUOTE = 'A quotation mark (") opens a cell that runs on over the following rows. Close it or take it out.'


def delimited_sheets(text: Text) -> list[Sheet]:
    head = text.head()
    declared = _SEP_LINE.match(head)
    return [
        Sheet(_head_rows(head, delimiter, skip_first=bool(declared)), partial(_rows, text, delimiter), "", delimiter)
        for delimiter in dict.fromkeys((declared[1] if declared else "") + DELIMITERS)
    ]


def _head_rows(head: str, delimiter: str, skip_first: bool) -> list[Row]:
    reader = csv.reader(io.StringIO(head), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    line = 1
    # A fault here may only mean the wrong delimiter; with the right one, `_rows` reports it.
    with suppress(csv.Error):
        for cells in reader:
            if is_filled((line, cells)) and not (skip_first and line == 1):
                rows.append((line, cells))
            if len(rows) == HEAD_ROWS:
                break
            line = reader.line_num + 1
    return rows


def _rows(text: Text, delimiter: str, progress: Progress) -> Iterator[Row]:
    reader = csv.reader(text.lines(progress), delimiter=delimiter, skipinitialspace=True)
    line, width = 1, 1
    try:
        for cells in reader:
            if reader.line_num == line:
                width = len(cells) or width
            elif _swallows_rows(cells, delimiter, width):
                raise file_fault(text.name, line, _OPEN_QUOTE, code="quote-left-open")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise file_fault(
            text.name,
            line,
            "A cell is far too long. Perhaps this is why: {open_quote}",
            code="cell-too-long",
            open_quote=_OPEN_QUOTE,
        ) from error


def _swallows_rows(cells: list[str], delimiter: str, width: int) -> bool:
    """`_swallows_rows` tells rows that vanished into an unclosed quotation from a note of several lines."""
    later_lines = [line for cell in cells for line in cell.split("\n")[1:]]
    if len(cells) < width:
        return width > 1 and any(delimiter in line for line in later_lines)
    return any(line.count(delimiter) >= max(width - 2, 2) and re.search("[0-9½]", line) for line in later_lines) or (
        width <= 2 and any(cell.endswith("\n") for cell in cells)
    )
