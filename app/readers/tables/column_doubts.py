"""The columns of a table of games that are not read, but look as if they matter."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache

from app.domain.messages import Message
from app.domain.remedies import Field, Fill
from app.domain.results import BLACK_BY_FORFEIT, BLACK_WINS, PLAYED, WHITE_BY_FORFEIT, WHITE_WINS
from app.readers.glossary import Meaning, Topic
from app.readers.hints import cell_hints
from app.readers.records import GameFile, ReadOptions
from app.readers.tables.game_columns import dated_columns
from app.readers.tables.search import note_of_cells
from app.readers.tables.table import Table
from app.readers.values import likeness, results
from app.readers.words import FRIENDLY

_MINUTES = ("time", "minutes", "mins", "min", "clock", "tempo", "tijd", "zeit")
_FRIENDLY = re.compile(rf"\b(?:{'|'.join(FRIENDLY)})\b", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2,}")
_BY_FORFEIT = {WHITE_WINS: WHITE_BY_FORFEIT, BLACK_WINS: BLACK_BY_FORFEIT}


def with_time_control(file: GameFile, table: Table, options: ReadOptions) -> Table:
    """A column that is not read, but may hold time controls, is a hint at the list."""
    sample, columns = table.sample, table.columns
    if options.list_name or {"list", "time_control"} & columns.keys():
        return table
    for index in sample.others(columns):
        is_minutes = sample.heading(index) in _MINUTES and sample.mostly(index, str.isdigit)
        if is_minutes or sample.mostly(index, likeness.like_time_control):
            choices = (Meaning.TIME_CONTROL, Meaning.SKIP)
            if file.glossary.meaning(Topic.COLUMN, table.word_for(index), choices) is Meaning.TIME_CONTROL:
                return table.with_column("time_control", index)
    return table


def column_notes(table: Table) -> Iterator[Message]:
    """The notes are on how the columns were read, and on those that were not, but look as if they matter."""
    yield from note_of_cells(table)
    sample, columns = table.sample, table.columns
    if "date" not in columns and (dated := dated_columns(sample, columns)):
        guess = Fill(Field.COLUMNS, ",".join(table.names(date=dated[0])))
        yield Message(
            "{column} holds dates, and was not read. To read it, give {guess}.",
            code="dates-not-read",
            column=table.label(dated[0]),
            guess=guess,
        )
    for index in sample.others(columns):
        if _may_change_results(table, sample.cells(index)):
            sentence = "{column} holds results or draws, and was not read. Move them to the column of results."
            yield Message(sentence, code="results-not-read", column=table.label(index))


def note_getter(table: Table, sides: Sequence[int]) -> Callable[[list[str]], list[str]] | None:
    """The getter gives a row's unread cells that speak of a forfeit or a friendly, or are marks under such a heading.

    The players' names are left out of them, since the answers are remembered.
    """
    others = [index for index in range(table.width) if index not in table.columns.values()]

    def tells(text: str) -> bool:
        return bool(results.SPEAKS_OF_FORFEIT.search(text) or ("rated" not in table.columns and _FRIENDLY.search(text)))

    @lru_cache(maxsize=1024)
    def note(index: int, cell: str) -> str:
        heading = table.header[index].strip() if index < len(table.header) else ""
        if tells(heading) and cell.strip().casefold() not in ("", "-", "0", "no", "n", "false"):
            return f"{heading}: {cell}"
        return cell if tells(cell) else ""

    def without_names(text: str, cells: list[str]) -> str:
        names = {word.casefold() for side in sides for word in _WORD.findall(cells[side])}
        return _WORD.sub(lambda word: "NAME" if word[0].casefold() in names else word[0], text)

    def notes(cells: list[str]) -> list[str]:
        return [without_names(text, cells) for index in others if (text := note(index, cells[index]))]

    return notes if others else None


def settle_notes(file: GameFile, notes: Mapping[int, Sequence[str]]) -> None:
    """No game is rated against its note, unless the organiser says so. The notes are by line."""
    for at, row in enumerate(file.rows if notes else ()):
        for note in notes.get(row.line, ()) if row.result in PLAYED else ():
            forfeit = (Meaning.FORFEIT,) if results.SPEAKS_OF_FORFEIT.search(note) else ()
            if not (forfeit or row.rated):
                continue
            meaning = file.glossary.meaning(Topic.NOTE, note, (*forfeit, Meaning.UNRATED, Meaning.RATED), row.line)
            if meaning is Meaning.FORFEIT and row.result in _BY_FORFEIT:
                file.rows[at] = row = row._replace(result=_BY_FORFEIT[row.result])
            elif meaning in (Meaning.FORFEIT, Meaning.UNRATED):
                file.rows[at] = row = row._replace(rated=False)


def _may_change_results(table: Table, unread: list[str]) -> bool:
    """A replay's result in a column of its own may change a result, as may `draw` in a note beside a winner."""
    if table.columns.keys().isdisjoint(("result", "score1", "draw")):
        winners = table.sample.cells(table.columns["winner"]) if "winner" in table.columns else []
        return any(
            results.says_draw(cell) and not results.says_draw(own) for cell, own in zip(unread, winners, strict=False)
        )
    return "result" in table.columns and not all(unread) and any(map(likeness.like_result, unread))


def hinting_columns(table: Table, options: ReadOptions) -> list[int]:
    """Some of their cells speak of fast games or of a variant, as `Summer Rapidplay` does under `Section`."""
    sample, has_list = table.sample, bool(options.list_name or {"list", "time_control"} & table.columns.keys())
    return [
        index
        for index in sample.others(table.columns)
        if index < table.width
        and any(cell_hints(cell, has_list=has_list) for cell in sample.cells(index))
        and not sample.mostly(index, likeness.like_time_control)
    ]
