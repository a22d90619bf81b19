"""Any file of games: tables, crosstables or lines of results in any container, a TRF or a PGN."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from app.domain.messages import Message
from app.domain.names import name_key
from app.domain.progress import Progress, no_progress
from app.domain.words import listed
from app.readers.crosstables.events import (
    Crosstable,
    chosen_crosstables,
    crosstables_in,
    read_crosstables,
    unsound_crosstable,
)
from app.readers.faults import SHEET
from app.readers.pgn import looks_like_pgn, read_pgn
from app.readers.records import GameFile, ReadOptions
from app.readers.source.documents import documents, has_marked_up_table
from app.readers.source.file import Source, find_source
from app.readers.source.sheets import Document, Form, Line, Sheet
from app.readers.source.text import Text
from app.readers.tables.game_columns import GAMES
from app.readers.tables.game_lines import is_bye_line, table_of_lines
from app.readers.tables.games import read_game_tables
from app.readers.tables.search import chosen, entries, is_by_cells, no_table, tables_in
from app.readers.tables.table import Table
from app.readers.trf.lines import looks_like_trf
from app.readers.trf.tournament import read_trf
from app.readers.values.likeness import like_result
from app.readers.values.results import RESULT_IN_TEXT, SPEAKS_OF_FORFEIT

_CELLS_OF_A_LINE = 3


def read_games(
    path: Path, options: ReadOptions, progress: Progress = no_progress, *, name: str | None = None
) -> GameFile:
    """`name` is what the organiser calls a file that is kept under another name."""
    source = find_source(path, name)
    file = GameFile(source.name)
    if source.is_workbook:
        _read_found(file, source, options, progress)
        return file
    text = Text(source, options.encoding)
    file.encoding = text.unusual_encoding
    head = text.head()
    if looks_like_trf(head) or source.inner_name.endswith((".trf", ".trfx")):
        read_trf(file, text, options, progress)
    elif source.inner_name.endswith(".pgn") or (looks_like_pgn(head) and not has_marked_up_table(head)):
        read_pgn(file, text, options, progress)
    else:
        _read_found(file, text, options, progress)
    return file


def _read_found(file: GameFile, source: Source | Text, options: ReadOptions, progress: Progress) -> None:
    """Headings come before the evidence of cells. Where a page shows its games in two ways, the fuller is read."""
    tried: list[Document] = []
    unheaded: list[list[Table]] = []
    charts: list[Crosstable] = []
    for document in documents(source, options, progress):
        tried.append(document)
        tables = chosen(tables_in(document, GAMES, options), GAMES, options)
        is_headed = not all(is_by_cells(table, GAMES) for table in tables)
        if not options.columns and (document.form is Form.PAGE or not is_headed):
            charts += (found := crosstables_in(document))
            crosstables = chosen_crosstables(found)
            if crosstables and sum(each.meetings.games for each in crosstables) > _results(tables) * is_headed:
                read_crosstables(file, crosstables, options)
                _warn_of_unread(file, document, [each.chart.sheet for each in crosstables])
                return
        if is_headed:
            unheaded = [tables]
            break
        lines = table_of_lines(document) if document.form is Form.PAGE and not options.columns else None
        unheaded = [[lines] if lines else [], *unheaded, tables]
    tables = max(unheaded, key=_fullness) if len(unheaded) > 1 else unheaded[0]
    if not tables:
        raise unsound_crosstable(charts) or no_table(file.name, tried, GAMES, options)
    read_game_tables(file, tables, options, progress)
    _warn_of_unread(file, tables[0].document, [table.sheet for table in tables], charts)


def _results(tables: Sequence[Table]) -> int:
    return sum(entries(table, GAMES) for table in tables)


def _fullness(tables: Sequence[Table]) -> tuple[int, bool]:
    """Rows parted by tabs also pass for lines, but only their cells keep a rating or a club out of a name."""
    return _results(tables), any(table.sheet.delimiter and table.width > _CELLS_OF_A_LINE for table in tables)


def _warn_of_unread(file: GameFile, page: Document, read: Sequence[Sheet], charts: Sequence[Crosstable] = ()) -> None:
    if page.form is not Form.PAGE:
        return
    is_lines = not any(sheet is each for sheet in page.sheets for each in read)
    with_games = [each.chart.sheet for each in charts if each.meetings.games]
    numbers = [
        str(number)
        for number, sheet in enumerate(page.sheets, 1)
        if not any(sheet is each for each in read)
        and not (is_lines and sheet.text)
        and (
            any(sheet is each for each in with_games) or any(like_result(cell) for _, row in sheet.head for cell in row)
        )
    ]
    if numbers:
        sentence = (
            "Other tables of the page hold results, and were not read: {numbers}. "
            "To read one, give its number with {sheet}."
        )
        file.warnings.append(Message(sentence, numbers=listed(numbers), sheet=SHEET))
    if not is_lines:
        in_tables = {line for sheet in read for line, _ in sheet.head}
        _warn_of_text(file, [line for line in page.lines if line.number not in in_tables])


def _warn_of_text(file: GameFile, outside: Sequence[Line]) -> None:
    name_words = {word for person in file.people for word in name_key(person.name).split() if len(word) > 1}

    def says_who_forfeited(text: str) -> bool:
        return bool(SPEAKS_OF_FORFEIT.search(text)) and not name_words.isdisjoint(re.findall(r"\w+", name_key(text)))

    kinds: dict[str, Callable[[str], object]] = {
        "Results outside the tables were not read": RESULT_IN_TEXT.search,
        "Byes outside the tables were not read": is_bye_line,
        "A note speaks of a forfeit, but only the tables' results were read": says_who_forfeited,
    }
    for sentence, fits in kinds.items():
        if lines := [str(line.number) for line in outside if fits(line.text)]:
            file.warnings.append(f"{sentence}: line{'s' * (len(lines) > 1)} {listed(lines)}.")
