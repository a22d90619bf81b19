"""Which tabs of a workbook are read. Every tab is named, and one that looks as if it should be read is asked about."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from app.domain.names import name_key
from app.domain.progress import no_progress
from app.domain.results import MIRRORED
from app.readers.glossary import Meaning, Topic
from app.readers.records import GameFile, ReadFile, Tab
from app.readers.source.sheets import Document, Sheet, is_filled
from app.readers.tables.search import by_column
from app.readers.tables.table import Table, TableKind
from app.readers.values.likeness import like_name

READ_OR_SKIP = (Meaning.READ, Meaning.SKIP)
_NAMES = ("name", "first_name", "last_name", "white", "black", "player1", "player2", "winner", "loser", "players")
_FEWEST_DIGITS = 3


def tabs_to_read(
    file: ReadFile,
    found: Sequence[Table],
    sure: Sequence[Table],
    kind: TableKind,
    looks_right: Callable[[Sheet], bool],
    is_certain: Callable[[Sheet], bool] = lambda _: True,
) -> list[Table]:
    """`found` has each tab's best reading, and `sure` those that need no confirming."""
    document, read = sure[0].document, list[Table]()
    for sheet in (sheet for sheet in document.sheets if sheet.head):
        own = next((table for table in sure if table.sheet is sheet), None)
        alike = None if own else _with_headings_of(read[-1] if read else sure[0], sheet, kind)
        if (table := own or (alike if read else None)) and (table is sure[0] or is_certain(sheet)):
            read.append(table)
        elif own or alike or looks_right(sheet):
            guesses = (each for each in found if each.sheet is sheet and kind.is_complete(each.columns))
            table = own or alike or next(guesses, None)
            choices = READ_OR_SKIP if table else (Meaning.SKIP,)
            if file.glossary.meaning(Topic.TAB, sheet.title, choices) is Meaning.READ and table:
                read.append(table)
    return read


def numbered_through(file: ReadFile, tables: Sequence[Table]) -> list[Table]:
    """Lines must differ, since answers name them. So row 3 of the second tab that is read is line 1003."""
    step = 0
    if len(tables) > 1:
        last = max(line for table in tables for line, _ in filter(is_filled, table.sheet.rows(no_progress)))
        step = 10 ** max(len(str(last)), _FEWEST_DIGITS)
    offsets = {table.sheet.title: position * step for position, table in enumerate(tables)}
    name_tabs(file, tables[0].document, offsets)
    file.tabs = [tab._replace(offset=offsets.get(tab.title, 0)) for tab in file.tabs]
    return [_moved(table, offsets[table.sheet.title]) for table in tables]


def name_tabs(file: ReadFile, document: Document, read: Collection[str]) -> None:
    file.tabs = [Tab(title, title in read) for title in document.tabs]


def repeated_tabs(file: GameFile) -> set[str]:
    """A tab of all games may stand beside one for each month. These are the tabs that are to be left out for that."""
    if sum(tab.is_read for tab in file.tabs) < 2:
        return set()
    keys = [name_key(person.name) for person in file.people]
    by_tab = defaultdict[Tab | None, Counter[object]](Counter)
    for row in file.rows:
        if row.black is not None:
            white, black = keys[row.white], keys[row.black]
            game = min((white, black, row.result), (black, white, MIRRORED[row.result]))
            by_tab[file.tab_at(row.line)][row.date, game] += 1
    earlier, skipped = Counter[object](), set[str]()
    for tab, games in sorted(by_tab.items(), key=lambda each: -each[1].total()):
        repeats = tab and 2 * (games & earlier).total() > games.total()
        if tab and repeats and file.glossary.meaning(Topic.REPEATED_TAB, tab.title, READ_OR_SKIP) is Meaning.SKIP:
            skipped.add(tab.title)
        else:
            earlier += games
    return skipped


def _with_headings_of(model: Table, sheet: Sheet, kind: TableKind) -> Table | None:
    """A tab fits if it has no headings of its own, and most of its rows are entries under the model's."""

    def fits(cells: list[str]) -> bool:
        texts = by_column(cells, model.columns)
        names = [texts[column] for column in _NAMES if texts.get(column)]
        return bool(names and kind.is_entry(texts) and all(map(like_name, names)))

    filled = [(cells, sum(map(bool, map(str.strip, cells)))) for _, cells in sheet.head]
    rows = [cells for cells, count in filled if count >= min(2, len(model.columns))]
    if not rows or kind.is_entry(by_column(rows[0], model.columns)) is False:
        return None
    if 2 * sum(map(fits, rows)) <= len(rows):
        return None
    width = max(model.width, *map(len, rows))
    return replace(model, sheet=sheet, first_line=sheet.head[0][0], width=width, warnings=[])


def _moved(table: Table, offset: int) -> Table:
    if not offset:
        return table
    sheet = table.sheet
    moved = replace(
        sheet,
        head=[(line + offset, cells) for line, cells in sheet.head],
        rows=lambda progress: ((line + offset, cells) for line, cells in sheet.rows(progress)),
        spans={line + offset: spans for line, spans in sheet.spans.items()},
    )
    return replace(table, sheet=moved, first_line=table.first_line + offset)
