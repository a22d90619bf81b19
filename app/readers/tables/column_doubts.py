"""The columns of a table of games that are not read, but look as if they matter."""

from collections.abc import Iterator

from app.domain.messages import Message
from app.domain.remedies import Field, Fill
from app.readers.glossary import Meaning, Topic
from app.readers.hints import cell_hints
from app.readers.records import GameFile, ReadOptions
from app.readers.tables.game_columns import dated_columns
from app.readers.tables.search import note_of_cells
from app.readers.tables.table import Sample, Table
from app.readers.values import likeness, results
from app.readers.words import FRIENDLY

_MINUTES = ("time", "minutes", "mins", "min", "clock", "tempo", "tijd", "zeit")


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
        if "rated" not in columns and any(cell.casefold() in FRIENDLY for cell in sample.cells(index)):
            sentence = "{column} calls a game friendly, and was not read. To leave one unrated, add a column rated."
            yield Message(sentence, code="friendlies-not-read", column=table.label(index))
        if _speaks_of_forfeit(sample, index):
            sentence = (
                "{column} speaks of a forfeit, and was not read. A game is a forfeit only if its result says so: 1F-0F."
            )
            yield Message(sentence, code="forfeits-not-read", column=table.label(index))
        if _may_change_results(table, sample.cells(index)):
            sentence = "{column} holds results or draws, and was not read. Move them to the column of results."
            yield Message(sentence, code="results-not-read", column=table.label(index))


def _speaks_of_forfeit(sample: Sample, index: int) -> bool:
    """A column speaks of a forfeit in a cell, or by a mark under that heading."""
    cells = sample.cells(index)
    is_marked = any(cell.casefold() not in ("", "-", "0", "no", "n", "false") for cell in cells)
    return any(map(results.SPEAKS_OF_FORFEIT.search, [*cells, sample.heading(index) if is_marked else ""]))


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
