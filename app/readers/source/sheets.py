"""A grid of cells, from delimited text or from a workbook."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from app.domain.progress import Progress

Row: TypeAlias = tuple[int, list[str]]
"""The number that an editor or a spreadsheet shows, and the cells."""

HEAD_ROWS = 100


@dataclass(frozen=True)
class Sheet:
    head: list[Row]
    """The first `HEAD_ROWS` rows that are not empty."""
    rows: Callable[[Progress], Iterator[Row]]
    """Every row, from the top at each call."""
    title: str = ""
    delimiter: str | None = None


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row[1]))
