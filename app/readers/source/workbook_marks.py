"""What the workbook library gives as empty cells: errors such as `#N/A`, and the merged cells of an ods."""

import re
import struct
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import PurePosixPath
from typing import IO, NamedTuple
from xml.etree import ElementTree
from xml.parsers import expat

from app.readers.source.file import Source
from app.readers.source.workbook_size import blocks, column_number

_XLSX_ERROR = re.compile(
    rb"""<(?:\w+:)?c\s([^<>]*?\bt=["']e["'][^<>]*)>(?:<(?:\w+:)?f\b[^<]*(?:</[\w:]+>)?)?<[\w:]*v>([^<]*)"""
)
_ADDRESS = re.compile(rb"""\br=["']([A-Z]{1,3})([0-9]{1,7})""")
# The records of [MS-XLS] that begin a sheet, and that hold an error as a constant or as a formula's value.
_XLS_RECORD = re.compile(
    rb"(\x09\x08\x10\x00\x00\x06[\x10\x20\x40]\x00)|\x05\x02\x08\x00(...\x00)..(.)\x01"
    rb"|\x06\x00..(...\x00)..\x02\x00(.)\x00\x00\x00\xff\xff",
    re.DOTALL,
)
_XLS_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
_UNKNOWN_ERROR = "#ERROR!"
_MOST_REPEATS = 1000


class Merge(NamedTuple):
    lines: range
    columns: range


@dataclass
class Marks:
    errors: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """`errors` are by line from 1, then by column from 0."""
    merges: list[Merge] = field(default_factory=list)


def workbook_marks(source: Source) -> defaultdict[int, Marks]:
    """The marks are by the sheet's position, from 0."""
    marks = defaultdict[int, Marks](Marks)
    with source.open() as stream:
        if stream.read(2) != b"PK":
            _xls_errors(stream.read(), marks)
            return marks
        with zipfile.ZipFile(stream) as archive:
            try:
                if "content.xml" in archive.namelist():
                    with archive.open("content.xml") as part:
                        _OdsMarks(marks).read(part)
                else:
                    for position, name in enumerate(_xlsx_parts(archive)):
                        with archive.open(name) as part:
                            _xlsx_errors(part, marks[position])
            except (KeyError, ValueError, ElementTree.ParseError, expat.ExpatError) as error:
                raise zipfile.BadZipFile from error
    return marks


def _xlsx_parts(archive: zipfile.ZipFile) -> Iterator[str]:
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {each.get("Id"): each.get("Target", "") for each in relations}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind("{*}sheets/{*}sheet"):
        relation = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        yield str(PurePosixPath("/xl", targets[relation])).lstrip("/")


def _xlsx_errors(part: IO[bytes], marks: Marks) -> None:
    for block in blocks(part, overlap=1 << 14):
        for attributes, error in _XLSX_ERROR.findall(block) if b't="e"' in block or b"t='e'" in block else ():
            if address := _ADDRESS.search(attributes):
                marks.errors[int(address[2])][column_number(address[1]) - 1] = error.decode("ascii", "replace")


def _xls_errors(content: bytes, marks: defaultdict[int, Marks]) -> None:
    position = -1
    for begins_sheet, constant_at, constant, formula_at, value in _XLS_RECORD.findall(content):
        if begins_sheet:
            position += 1
        elif error := _XLS_ERRORS.get(ord(constant or value)):
            row, column = struct.unpack("<HH", constant_at or formula_at)
            marks[position].errors[row + 1][column] = error


class _OdsMarks:
    def __init__(self, marks: defaultdict[int, Marks]) -> None:
        self._marks, self._position = marks, -1
        self._lines = self._columns = range(0)
        self._may_be_error = False

    def read(self, part: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._enter, self._text
        for block in iter(partial(part.read, 1 << 20), b""):
            parser.Parse(block)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        def count(key: str) -> int:
            return int(attributes.get(f"table:number-{key}", 1))

        if tag == "table:table":
            self._position, self._lines = self._position + 1, range(1, 1)
        elif tag == "table:table-row":
            self._lines, self._columns = range(self._lines.stop, self._lines.stop + count("rows-repeated")), range(0)
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            line, column = self._lines.start, self._columns.stop
            self._columns = range(column, column + count("columns-repeated"))
            self._may_be_error = "table:formula" in attributes or attributes.get("calcext:value-type") == "error"
            if (size := (count("rows-spanned"), count("columns-spanned"))) != (1, 1):
                merge = Merge(range(line, line + size[0]), range(column, column + size[1]))
                self._marks[self._position].merges.append(merge)

    def _text(self, text: str) -> None:
        if self._may_be_error and text.startswith(("#", "Err:")):
            error = text if text.startswith("#") else _UNKNOWN_ERROR
            for line in self._lines[:_MOST_REPEATS]:
                self._marks[self._position].errors[line] |= dict.fromkeys(self._columns[:_MOST_REPEATS], error)
