import json
from collections.abc import Sequence
from typing import IO, Any

import orjson

from app.domain.streams import Stream
from app.reports.formats.cells import batches_of, for_programs
from app.reports.report import Column, Report, Row

_dumps = json.JSONEncoder(ensure_ascii=False, indent=2).encode


def write(report: Report, file: IO[bytes]) -> None:
    """The document is laid out with no rows, and they are written between its empty brackets."""
    columns = for_programs(report)
    if report.envelope is None:
        document, margin, opening = _dumps([]), "\n", "["
    else:
        document, margin = _dumps({**report.envelope, report.rows_key: []}), "\n  "
        opening = f"{margin}{_dumps(report.rows_key)}: ["
    before, _, after = document.partition(opening)
    file.write(f"{before}{opening}".encode())
    for index, rows in enumerate(batches_of(report)):
        objects = [_object(row, columns) for row in rows]
        # orjson is many times quicker, but it would write the 3e-05 of a rating's working as 0.00003.
        is_long = isinstance(report.rows, Stream)
        text = orjson.dumps(objects, option=orjson.OPT_INDENT_2) if is_long else _dumps(objects).encode()
        file.write((b"," if index else b"") + text[1:-2].replace(b"\n", margin.encode()))
    file.write(f"{margin if report.rows else ''}{after}\n".encode())


def _object(row: Row, columns: Sequence[Column]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for column in columns:
        holder = fields.setdefault(column.group, {}) if column.group else fields
        holder[column.key] = row.get(column.key)
    return fields | {name: {} for name, value in row.items() if value == {} and name not in fields}
