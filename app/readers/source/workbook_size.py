"""Refuses a giant sheet before it is loaded.

The workbook library builds the whole rectangle around a sheet's values, so two far-apart cells in a file of
five kilobytes can ask for gigabytes.
"""

import re
import struct
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import IO
from xml.parsers import expat

from app.readers.faults import file_fault
from app.readers.source.file import Source

MAX_CELLS = 20_000_000
MAX_XLS_CELLS = 5_000_000
"""This limit is lower, because the format's own 65,536 rows of 256 columns would pass the other limit and take a
gigabyte.
"""

_BLOCK = 1 << 20
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s(?:[^<>]*?\s)??r=["']([A-Z]{1,7})([0-9]{1,10})["'][^<>/]*>(?!</)""")
# The DIMENSIONS record of [MS-XLS]: first row, row count, first column, column count.
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(..\x00\x00.....\x00..)\x00\x00", re.DOTALL)


def check_size(source: Source) -> None:
    with source.open() as stream:
        is_zip = stream.read(2) == b"PK"
        limit, areas = (MAX_CELLS, _zipped_areas(stream)) if is_zip else (MAX_XLS_CELLS, _xls_areas(stream))
        if any(area > limit for area in areas):
            message = (
                "A sheet spans more than the limit of {limit:,} cells. Delete stray cells far below or beside the "
                "table, or save the table as CSV."
            )
            raise file_fault(source.name, None, message, code="workbook-too-large", limit=limit)


def blocks(stream: IO[bytes], overlap: int = 256) -> Iterator[bytes]:
    """They overlap, so that nothing short is missed where two meet."""
    last = b""
    for block in iter(partial(stream.read, _BLOCK), b""):
        yield last + block
        last = block[-overlap:]


def _xls_areas(stream: IO[bytes]) -> Iterator[int]:
    for block in blocks(stream):
        for record in _XLS_DIMENSIONS.findall(block):
            _, rows, _, columns = struct.unpack("<IIHH", record)
            yield rows * columns


def _zipped_areas(stream: IO[bytes]) -> Iterator[int]:
    """`_zipped_areas` reads every part to its end, which also finds one that is larger than the zip declares."""
    with zipfile.ZipFile(stream) as archive:
        for member in archive.infolist():
            with archive.open(member) as part:
                yield from _ods_areas(part) if member.filename == "content.xml" else _xlsx_areas(part)


def _xlsx_areas(part: IO[bytes]) -> Iterator[int]:
    """`_xlsx_areas` gives the area so far, after each block.

    The sheet's declared dimension is no help: it counts empty, coloured cells.
    """
    height = width = 0
    for block in blocks(part):
        if cells := _FILLED_CELL.findall(block):
            columns, rows = zip(*cells, strict=True)
            width = max(width, *map(column_number, set(columns)))
            height = max(height, *map(int, set(rows)))
            yield width * height


def column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number


def _ods_areas(part: IO[bytes]) -> Iterator[int]:
    extent = _OdsExtent()
    parser = expat.ParserCreate()
    parser.StartElementHandler = extent.enter
    try:
        for block in iter(partial(part.read, _BLOCK), b""):
            parser.Parse(block)
            yield extent.area
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise zipfile.BadZipFile from error


class _OdsExtent:
    """An `_OdsExtent` follows the repeat counts. All sheets count together, because they are loaded together."""

    def __init__(self) -> None:
        self._earlier_sheets = self._row = self._column = self._height = self._width = 0

    @property
    def area(self) -> int:
        return self._earlier_sheets + self._height * self._width

    def enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._earlier_sheets = self.area
            self._row = self._height = self._width = 0
        elif tag == "table:table-row":
            self._row += abs(int(attributes.get("table:number-rows-repeated", 1)))
            self._column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._column += abs(int(attributes.get("table:number-columns-repeated", 1)))
            if any(key.startswith("office:") or key == "table:formula" for key in attributes):
                self._height, self._width = self._row, max(self._width, self._column)
