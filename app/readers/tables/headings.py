"""Finds the table in a file: its sheet or delimiter, its header, and which column holds what."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import dropwhile

from app.domain.errors import Refusal
from app.domain.names import text_key
from app.domain.progress import Progress
from app.domain.remedies import Field, Fill
from app.domain.words import counted, listed
from app.readers.faults import COLUMNS, SHEET, file_fault, quoted
from app.readers.records import ReadOptions
from app.readers.source.delimited import delimited_sheets
from app.readers.source.file import Source
from app.readers.source.sheets import Row, Sheet
from app.readers.source.text import Text
from app.readers.values.cells import unguarded

_TOTAL = re.compile(r"(?:total|average)s?(?: players| members| games| rating)?(?:$|:| [0-9])")
_CREDIT = re.compile(r"chess-results|https?://|^\W+$")


@dataclass(frozen=True)
class TableKind:
    """What tells a table of games from one of players, and either from the titles above it."""

    holds: str
    headings: Mapping[str, tuple[str, ...]]
    """For each column, its headings as `heading_key` gives them, the most telling first."""
    is_complete: Callable[[Collection[str]], bool]
    needs: str
    example: str
    is_entry: Callable[[Mapping[str, str]], bool | None]
    """Whether a row's cells are data; False for a title or a foreign header, None where nothing shows it."""


@dataclass(frozen=True)
class Table:
    name: str
    sheet: Sheet
    columns: dict[str, int]
    first_line: int
    width: int
    header: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def rows(self, progress: Progress) -> Iterator[Row]:
        return dropwhile(lambda row: row[0] < self.first_line, self.sheet.rows(progress))

    def text(self, cell: str) -> str:
        return unguarded(cell) if self.sheet.delimiter else cell

    def unread(self, overruled: Collection[str] = ()) -> list[str]:
        """The headings of the columns that play no part."""
        read = {index for column, index in self.columns.items() if column not in overruled}
        return [quoted(cell) for index, cell in enumerate(self.header) if cell.strip() and index not in read]

    def repeats_header(self, cells: list[str]) -> bool:
        return bool(self.header) and all(
            heading_key(cells[index]) == heading_key(self.header[index]) for index in self.columns.values()
        )

    def fitted(self, cells: list[str]) -> list[str]:
        """As wide as the table. A surplus cell means that a delimiter split another, and moved all that follow."""
        if self.sheet.delimiter and any(map(str.strip, cells[self.width :])):
            raise Refusal(
                f"The row has {len(cells)} cells, but the table has {counted(self.width, 'column')}. "
                f'Put quotation marks round a cell that holds {self.sheet.delimiter!r}, as in "Lee, Ann" or "0,5".'
            )
        return cells[: self.width] + [""] * (self.width - len(cells))


def heading_key(text: str) -> str:
    """Without case, spacing, punctuation or a hint in brackets, as in `Date (dd/mm/yy)`."""
    return re.sub(r"\([^()]*[/,][^()]*\)|\((?:y+|s)\)|[\W_]", "", text_key(text[:100]))


def is_footer(filled_cells: list[str]) -> bool:
    """A row of totals, a rule, or the credit that a website puts under its table."""
    first = text_key(filled_cells[0])
    return bool(_TOTAL.match(first) or (len(filled_cells) == 1 and _CREDIT.search(first)))


def passed_over_warning(lines: list[int], holds: str) -> list[str]:
    where = f"line{'s' * (len(lines) > 1)} {listed([*map(str, lines)])}"
    return [f"Passed over as headings or notes, not {holds}: {where}."] if lines else []


def find_table(file: Source | Text, kind: TableKind, options: ReadOptions, progress: Progress) -> Table:
    """`file` is a workbook or delimited text."""
    named = _named_columns(options.columns, kind) if options.columns else None
    sheets: Iterable[Sheet]
    if isinstance(file, Text):
        sheets = delimited_sheets(file)
    else:
        from app.readers.source.workbooks import workbook_sheets

        sheets = workbook_sheets(file, options.sheet, progress)
    tables, tops = [], []
    for sheet in sheets:
        tops += sheet.head[:1]
        if table := _as_named(file.name, sheet, kind, named) if named else _under_header(file.name, sheet, kind):
            tables.append(table)
    if not tables:
        raise _no_table(file.name, kind, tops, bool(named))
    if isinstance(file, Text):
        return max(tables, key=lambda table: (len(table.columns), _entries(table, kind)))
    return _only_sheet(file.name, tables, kind, bool(named))


def _only_sheet(name: str, tables: list[Table], kind: TableKind, named: bool) -> Table:
    filled = [table for table in tables if table.sheet.head[-1][0] >= table.first_line]
    if named:
        filled = [table for table in filled if _entries(table, kind)] or filled
    if len(filled) > 1:
        titles = listed([quoted(table.sheet.title) for table in filled])
        raise file_fault(
            name,
            None,
            "Several sheets hold {what}: {titles}. Choose one with {sheet}.",
            what=kind.holds,
            titles=titles,
            sheet=SHEET,
        )
    return (filled or tables)[0]


def _entries(table: Table, kind: TableKind) -> int:
    below = [cells for line, cells in table.sheet.head if line >= table.first_line]
    return sum(bool(kind.is_entry(_by_column(cells, table.columns))) for cells in below)


def _by_column(cells: list[str], columns: dict[str, int]) -> dict[str, str]:
    return {column: cells[index].strip() if index < len(cells) else "" for column, index in columns.items()}


def _places(cells: Iterable[str], kind: TableKind) -> dict[str, list[int]]:
    """For each known column, where its most telling heading stands."""
    keys = [heading_key(cell) if cell else "" for cell in cells]
    places = {}
    for column, headings in kind.headings.items():
        if heading := next((heading for heading in headings if heading in keys), None):
            places[column] = [index for index, key in enumerate(keys) if key == heading]
    return places


def _under_header(name: str, sheet: Sheet, kind: TableKind) -> Table | None:
    headers = [(row, places) for row in sheet.head if kind.is_complete(places := _places(row[1], kind))]
    if not headers:
        return None
    # A lone known word, as in `Name: Spring list`, may be a title above the real header.
    (line, cells), places = next((header for header in headers if len(header[1]) > 1), headers[0])
    for indexes in places.values():
        if len(indexes) > 1:
            message = (
                "{count} columns are headed {heading}. "
                "Rename one, or name the columns with {columns}, where - skips one."
            )
            raise file_fault(
                name, line, message, count=len(indexes), heading=quoted(cells[indexes[0]]), columns=COLUMNS
            )
    return Table(name, sheet, {column: indexes[0] for column, indexes in places.items()}, line + 1, len(cells), cells)


def _named_columns(names: tuple[str, ...], kind: TableKind) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, name in enumerate(names):
        if name.strip() in ("", "-"):
            continue
        column = next(iter(_places([name], kind)), None)
        if column is None:
            known = ", ".join(kind.headings)
            raise Refusal(
                "{columns} does not know {name}. Use {known}, or - to skip a column.",
                columns=COLUMNS,
                name=quoted(name),
                known=known,
            )
        if column in columns:
            raise Refusal("{columns} names {column} twice. Use - for the one to skip.", columns=COLUMNS, column=column)
        columns[column] = index
    if not kind.is_complete(columns):
        raise Refusal("{columns} must name {needs}.", columns=COLUMNS, needs=kind.needs)
    return columns


def _as_named(name: str, sheet: Sheet, kind: TableKind, columns: dict[str, int]) -> Table | None:
    titles: list[int] = []
    header: list[str] = []
    for position, (line, cells) in enumerate(sheet.head):
        named = _by_column(cells, columns)
        is_header = len(_places(named.values(), kind)) >= min(2, len(columns))
        if is_header or kind.is_entry(named) is False:
            titles.append(line)
            header = cells if len(cells) > max(columns.values()) else header
            continue
        widths = Counter(len(cells) for _, cells in sheet.head[position:])
        usual_width = min(widths, key=lambda width: (-widths[width], width))
        width = max(usual_width, len(header), max(columns.values()) + 1)
        return Table(name, sheet, columns, line, width, header, passed_over_warning(titles, kind.holds))
    return None


def _no_table(name: str, kind: TableKind, tops: list[Row], named: bool) -> Refusal:
    if not tops:
        return file_fault(name, None, "The file has no rows. Save or export it again.")
    line, cells = tops[0]
    beginning = quoted(", ".join(filter(None, cells)))
    if named:
        message = "No row fits {columns}; the first is {beginning}. Name every column in order, with - to skip one."
    elif cells[0].lstrip().startswith(("<", "{")):
        return file_fault(name, line, "This is a web page, XML or JSON, not a table. Save it as CSV or xlsx.")
    else:
        message = (
            "No row names the columns of a table of {holds}: {needs}. The file begins {beginning}. "
            "Add a header, or name the columns in order, as in {example}."
        )
    return file_fault(
        name,
        line,
        message,
        holds=kind.holds,
        needs=kind.needs,
        beginning=beginning,
        columns=COLUMNS,
        example=Fill(Field.COLUMNS, kind.example),
    )
