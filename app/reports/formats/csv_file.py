"""A report as CSV that a spreadsheet opens safely."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import IO

from app.domain.language import ENGLISH, Worded, speaking
from app.reports.formats.cells import batches_of, for_programs
from app.reports.report import Report

# Text that already begins with the guard gets one more, so that an import can always take exactly one off.
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


@speaking(ENGLISH)
def write(report: Report, file: IO[bytes]) -> None:
    keys = [column.key for column in for_programs(report)]
    # Without the byte order mark, Excel reads the file in the system's code page.
    file.write(codecs.BOM_UTF8 + _lines([_fields(keys)]))
    for rows in batches_of(report):
        file.write(_lines(zip(*(_fields([row.get(key) for row in rows]) for key in keys), strict=True)))


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode()


def _fields(values: Sequence[object]) -> Iterable[object]:
    kinds = set(map(type, values))
    if Worded in kinds:
        return _fields([str(value) if isinstance(value, Worded) else value for value in values])
    return values if kinds.isdisjoint((str, bool)) else map(_field, values)


@lru_cache(maxsize=4096, typed=True)
def _field(value: object) -> object:
    if isinstance(value, str):
        return f"'{value}" if _LIKE_A_FORMULA.match(value) else value
    return "true" if value is True else "false" if value is False else value
