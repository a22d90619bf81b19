"""Tables of games: their columns and layouts."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from operator import itemgetter
from typing import NamedTuple, cast

from app.domain.errors import Refusal
from app.domain.progress import Progress
from app.domain.results import DRAW, Result
from app.readers.faults import COLUMNS, DATE, file_fault, row_fault
from app.readers.game_rows import DETAILS, Entry, Side, WrittenGames, fill_games
from app.readers.records import GameFile, ReadOptions
from app.readers.source.delimited import DELIMITERS
from app.readers.source.file import Source
from app.readers.source.text import Text
from app.readers.tables.headings import Table, TableKind, find_table, is_footer, passed_over_warning
from app.readers.values import results
from app.readers.values.dates import split_date

_ABSENT = -1
"""The index of the empty cell that is added to every row, and stands for each column that the table lacks."""


class _Layout(NamedTuple):
    first: str
    second: str
    outcome: str | None
    read_result: Callable[[str], Result | None]

    @property
    def columns(self) -> tuple[str | None, ...]:
        return self.first, self.second, self.outcome


_LAYOUTS = (
    _Layout("white", "black", "result", results.read_result),
    _Layout("player1", "player2", "result", results.read_score),
    _Layout("white", "black", "score1", results.read_result),
    _Layout("player1", "player2", "score1", results.read_score),
    _Layout("white", "black", "winner", results.read_result),
    _Layout("player1", "player2", "winner", results.read_score),
    _Layout("winner", "loser", "draw", results.read_draw_mark),
    _Layout("winner", "loser", "result", results.read_winners_score),
    _Layout("winner", "loser", None, results.read_draw_mark),
)

_HEADINGS = {
    "date": (
        "date",
        "gamedate",
        "dateplayed",
        "dateofgame",
        "matchdate",
        "dateofmatch",
        "playedon",
        "datetime",
        "utcdate",
        "datum",
        "timestamp",
    ),
    "white": ("white", "whiteplayer", "whitename", "playerwhite", "whiteplayername"),
    "black": ("black", "blackplayer", "blackname", "playerblack", "blackplayername"),
    "result": ("result", "score", "gameresult", "results", "res", "outcome"),
    "score1": ("score1", "whitescore", "whiteresult", "player1score", "playerascore"),
    "score2": ("score2", "blackscore", "blackresult", "player2score", "playerbscore"),
    "player1": ("player1", "playera", "playerone"),
    "player2": ("player2", "playerb", "playertwo"),
    "winner": ("winner", "whowon"),
    "loser": ("loser",),
    "draw": ("draw", "drawn", "isdraw", "wasdraw", "wasitadraw", "tie", "tied", "stalemate"),
    "list": ("list", "ratinglist"),
    "time_control": ("timecontrol", "tc"),
    "event": ("event", "eventname", "tournament", "competition"),
    "round": ("round", "rd", "rnd", "roundno", "roundnumber"),
    "rated": ("rated",),
    "colours_known": ("coloursknown", "colorsknown"),
    "bye": ("bye",),
    "white_fide_id": ("whitefideid",),
    "black_fide_id": ("blackfideid",),
    "white_namesake_id": ("whitenamesakeid",),
    "black_namesake_id": ("blacknamesakeid",),
}


def read_game_table(file: GameFile, source: Source | Text, options: ReadOptions, progress: Progress) -> None:
    table = find_table(source, _GAMES, options, progress)
    layout = _layouts(table.columns)[0]
    if "date" not in table.columns and not options.date:
        message = (
            "The table has no date column. Give its games a date with {date}, "
            "or, if the dates stand under another heading, name the columns with {columns}."
        )
        raise file_fault(file.name, max(table.first_line - 1, 1), message, date=DATE, columns=COLUMNS)
    file.warnings += table.warnings
    file.unread_columns = table.unread({"result", "score1", "winner"} - set(layout.columns))
    written = WrittenGames(
        partial(_entries, table, layout),
        tuple(detail for detail in DETAILS if detail in table.columns),
        layout.read_result,
        read_text=table.text,
        colours_known=layout.first == "white",
    )
    fill_games(file, written, options, progress)


def _layouts(columns: Collection[str]) -> list[_Layout]:
    return [layout for layout in _LAYOUTS if all(column in columns for column in layout.columns if column)]


def _entries(table: Table, layout: _Layout, file: GameFile, progress: Progress) -> Iterator[Entry]:
    columns, width = table.columns, table.width
    first, second = columns[layout.first], columns[layout.second]
    date, outcome = columns.get("date", _ABSENT), columns.get(layout.outcome or "", _ABSENT)
    white, black = _side_getter(columns, layout.first), _side_getter(columns, layout.second)
    # Two more, because itemgetter gives a tuple only for two indexes and up.
    details = itemgetter(*(columns[detail] for detail in DETAILS if detail in columns), _ABSENT, _ABSENT)
    heading = table.header[first] if table.header else None
    names_winner = layout.outcome == "winner"
    second_score = columns.get("score2") if layout.outcome == "score1" else None
    notes: list[int] = []
    for line, cells in table.rows(progress):
        if len(cells) != width or cells[first] == heading or not (cells[first].strip() and cells[second].strip()):
            try:
                cells = _mended(table, cells, outcome)
            except Refusal as refusal:
                file.problems.append(row_fault(line, refusal))
                continue
            if not _is_game(cells[first], cells[second], cells[outcome] if outcome != _ABSENT else "", cells):
                notes += [line] if any(map(str.strip, cells)) else []
                continue
            if table.repeats_header(cells):
                continue
        cells.append("")
        result = cells[outcome]
        if names_winner:
            result = _score_of_winner(cells[first], cells[second], result, cells[columns.get("draw", _ABSENT)])
        elif second_score is not None and cells[second_score].strip():
            result = f"{result.strip() or '?'}-{cells[second_score]}"
        yield line, cells[date], white(cells), black(cells), result, details(cells)
    file.warnings += passed_over_warning(notes, "games")


def _side_getter(columns: dict[str, int], side: str) -> Callable[[list[str]], Side]:
    ids = [columns.get(f"{side}_{kind}_id", _ABSENT) for kind in ("fide", "namesake")]
    getter = itemgetter(columns[side]) if ids == [_ABSENT, _ABSENT] else itemgetter(columns[side], *ids)
    return cast(Callable[[list[str]], Side], getter)


def _mended(table: Table, cells: list[str], outcome: int) -> list[str]:
    filled = [cell for cell in cells if cell.strip()]
    if len(filled) == 1 and any(filled[0].count(mark) >= max(2, len(table.columns) - 2) for mark in DELIMITERS):
        raise Refusal("The whole row stands in one cell. Separate its cells as the other rows do.")
    if table.sheet.delimiter == "," and len(cells) > table.width and cells[outcome : outcome + 2] == ["0", "5"]:
        raise Refusal("The comma splits the result 0,5 into two cells. Write 0.5.")
    return table.fitted(cells)


def _is_game(first: str, second: str, outcome: str, cells: list[str]) -> bool:
    """Not an empty row, a date filled in ahead, or a note such as `Round 2`."""
    filled = [cell for cell in cells if cell.strip()]
    if first.strip() and second.strip():
        return True
    return bool((first + second + outcome).strip()) and len(filled) > 1 and not is_footer(filled)


def _score_of_winner(first: str, second: str, winner: str, draw: str) -> str:
    """A `winner` cell beside both players holds a name, a colour or `draw`."""
    if _reads(results.read_draw_mark, draw) and results.read_draw_mark(draw) == DRAW:
        return DRAW
    if winner.strip() in ("0", "1"):
        # A score or a player's number? As this text it is refused.
        return f"winner {winner}"
    return results.score_of_winner(winner, first, second) or winner


def _is_entry(cells: Mapping[str, str]) -> bool | None:
    layout = _layouts(cells)[0]
    date, outcome = cells.get("date", ""), cells.get(layout.outcome or "", "")
    names = bool(cells[layout.first]) + bool(cells[layout.second])
    if names and outcome and _reads(layout.read_result, outcome):
        return True
    if names < 2:
        return False
    if date and _reads(split_date, date):
        return True
    # Headings are words; a first game with a slip in it still has a digit, or a letter for its result.
    checked = date + ("" if layout.outcome == "winner" else outcome)
    return False if len(checked) > 2 and not re.search("[0-9]", checked) else None


def _reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except Refusal:
        return False
    return True


_GAMES = TableKind(
    holds="games",
    headings=_HEADINGS,
    is_complete=lambda columns: bool(_layouts(columns)),
    needs="white, black and result; or player1, player2 and result; or winner and loser",
    example="date,white,black,result",
    is_entry=_is_entry,
)
