"""The games of a crosstable. Each stands in both players' rows, so the right reading is the one in which they agree."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import combinations, zip_longest
from typing import NamedTuple, TypeAlias

from app.domain import results
from app.domain.boards import Colour
from app.domain.messages import Message
from app.domain.results import Result
from app.readers import words
from app.readers.crosstables.charts import Chart
from app.readers.crosstables.marks import (
    NOTATIONS,
    SIGNS,
    Bye,
    Mark,
    as_two_games,
    byes_in_a_grid,
    in_a_grid,
    with_colour_and_letter,
    with_three_for_a_win,
    with_two_for_a_win,
)
from app.readers.faults import quoted
from app.readers.glossary import BYE_OF, BYES, GAMES, Glossary, Meaning, Topic
from app.readers.records import Problem
from app.readers.values.colours import COLOUR_LETTERS, colour_of

_Cells: TypeAlias = list[list[list[Mark | Bye] | None]]
"""The cells are by entrant, then by column."""

_PLAYED = {2: results.WHITE_WINS, 1: results.DRAW, 0: results.BLACK_WINS}
_FORFEITED = {(2, 0): results.WHITE_BY_FORFEIT, (0, 2): results.BLACK_BY_FORFEIT, (0, 0): results.DOUBLE_FORFEIT}
_SIGN_OF = {
    Meaning.WIN: "1",
    Meaning.DRAW: "½",
    Meaning.LOSS: "0",
    Meaning.FORFEIT_WIN: "x",
    Meaning.FORFEIT_LOSS: "f",
    Meaning.DOUBLE_FORFEIT: "f",
    Meaning.UNPLAYED: "",
}
_OPPONENT_IN_CELL = re.compile(rf"(?<![0-9])([0-9]{{1,4}})(?: ?([{COLOUR_LETTERS}])(?![a-z]{{2}}))?", re.IGNORECASE)


class UnknownWord(NamedTuple):
    topic: Topic
    word: str
    choices: Sequence[Meaning]
    line: int


class Meeting(NamedTuple):
    """Players are indexes into the chart's entrants."""

    round: int | None
    white: int
    black: int | None
    result: Result | None
    """None is a game not yet played, or a bye that does not say what it gave."""
    colours_known: bool = True


@dataclass
class Meetings:
    numbers: list[int]
    """The cells name each entrant by these."""
    is_grid: bool
    found: list[Meeting] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    unread: int = 0
    words: list[UnknownWord] = field(default_factory=list)
    has_two_games_a_cell: bool = False

    @property
    def games(self) -> int:
        return sum(each.black is not None and each.result is not None for each in self.found)

    @property
    def is_sound(self) -> bool:
        """Under a wrong reading, a few cells agree by chance."""
        return (
            2 * sum(each.black is not None for each in self.found) >= len(self.problems) - self.unread
            and self.games > 0
        )


def meetings_of(chart: Chart, glossary: Glossary) -> Meetings:
    if halved := _with_two_games_a_cell(chart):
        meetings = Meetings([*range(1, len(halved) + 1)], is_grid=True, has_two_games_a_cell=True)
        # Without a half anywhere, the grid looks the same as one in which a win counts 2.
        if not any("½" in mark for entrant in chart.entrants for mark in entrant.marks):
            meetings.words.append(doubt := UnknownWord(Topic.GRID, "2", (Meaning.TWO_GAMES, Meaning.ONE_GAME), 0))
            if glossary.known(doubt.word, doubt.choices) is Meaning.ONE_GAME:
                halved, meetings.has_two_games_a_cell = _grid(chart, with_two_for_a_win), False
        return _Pairer(chart, halved, meetings, glossary).run()
    readings = []
    for cells, is_grid in _notations(chart):
        readings += [_Pairer(chart, cells, Meetings(each, is_grid), glossary).run() for each in _numberings(chart)]
    return max(readings, key=lambda reading: (reading.games, len(reading.found), -len(reading.problems)))


def _with_two_games_a_cell(chart: Chart) -> _Cells | None:
    texts = [entrant.marks[: len(chart.entrants)] for entrant in chart.entrants]
    numbers = [column.number for column in chart.columns[: len(texts)]]
    if chart.is_headed_by_rounds or chart.rows_had_white or numbers != [*range(1, len(texts) + 1)]:
        return None
    filled = [(one, other) for one, other in combinations(range(len(texts)), 2) if texts[one][other].strip("-. ")]
    doubled = {
        (one, other): games for one, other in filled if (games := as_two_games(texts[one][other], texts[other][one]))
    }
    # Where a win counts 3, a draw is 1 on both sides.
    if 2 * len(doubled) <= len(filled) or any("3" in row for row in texts):
        return None
    for (one, other), games in doubled.items():
        texts[one][other], texts[other][one] = games
    rest = [[byes_in_a_grid(text) for text in entrant.marks[len(texts) :]] for entrant in chart.entrants]
    return [
        [*(in_a_grid(at, text) for at, text in enumerate(row, 1)), *more] for row, more in zip(texts, rest, strict=True)
    ]


def _notations(chart: Chart) -> Iterator[tuple[_Cells, bool]]:
    for notation in map(cache, NOTATIONS):
        cells = [[notation(text) for text in entrant.marks] for entrant in chart.entrants]
        yield cells, False
        # US Chess heads a round robin's columns as rounds, though each is an opponent's.
        if all(
            isinstance(mark, Mark) and mark.opponent == column.number
            for row in cells
            for column, cell in zip(chart.columns, row, strict=True)
            for mark in cell or ()
        ):
            yield cells, True
    if not chart.is_headed_by_rounds:
        marks = {mark for entrant in chart.entrants for mark in entrant.marks}
        yield _grid(chart, with_colour_and_letter if marks & {"bw", "bd", "bl"} else str), True
        if "3" in marks:
            yield _grid(chart, with_three_for_a_win), True


def _grid(chart: Chart, as_scores: Callable[[str], str]) -> _Cells:
    cells = [
        [
            in_a_grid(column.number, as_scores(text)) if column.number else byes_in_a_grid(text)
            for column, text in zip(chart.columns, entrant.marks, strict=True)
        ]
        for entrant in chart.entrants
    ]
    if [column.number for column in chart.columns] != list(range(1, len(cells) + 1)):
        return cells
    games = {
        (player, opponent): [mark for mark in cell if isinstance(mark, Mark)]
        for player, row in enumerate(cells)
        for opponent, cell in enumerate(row)
        if cell and player != opponent and chart.entrants[player].marks[opponent] != "-"
    }
    if chart.rows_had_white:
        games = {pair: [mark._replace(colour="w") for mark in marks] for pair, marks in games.items()}
    elif len({player < opponent for player, opponent in games}) != 1 or len(games) < len(cells):
        return cells
    # Each game stands once: in White's row, or in the half of the grid that is filled.
    for player, opponent in sorted({*games, *(pair[::-1] for pair in games)}):
        own, theirs = games.get((player, opponent), []), games.get((opponent, player), [])
        mirrored = [mark.from_the_other_side(opponent + 1) for mark in theirs]
        if cells[player][opponent] is not None:
            cells[player][opponent] = [*own, *mirrored] if player < opponent else [*mirrored, *own]
    return cells


def numbers_under(chart: Chart, headings: tuple[str, ...]) -> list[list[int]]:
    """A column counts only if it gives every entrant a number of their own."""
    return [numbers for index in chart.under(headings) if (numbers := _numbers_in(chart, index))]


def _numbers_in(chart: Chart, index: int) -> list[int]:
    found = [re.fullmatch(r"([0-9]{1,4})[.:)]?", entrant.cells[index].strip()) for entrant in chart.entrants]
    numbers = [int(each[1]) for each in found if each]
    return numbers if len(set(numbers) - {0}) == len(found) else []


def _numberings(chart: Chart) -> list[list[int]]:
    in_names = [entrant.player.number or 0 for entrant in chart.entrants]
    numberings = [
        *numbers_under(chart, (*words.NUMBER[:-1], *words.PLACE, *words.START_NUMBER)),
        in_names if len(set(in_names) - {0}) == len(in_names) else [],
        _numbers_in(chart, 0),
        list(range(1, len(chart.entrants) + 1)),
    ]
    return [list(each) for each in dict.fromkeys(map(tuple, numberings)) if each]


class _Pairer:
    def __init__(self, chart: Chart, cells: _Cells, meetings: Meetings, glossary: Glossary) -> None:
        self._chart, self._cells, self._meetings, self._glossary = chart, cells, meetings, glossary
        self._unread: set[tuple[int | None, int, int]] = set()
        """These sides of a game have a cell that cannot be read, which is fault enough."""
        self._index = {number: index for index, number in enumerate(meetings.numbers)}
        marks = [mark for row in cells for cell in row for mark in cell or () if isinstance(mark, Mark)]
        self._colours = {mark.colour for mark in marks} - {""}
        self._signs_are_played = all(mark.sign in ("", "=", *SIGNS) or mark.forfeit for mark in marks)

    def run(self) -> Meetings:
        if self._meetings.is_grid and self._scores_on_diagonal() > 1:
            return self._meetings
        sides = defaultdict[tuple[int | None, int, int], list[Mark]](list)
        for position, column in enumerate(self._chart.columns):
            round_number = None if self._meetings.is_grid else column.number
            for player, row in enumerate(self._cells):
                if self._meetings.is_grid and column.number == self._meetings.numbers[player]:
                    continue
                if (cell := row[position]) is None or self._is_lone_arrow(player, position, cell):
                    cell = self._as_meant(player, position)
                for mark in cell or ():
                    if isinstance(mark, Bye):
                        self._meetings.found.append(Meeting(round_number, player, None, mark.result))
                    elif mark.opponent in self._index:
                        sides[round_number, player, self._index[mark.opponent]].append(mark)
                    else:
                        self._fault(
                            round_number,
                            player,
                            "{who} meets number {other}, who is not in the table. Is the file complete?",
                            code="opponent-missing",
                            other=mark.opponent,
                        )
        for (round_number, player, opponent), own in sides.items():
            theirs = sides.get((round_number, opponent, player))
            if player == opponent:
                self._fault(round_number, player, "{who} is their own opponent. Correct the row.", code="own-opponent")
            elif (theirs is None or player < opponent) and (round_number, opponent, player) not in self._unread:
                for mark, other in zip_longest(own, theirs or ()):
                    self._pair(round_number, player, opponent, mark, other)
        return self._meetings

    def _scores_on_diagonal(self) -> int:
        """They show that the columns are rounds. One alone may be a slip, or the first player's number."""
        positions = {column.number: position for position, column in enumerate(self._chart.columns)}
        return sum(
            number in positions and entrant.marks[positions[number]] in ("1", "½")
            for number, entrant in zip(self._meetings.numbers, self._chart.entrants, strict=True)
        )

    def _is_lone_arrow(self, player: int, position: int, cell: list[Mark | Bye]) -> bool:
        """`>1` is a forfeit against number 1 only if that row says so too. Other programs mean a bye by it."""
        return any(
            isinstance(mark, Mark)
            and mark.sign in ("<", ">")
            and not self._is_named_by(mark.opponent, player, position)
            for mark in cell
        )

    def _is_named_by(self, number: int, player: int, position: int) -> bool:
        if self._index.get(number, player) == player:
            return False
        theirs = self._chart.entrants[self._index[number]].marks[position]
        return str(self._meetings.numbers[player]) in re.findall("[0-9]+", theirs)

    def _as_meant(self, player: int, position: int) -> list[Mark | Bye]:
        """The unknown word is the whole cell, or what stands beside an opponent whose row names this player."""
        entrant, column, is_grid = self._chart.entrants[player], self._chart.columns[position], self._meetings.is_grid
        word = text = " ".join(entrant.cells[column.cells.start : column.cells.stop]).strip()
        opponent, colour = column.number if is_grid else None, ""
        for found in () if is_grid else _OPPONENT_IN_CELL.finditer(text[:40]):
            if not opponent and self._is_named_by(int(found[1]), player, position):
                opponent, colour, word = int(found[1]), (found[2] or "").lower(), text.replace(found[0], "", 1).strip()
        choices = GAMES if opponent else BYES
        meaning = self._glossary.known(word, choices)
        self._meetings.words += [UnknownWord(Topic.RESULT, word, choices, entrant.line)] if word else []
        if meaning and opponent:
            return [Mark(opponent, colour, _SIGN_OF[meaning], _SIGN_OF[meaning] in ("x", "f"))]
        if meaning:
            return [Bye(BYE_OF[meaning])] if meaning in BYE_OF else []
        if opponent in self._index and opponent:
            self._unread.add((None if is_grid else column.number, player, self._index[opponent]))
        self._unreadable(player, position, quoted(text))
        return []

    def _unreadable(self, player: int, position: int, text: str) -> None:
        entrant, column = self._chart.entrants[player], self._chart.columns[position]
        sentence = (
            "Under {heading}, {cell} cannot be read. Write a score for each game, such as 1 or ½."
            if self._meetings.is_grid
            else "Under {heading}, {cell} cannot be read. Write opponent and result, such as 12w1."
        )
        heading = quoted(self._chart.header[column.cells.start])
        message = Message(sentence, code="cell-unreadable", heading=heading, cell=text)
        self._meetings.problems.append(Problem(entrant.line, message))
        self._meetings.unread += 1

    def _fault(self, round_number: int | None, player: int, sentence: str, *, code: str, **facts: object) -> None:
        subject = "In round {round}, number {number}" if round_number else "Number {number}"
        who = Message(subject, round=round_number, number=self._meetings.numbers[player])
        message = Message(sentence, code=code, who=who, **facts)
        self._meetings.problems.append(Problem(self._chart.entrants[player].line, message))

    def _pair(self, round_number: int | None, player: int, opponent: int, own: Mark | None, other: Mark | None) -> None:
        number, line = self._meetings.numbers[opponent], self._chart.entrants[opponent].line
        fault = partial(self._fault, round_number, player, other=number, line=line)

        # In a grid, a dash with nothing to answer it is an empty square.
        if self._meetings.is_grid and all(mark is None or mark.sign == "-" for mark in (own, other)):
            return None
        if own is None or other is None:
            return fault(
                "{who} meets number {other} (line {line}), but only one of their rows has the game. "
                "Correct one of the rows.",
                code="game-on-one-side",
            )
        scores = own.half_points, other.half_points
        if scores == (None, None):
            result = None
        elif scores == (0, 0) or self._is_forfeit(own) or self._is_forfeit(other):
            result = _FORFEITED.get((scores[0] or 0, scores[1] or 0)) if None not in scores else None
        else:
            result = _PLAYED[scores[0]] if scores[0] is not None and scores[1] == 2 - scores[0] else None
        if result is None and scores != (None, None):
            return fault(
                "{who} meets number {other} (line {line}), and their results disagree: {mark} and {their_mark}. "
                "Correct one of the rows.",
                code="results-disagree",
                mark=own.sign or "blank",
                their_mark=other.sign or "blank",
            )
        colour, their_colour = (colour_of(mark.colour, self._colours) for mark in (own, other))
        if colour and colour == their_colour and result in results.PLAYED:
            return fault(
                "{who} meets number {other} (line {line}), and both have the same colour. Correct one of the rows.",
                code="same-colour",
            )
        if colour != their_colour and (colour is Colour.BLACK or their_colour is Colour.WHITE):
            player, opponent, result = opponent, player, result and results.MIRRORED[result]
        return self._meetings.found.append(Meeting(round_number, player, opponent, result, colour != their_colour))

    def _is_forfeit(self, mark: Mark) -> bool:
        lacks_colour = bool(self._colours) and not mark.colour and not self._meetings.is_grid
        return mark.forfeit or (mark.sign in SIGNS and (lacks_colour or not self._signs_are_played))
