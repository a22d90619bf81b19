"""The columns that make a table of games into the cards of team matches."""

import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import PurePath

from app.domain.errors import Refusal
from app.domain.limits import MAX_BOARDS
from app.domain.names import checked_name, name_key
from app.domain.progress import no_progress
from app.domain.results import DOUBLE_FORFEIT
from app.readers import words
from app.readers.faults import quoted, row_fault
from app.readers.matches import AWAY_TEAM, HOME_TEAM
from app.readers.records import CardRow, EmptyBoard, GameFile, GameRow, UnplayedRow
from app.readers.tables.layouts import layout_of
from app.readers.tables.table import Table
from app.readers.values import cells
from app.readers.values.player_cells import read_name_cell
from app.readers.values.results import read_result

_HEADINGS = HOME_TEAM, AWAY_TEAM, words.BOARD


def are_cards(tables: Sequence[Table]) -> bool:
    return all(map(_columns, tables))


def read_cards(file: GameFile, tables: Sequence[Table]) -> None:
    """It follows the reading of the games. Those that name no event get the file's name as their league's."""
    rows: dict[int, GameRow | UnplayedRow] = {row.line: row for row in file.rows}
    rows |= {row.line: row for row in file.unplayed}
    for table in tables:
        _read_table(file, table, _columns(table), rows)
        labels = {table.label(index) for index in _columns(table)}
        file.unread_columns = [each for each in file.unread_columns if each not in labels]
    league = PurePath(file.name).stem
    file.rows = [row._replace(event=row.event or league) for row in file.rows if row.line in file.cards]
    file.unplayed = [row._replace(event=row.event or league) for row in file.unplayed if row.line in file.cards]
    file.problems.sort(key=lambda problem: problem.line)


def _columns(table: Table) -> list[int]:
    others = table.sample.others(table.columns)
    found = [next((at for at in others if table.sample.heading(at) in headings), None) for headings in _HEADINGS]
    return [] if None in found else [at for at in found if at is not None]


def _read_table(file: GameFile, table: Table, columns: Sequence[int], rows: dict[int, GameRow | UnplayedRow]) -> None:
    layout, teams, empty = layout_of(table.columns), ["", ""], dict[int, CardRow]()
    assert layout
    for line, row_cells in table.rows(no_progress):
        *named, board, first, second, result = (
            table.text(row_cells[at]).strip() if at < len(row_cells) else ""
            for at in (*columns, *(table.columns.get(each or "", sys.maxsize) for each in layout[:3]))
        )
        if not ((row := rows.get(line)) or _is_empty(first, second, result)):
            continue
        # A card's teams are often written only beside its first board.
        teams = named if any(named) or board == "1" else teams
        try:
            home, away = (checked_name(name, "team's name") for name in teams)
            if not (board.isdecimal() and len(board) < 4 and 1 <= int(board) <= MAX_BOARDS):
                sentence = "{text} is not a board. Write its number on the card, from 1 to {most}."
                raise Refusal(sentence, code="not-a-board", text=quoted(board), most=MAX_BOARDS)
        except Refusal as refusal:
            file.problems.append(row_fault(line, refusal))
            continue
        if row is None:
            empty[line] = CardRow(home, away, int(board), white_is_first=True, home_is_first=True)
            continue
        white = row.white if isinstance(row, UnplayedRow) else file.people[row.white]
        white_is_first = False
        with suppress(Refusal):
            white_is_first = not cells.is_default(first) and name_key(white.name) == name_key(read_name_cell(first))
        file.cards[line] = CardRow(home, away, int(board), white_is_first, layout.first == "player1")
    _keep_empty_boards(file, empty)


def _is_nobody(name: str) -> bool:
    return not name.strip("-–—") or cells.is_default(name) or cells.is_bye(name)


def _is_empty(first: str, second: str, result: str) -> bool:
    with suppress(Refusal):
        return all(map(_is_nobody, (first, second))) and read_result(result) == DOUBLE_FORFEIT
    return False


def _keep_empty_boards(file: GameFile, empty: Mapping[int, CardRow]) -> None:
    """Such a row is no game, and stays a problem unless the boards of its card run on to one that is."""
    kept = set()
    for line, card in empty.items():
        for beside in (line + number - card.board for number in range(1, MAX_BOARDS + 1)):
            if (other := file.cards.get(beside)) and other[:3] == (*card[:2], card.board + beside - line):
                file.empty_boards.setdefault(beside, []).append(EmptyBoard(line, card.board))
                kept.add(line)
                break
    file.problems[:] = [problem for problem in file.problems if problem.line not in kept]
