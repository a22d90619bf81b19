"""A report as Markdown, with a table in GitHub's dialect."""

import re
from collections.abc import Sequence
from typing import IO

from app.reports.formats.cells import ShownColumn, for_people, one_line, tables_for_people
from app.reports.formats.measure import padded, text_width
from app.reports.report import Report

# Entities where some dialects do not honour a backslash.
_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "\\`*_[]|#"} | {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "$": "&#36;"}
)
_OPENS_A_LIST = re.compile(r"^([0-9]+(?=[.)](?: |$))|(?=[-+]))")
_ENDS_OF_RULE = {"left": (":", "-"), "center": (":", ":"), "right": ("-", ":")}


def write(report: Report, file: IO[bytes]) -> None:
    blocks = [
        f"# {escaped(report.title)}" if report.title else "",
        paragraph(" · ".join(filter(None, (report.club, str(report.subtitle))))),
        *table_and_notes(report),
    ]
    file.write(("\n\n".join(filter(None, blocks)) + "\n").encode())


def table_and_notes(report: Report) -> list[str]:
    blocks = []
    for heading, table in tables_for_people(report):
        blocks += [f"## {escaped(heading)}"] if heading else []
        blocks.append(_table(for_people(table)))
    return [*(blocks or [paragraph(str(report.empty))]), *(paragraph(str(note)) for note in report.notes)]


def escaped(text: str) -> str:
    return one_line(text).strip().translate(_ESCAPES)


def paragraph(text: str) -> str:
    return _OPENS_A_LIST.sub(r"\1\\", escaped(text))


def _table(columns: Sequence[ShownColumn]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in zip(*map(_cells, columns), strict=True))


def _cells(shown: ShownColumn) -> list[str]:
    """`_cells` gives the title, the rule and the values, padded so that the file reads as a table even where nothing
    renders it.
    """
    texts = [escaped(text) for text in (shown.title, *shown.texts)]
    width = max(3, *map(text_width, texts))
    title, *values = (padded(text, width, shown.align) for text in texts)
    left, right = _ENDS_OF_RULE[shown.align]
    return [title, left + "-" * (width - 2) + right, *values]
