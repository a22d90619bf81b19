"""Finds the tables in a document: by the names given to their columns, by their headings, or by their cells."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.remedies import Field, Fill
from app.readers.faults import COLUMNS, UnclearColumns, file_fault, quoted
from app.readers.records import SKIPPED, ReadOptions
from app.readers.source.sheets import Document, Form, Sheet
from app.readers.tables.table import Places, Sample, Table, TableKind, header_key, passed_over_warning, sample_below

_TITLES = {
    SKIPPED: "Not read",
    "player1": "First player",
    "player2": "Second player",
    "players": "Both players",
    "first_name1": "First name (White or first)",
    "first_name2": "First name (Black or second)",
    "result_for_white": "Result, White’s score first",
    "score1": "Score (White or first)",
    "score2": "Score (Black or second)",
    "rating1": "Rating (White or first)",
    "rating2": "Rating (Black or second)",
    "colour": "Colour of first player",
    "bye": "Kind of bye",
    "born": "Birth year or date",
}


def column_title(name: str) -> str:
    return _TITLES.get(name) or re.sub("[Ff]ide", "FIDE", name.replace("_", " ").capitalize())


def tables_in(document: Document, kind: TableKind, options: ReadOptions) -> list[Table]:
    """`tables_in` gives the best reading of each sheet, sure or not."""
    named = named_places(options.columns, kind) if options.columns else None
    tables = []
    for sheet in (sheet for sheet in document.sheets if sheet.head):
        if named:
            table = _as_named(document, sheet, kind, named)
        else:
            table = (
                _as_remembered(document, sheet, kind, options)
                or _under_header(document, sheet, kind)
                or _by_cells(document, sheet, kind)
            )
        if table:
            tables.append(table)
    return tables


def chosen(tables: Sequence[Table], kind: TableKind, options: ReadOptions) -> list[Table]:
    """`chosen` gives the tables of one document that are to be read."""
    sure = [table for table in tables if not table.reading.doubt]
    if not sure:
        return []
    if sure[0].document.form is Form.DELIMITED:
        return [max(sure, key=lambda table: (len(table.columns) - len(table.reading.by_cells), entries(table, kind)))]
    filled = [table for table in sure if table.sheet.head[-1][0] >= table.first_line]
    if sure[0].is_on_page:
        return [table for table in filled if entries(table, kind)] if options.columns else filled
    if options.columns:
        filled = [table for table in filled if entries(table, kind)] or filled
    filled = [table for table in filled if not is_by_cells(table, kind)] or filled
    return filled or sure[:1]


def is_by_cells(table: Table, kind: TableKind) -> bool:
    """The table's headings alone would not do."""
    return not kind.is_complete(table.columns.keys() - table.reading.by_cells)


def entries(table: Table, kind: TableKind) -> int:
    """The entries are counted among the table's first rows."""
    if not kind.is_complete(table.columns):
        return 0
    return sum(bool(kind.is_entry(by_column(cells, table.columns))) for cells in table.sample.rows)


def by_column(cells: list[str], columns: dict[str, int]) -> dict[str, str]:
    return {column: cells[index].strip() if index < len(cells) else "" for column, index in columns.items()}


def _under_header(document: Document, sheet: Sheet, kind: TableKind) -> Table | None:
    headers = [(row, places) for row in sheet.head if kind.is_header(places := kind.places(row[1]))]
    if not headers:
        return None
    # A lone known word, as in `Name: Spring list`, may be a title above the real header.
    (line, cells), places = next((header for header in headers if len(header[1]) > 1), headers[0])
    lower_line, lower = next((row for row in sheet.head if row[0] > line), (0, []))
    if merged := _two_rows_of_headings(cells, lower, kind):
        line, cells, places = lower_line, merged, kind.places(merged)
    sample = sample_below(sheet, cells, line + 1)
    reading = kind.read(sample, places)
    width = max(len(cells), max(reading.columns.values(), default=0) + 1) if sheet.delimiter else sample.width
    return Table(document, sheet, reading, line + 1, width, cells)


def _two_rows_of_headings(upper: list[str], lower: list[str], kind: TableKind) -> list[str]:
    """`White` may stand over `Name` and `Rating`."""
    if not kind.is_header(kind.places(lower)):
        return []
    merged, over, is_split = [], "", False
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        over = top.strip() or over
        both = f"{over} {bottom}"
        goes_on = bool(over and bottom.strip() and kind.places([both]) and "result" not in kind.places([bottom]))
        merged.append(both if goes_on else bottom or top)
        is_split = is_split or goes_on
    return merged if is_split and kind.is_header(kind.places(merged)) else []


def _by_cells(document: Document, sheet: Sheet, kind: TableKind) -> Table:
    start = next((position for position, (_, cells) in enumerate(sheet.head) if kind.is_data(cells)), None)
    if start is None:
        start = min(1, len(sheet.head) - 1)
    first_line, first = sheet.head[start]
    filled = sum(bool(cell.strip()) for cell in first)
    wide = [row for row in sheet.head[:start] if 2 * sum(bool(cell.strip()) for cell in row[1]) > filled]
    # Rows that only lack their result belong to the table, so the heading is the first row of its width.
    line, header = next((row for row in wide if kind.places(row[1])), wide[0] if wide else (0, []))
    first_line = line + 1 if header else first_line
    sample = sample_below(sheet, header, first_line)
    reading = kind.read(sample, kind.places(header))
    width = max(_usual_width(sample.rows), len(header), max(reading.columns.values(), default=0) + 1)
    return Table(document, sheet, reading, first_line, width, header)


def _usual_width(rows: Sequence[list[str]]) -> int:
    widths = Counter(map(len, rows))
    return min(widths, key=lambda width: (-widths[width], width), default=0)


def _as_remembered(document: Document, sheet: Sheet, kind: TableKind, options: ReadOptions) -> Table | None:
    for line, cells in sheet.head if options.remembered else ():
        if names := options.remembered.get(header_key(kind, cells) or ""):
            sample = sample_below(sheet, cells, line + 1)
            reading = kind.read_named(sample, named_places(names, kind))
            note = Message(
                "The columns were read as you named them for these headings before: {names}.",
                code="columns-as-before",
                names=Fill(Field.COLUMNS, ",".join(names)),
            )
            width = max(len(cells), len(names), _usual_width(sample.rows))
            return Table(document, sheet, reading, line + 1, width, cells, [note], is_remembered=True)
    return None


def named_places(names: Sequence[str], kind: TableKind) -> Places:
    places: Places = {}
    for index, name in enumerate(names):
        if name.strip() in ("", SKIPPED):
            continue
        column = next(iter(kind.places([name])), None)
        if column is None:
            message = "{columns} does not know {name}. Use {known}, or - to skip a column."
            raise Refusal(
                message, code="no-such-column", columns=COLUMNS, name=quoted(name), known=", ".join(kind.choices)
            )
        if column in places:
            raise Refusal(
                "{columns} names {column} twice. Use - for the one to skip.",
                code="column-named-twice",
                columns=COLUMNS,
                column=column,
            )
        places[column] = [index]
    if kind.read_named(Sample([], []), places).doubt:
        raise Refusal("{columns} must name {needs}.", code="columns-incomplete", columns=COLUMNS, needs=kind.needs)
    return places


def _as_named(document: Document, sheet: Sheet, kind: TableKind, places: Places) -> Table | None:
    columns = kind.read_named(Sample([], []), places).columns
    titles: list[int] = []
    header: list[str] = []
    for position, (line, cells) in enumerate(sheet.head):
        named = by_column(cells, columns)
        is_entry = kind.is_entry(named)
        if is_entry is False or len(kind.places(named.values())) >= min(2, len(columns)):
            titles.append(line)
            header = cells if len(cells) > max(columns.values()) and (not header or all(named.values())) else header
            continue
        below = [cells for _, cells in sheet.head[position:]]
        width = max(_usual_width(below), len(header), max(columns.values()) + 1)
        reading = kind.read_named(sample_below(sheet, header, line), places)
        return Table(
            document, sheet, reading, line, width, header, passed_over_warning(titles, kind.holds), is_named=True
        )
    return None


def unclear(table: Table, kind: TableKind, doubt: str, **changes: int) -> UnclearColumns:
    """The refusal shows the best guess, to be confirmed or corrected."""
    names = table.names(**changes)
    reason = doubt if kind.is_complete(names) else "The headings do not make clear what each column holds."
    shown = table.shown(kind, **changes)._replace(doubt=reason)
    line = max(table.first_line - bool(table.header), 1)
    if kind.is_complete(names):
        sentence = "{doubt} If this is right, give {guess}. It names the columns in order, and - skips one."
    else:
        sentence = "{doubt} Add a header, or name the columns in order, as in {guess}."
        names = tuple(kind.example.split(","))
    cause = Message(sentence, code="columns-unclear", doubt=doubt, guess=Fill(Field.COLUMNS, ",".join(names)))
    return UnclearColumns(file_fault(table.document.name, line, cause).message, shown)


def no_table(name: str, documents: Sequence[Document], kind: TableKind, options: ReadOptions) -> Refusal:
    unnamed = replace(options, columns=None, remembered={})
    tables = [table for document in documents for table in tables_in(document, kind, unnamed)]
    if not tables:
        if all(document.form is Form.PAGE for document in documents):
            return file_fault(
                name,
                None,
                "The page has no table of {holds}. Save the page that shows them.",
                code="page-without-table",
                holds=kind.holds,
            )
        return file_fault(name, None, "The file has no rows. Save or export it again.", code="file-without-rows")
    best = max(
        tables, key=lambda table: (entries(table, kind), len(table.columns), table.width * len(table.sample.rows))
    )
    line, cells = best.sheet.head[0]
    beginning = quoted(", ".join(filter(None, cells)))
    if options.columns:
        message = "No row fits {columns}; the first is {beginning}. Name every column in order, with - to skip one."
        return UnclearColumns(
            file_fault(name, line, message, code="columns-not-found", columns=COLUMNS, beginning=beginning).message,
            best.shown(kind),
        )
    if kind.what_is_lacking and (cause := kind.what_is_lacking(best.sample, best.columns)):
        return UnclearColumns(
            file_fault(name, line, cause, code="table-lacks-games").message, best.shown(kind)._replace(doubt=cause)
        )
    if kind.is_complete(best.columns):
        return unclear(best, kind, best.reading.doubt)
    return unclear(
        best, kind, f"No row names the columns of a table of {kind.holds}: {kind.needs}. The file begins {beginning}."
    )


def note_of_cells(table: Table) -> list[Message]:
    """The note says what no heading said."""
    told = [f"{table.label(table.columns[column])} as “{column_title(column)}”" for column in table.reading.by_cells]
    sentence = "Going by what they hold, these were read: {told}. If that is wrong, correct it with {columns}."
    return [Message(sentence, code="columns-read-by-cells", told=", ".join(told), columns=COLUMNS)] if told else []
