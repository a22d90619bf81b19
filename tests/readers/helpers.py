"""Reading a text as if it were a file. Messages come back as the command line words them."""

import io
import tempfile
from pathlib import Path

import pytest
import xlsxwriter

from app.cli.remedies import for_the_terminal
from app.domain.errors import Refusal
from app.readers.games import read_games
from app.readers.glossary import parse_means
from app.readers.players import read_players
from app.readers.records import ReadOptions

TODAY = "2026-06-15"


class Said(str):
    """A message in the terminal's words keeps its codes."""

    def __new__(cls, message):
        said = super().__new__(cls, for_the_terminal(message))
        said.codes = message.codes
        return said


def _read(reader, content, name, options, *more):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        file = reader(path, ReadOptions(**{"today": TODAY, **options}), *more)
    file.problems = [problem._replace(message=Said(problem.message)) for problem in file.problems]
    file.warnings = [*map(for_the_terminal, file.warnings)]
    return file


def games(content, name="games.csv", **options):
    return _read(read_games, content, name, options)


def players(content, name="players.csv", fide_ids=(), **options):
    return _read(read_players, content, name, options, fide_ids)


def refusal(read, *arguments, **options):
    """What the command line would say."""
    with pytest.raises(Refusal) as caught:
        read(*arguments, **options)
    return for_the_terminal(caught.value.message)


def asked(file):
    """The code, the word and the count of cells of each open question."""
    return [(each.topic, each.word, len(each.lines)) for each in file.glossary.doubts.values() if not each.answer]


def meaning(*answers):
    return [*map(parse_means, answers)]


def xlsx(touch_up=None, **sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "dd/mm/yy"}) as workbook:
        for title, rows in sheets.items():
            sheet = workbook.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if touch_up:
            touch_up(sheet)
    return content.getvalue()


def plain(file):
    """Date, names and result of each row of a file that has no problem."""
    assert file.problems == []
    names = {None: None} | {index: person.name for index, person in enumerate(file.people)}
    return [(row.date, names[row.white], names[row.black], row.result) for row in file.rows]


def trf_player(number, name, points, *rounds, rating="", fide_id="", born=""):
    fields = f"001 {number:4} m    {name:33} {rating:>4} ENG {fide_id:>11} {born:10} {points:4.1f} {number:4}"
    return fields + "".join(f"{cell:>10}" for cell in rounds) + "\n"


def trf_round_dates(*dates, shift=0):
    return "132" + " " * (88 + shift) + "  ".join(f"{date:8}" for date in dates) + "\n"


TRF_HEAD = "012 Spring Open\n042 2026/03/05\n052 2026/03/19\n092 Individual: Swiss-System\n122 90 min + 30 sec\n142 5\n"
TRF_DATES = trf_round_dates("26/03/05", "26/03/12")
TRF_PLAYERS = (
    trf_player(1, "Lee, Ann", 1.5, "2 w 1", "3 b =", rating=1850, fide_id=401234, born="1990/04/02")
    + trf_player(2, "Ek, Bo", 1.0, "1 b 0", "0000 - U", rating="0000", fide_id=0, born="2014/00/00")
    + trf_player(3, "Müller, Jörg", 1.0, "0000 - H", "1 w =", rating=1700)
)
TRF = TRF_HEAD + TRF_DATES + TRF_PLAYERS


def pgn_game(moves="1. e4 e5 1-0\n\n", **tags):
    usual = {"Event": "Club", "Date": "2026.03.05", "White": "Lee, Ann", "Black": "Ek, Bo", "Result": "1-0"}
    return "".join(f'[{tag} "{value}"]\n' for tag, value in (usual | tags).items() if value is not None) + "\n" + moves


def table(rows):
    return (
        "<table>"
        + "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n" for row in rows)
        + "</table>"
    )


def page(*parts):
    return f"<!DOCTYPE html>\n<html><body>{''.join(parts)}</body></html>"


def markdown(rows):
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]]
    return "".join(lines)
