"""Grids of cells, and the file that holds them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from app.domain.progress import Progress

Row: TypeAlias = tuple[int, list[str]]
"""A row is the number that an editor or a spreadsheet shows, and the cells."""
Spans: TypeAlias = Mapping[int, Sequence[range]]
"""The spans are, by line, the columns of each cell that is merged across several. Its text is in the first."""

HEAD_ROWS = 100
PLAIN_TEXT = 7


class Line(NamedTuple):
    number: int
    text: str
    level: int = PLAIN_TEXT
    """The level is 1 to 6 for a page's headings."""
    is_link: bool = False
    """The line is an item of a list that only leads elsewhere, as in a menu of rounds.

    It is no title of what follows.
    """


@dataclass(frozen=True)
class Sheet:
    head: list[Row]
    """`head` are the first `HEAD_ROWS` rows that are not empty."""
    rows: Callable[[Progress], Iterator[Row]]
    """`rows` gives every row, from the top at each call."""
    title: str = ""
    delimiter: str | None = None
    spans: Spans = field(default_factory=dict)
    text: Sequence[Line] = ()
    """`text` are the lines that were cut into its rows, where it is printed in plain text."""

    def line_of(self, row: Row) -> Line:
        """`line_of` gives a title or a note, whole again."""
        between = ", " if self.delimiter == "," else " "
        return Line(row[0], between.join(filter(None, map(str.strip, row[1]))))


class Form(Enum):
    DELIMITED = auto()
    """Its sheets are readings of one text, of which one is right."""
    WORKBOOK = auto()
    """Its sheets are tabs."""
    PAGE = auto()
    """Its sheets are tables among text, and all are read. A row of one cell is a title across its table."""


@dataclass(frozen=True)
class Document:
    name: str
    form: Form
    sheets: list[Sheet]
    lines: list[Line] = field(default_factory=list)
    """These lines are a page's text outside its tables."""
    title: str = ""
    tabs: Sequence[str] = ()
    """A workbook names every tab here, also those that are hidden or were not asked for."""

    def above(self, sheet: Sheet, line: int, since: int = 0) -> list[Line]:
        """`above` gives the text and the sheet's own rows between two lines."""
        return sorted(each for each in (*self.lines, *map(sheet.line_of, sheet.head)) if since < each.number < line)


def sheet_of(rows: Sequence[Row], spans: Spans | None = None, text: Sequence[Line] = ()) -> Sheet:
    filled = [row for row in rows if is_filled(row)]
    return Sheet(
        filled[:HEAD_ROWS], lambda _: ((line, list(cells)) for line, cells in filled), spans=spans or {}, text=text
    )


def is_filled(row: Row) -> bool:
    return any(map(str.strip, row[1]))
