"""Finds the crosstables in a document, and gives each player's cells on one line."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

from app.domain.limits import MAX_CROSSTABLE_ROWS, MAX_ROUND
from app.domain.lists import LISTS
from app.domain.names import name_key
from app.domain.progress import no_progress
from app.readers import words
from app.readers.crosstables.marks import normalised
from app.readers.faults import file_fault
from app.readers.source.sheets import Document, Form, Line, Row, Sheet, is_filled
from app.readers.tables.player_columns import PLAYERS, full_name, rating_by_cells
from app.readers.tables.table import Sample, is_footer
from app.readers.values.cells import unguarded
from app.readers.values.colours import COLOUR_LETTERS
from app.readers.values.likeness import like_name
from app.readers.values.player_cells import PrintedPlayer, is_no_name, split_player
from app.readers.values.titles import dates_in, round_in
from app.readers.words import word_key

_ROUND = "|".join((*words.ROUND, "r"))
_ROUND_HEADING = re.compile(rf"(?:{_ROUND}|against)?([0-9]{{1,3}})(?:e|a|st|nd|th)?(?:{_ROUND})?")
_OUTSIDE_ROUNDS = ("noround", "other", "byes", "bye")
"""Our own crosstables are written in this way."""
_SECOND_LINE = re.compile(r"[0-9]{3,}|(?:unr|unrated|new)\b", re.IGNORECASE)
_ANOTHER_LIST = re.compile("O?[QB]: ")
"""US Chess gives a quick or blitz rating a third line."""
_RATING_ON_SECOND_LINE = re.compile(r"^[^>]*?(?<![0-9])([0-9]{3,4})(?![0-9])")
_KNOWN = {*words.NUMBER, *words.PLACE, *words.START_NUMBER, *words.RATING, *words.POINTS, *words.BOARD, *words.RESULT}
_FEWEST_UNHEADED = 3
_SWISS_MARK = re.compile(rf" *[0-9]{{1,3}}[{COLOUR_LETTERS}][10½] *")
_MOST_NAMED = 40
_RUNNING_TOTAL = re.compile("([xf]?)([0-9]{0,2})(½?)")
"""The total may come with SwissSys's letter for a win or a loss by forfeit."""
_WHITE_THEN_BLACK = re.compile(rf"(?:{'|'.join(words.WHITE)})(?:vs?)?(?:{'|'.join(words.BLACK)})")
_DETAIL = re.compile(
    rf"(?:event|section|tournament)?(?:{'|'.join(words.DATE + words.TIME_CONTROL)})|(?:event|tournament)$"
)


class Column(NamedTuple):
    number: int | None
    """`number` is the number of the round or the opponent."""
    cells: range
    """Some programs give opponent, colour and result a cell each."""


@dataclass
class Entrant:
    line: int
    cells: list[str]
    player: PrintedPlayer
    marks: list[str]
    """There is one text for each of the chart's columns."""


@dataclass
class Chart:
    document: Document
    sheet: Sheet
    titles: list[Line]
    line: int
    header: list[str]
    columns: list[Column]
    entrants: list[Entrant] = field(default_factory=list)
    notes: list[int] = field(default_factory=list)
    name_places: dict[str, int] = field(default_factory=dict)

    def under(self, headings: tuple[str, ...]) -> list[int]:
        """`under` gives the columns with these headings, in the order of the headings."""
        keys = ["no" if cell.strip() == "#" else word_key(cell) for cell in self.header]
        return [index for heading in headings for index, key in enumerate(keys) if key == heading]

    @property
    def is_headed_by_rounds(self) -> bool:
        key = _heading_key(self.header[self.columns[0].cells.start])
        return key in words.ROUND or bool(_ROUND_HEADING.fullmatch(key) and re.search(_ROUND, key))

    @property
    def is_our_own(self) -> bool:
        """In our own crosstable a name is only a name, whatever it looks like."""
        keys = [key for key in map(word_key, self.header) if key not in ("rank", "id", "start")]
        return keys[:3] == ["no", "name", "rating"] and "points" in keys and bool({"perf", "performance"} & {*keys})

    @property
    def rows_had_white(self) -> bool:
        """The corner of a double round robin's grid says `White \\ Black`."""
        return any(_WHITE_THEN_BLACK.fullmatch(word_key(cell)) for cell in self.header)

    @cached_property
    def places(self) -> dict[str, int]:
        places = {column: at[0] for column, at in PLAYERS.places(self.header).items()}
        sample = Sample(self.header, [entrant.cells[: self.columns[0].cells.start] for entrant in self.entrants])
        if places.keys().isdisjoint(("rating", *LISTS)) and (found := rating_by_cells(sample, places)) is not None:
            places["rating"] = found
        return places


def charts_in(document: Document) -> list[Chart]:
    charts: list[Chart] = []
    text = [*(line for line in document.lines if not line.is_link), *_details(document)]
    for sheet in document.sheets:
        if not any(_columns(sheet.head, position) for position in range(len(sheet.head))):
            continue
        rows = list(islice(filter(is_filled, sheet.rows(no_progress)), MAX_CROSSTABLE_ROWS + 1))
        rows = [(line, [*map(unguarded, cells)]) for line, cells in rows] if sheet.delimiter else rows
        starts = {position: columns for position in range(len(rows)) if (columns := _columns(rows, position))}
        for start, stop in zip(starts, [*list(starts)[1:], len(rows)], strict=True):
            since = charts[-1].entrants[-1].line if charts and (document.lines or charts[-1].sheet is sheet) else 0
            line, header = rows[start]
            header, body = _with_second_heading(header, starts[start], rows[start + 1 : stop])
            above = [*text, *(sheet.line_of(row) for row in rows[max(start - 30, 0) : start] if not _is_heading(row))]
            titles = sorted(title for title in above if since < title.number < line)
            chart = Chart(document, sheet, titles, line, header, starts[start])
            _fill(chart, body)
            if charts and _continues(charts[-1], chart):
                charts[-1].entrants += chart.entrants
            elif chart.entrants:
                charts.append(chart)
        if len(rows) > MAX_CROSSTABLE_ROWS and charts and charts[-1].is_headed_by_rounds:
            raise file_fault(
                document.name,
                None,
                "A crosstable has at most {most:,} rows. Split it by event.",
                code="crosstable-too-long",
                most=MAX_CROSSTABLE_ROWS,
            )
    return charts


def _details(document: Document) -> list[Line]:
    """A page may name the event, its dates and its time control in a table of their own."""
    sheets = document.sheets if document.form is Form.PAGE else []
    pairs = [(line, filled) for sheet in sheets for line, row in sheet.head if len(filled := [*filter(None, row)]) == 2]
    texts = [(line, text) for line, pair in pairs for text in ": ".join(pair).split("\n")]
    return [Line(line, text) for line, text in texts if is_detail(text)]


def is_detail(text: str) -> bool:
    label, colon, _ = text.partition(":")
    return bool(colon and _DETAIL.match(word_key(label)))


def _is_heading(row: Row) -> bool:
    return len(_KNOWN.intersection(map(word_key, row[1]))) > 1


def _with_second_heading(header: list[str], columns: list[Column], body: list[Row]) -> tuple[list[str], list[Row]]:
    """The rounds may stand in one row, and the other headings in the next."""
    if not body or not _is_heading(body[0]) or PLAYERS.places(header):
        return header, body
    in_rounds = {index for column in columns for index in column.cells}
    pairs = enumerate(zip_longest(header, body[0][1], fillvalue=""))
    return [upper if index in in_rounds else lower or upper for index, (upper, lower) in pairs], body[1:]


def _heading_key(cell: str) -> str:
    """A round's heading may go on with its date."""
    key = word_key(cell)
    is_longer = not key.isalpha() and key.startswith(("r", *words.ROUND)) and not _ROUND_HEADING.fullmatch(key)
    return f"round{number}" if is_longer and dates_in(cell) and (number := round_in(cell)) else key


def _columns(rows: list[Row], position: int) -> list[Column]:
    """`_columns` gives the columns of the rounds or the opponents, if this row heads a crosstable."""
    header = rows[position][1]
    if not 1 < len(header) <= 3 * MAX_ROUND:
        return []
    keys = [_heading_key(cell) if cell else "" for cell in header]
    numbers = _numbered(keys) or _named(rows, position)
    if not numbers:
        return []
    before = [key for key in keys[: min(numbers)] if key]
    has_name = PLAYERS.is_header(PLAYERS.places(header)) or any(key.startswith(words.NAME) for key in before)
    has_name = has_name or (not before and any(map(_is_heading, rows[position + 1 : position + 2])))
    has_name = has_name or _stands_over_swiss_marks(rows[position : position + 2], numbers)
    is_bare = keys[min(numbers)].isdigit()
    if not has_name and (
        len(numbers) < _FEWEST_UNHEADED or (is_bare and before and _KNOWN.isdisjoint(before) and len(before) > 1)
    ):
        return []
    if not has_name and is_bare and any(key.isdigit() for key in before):
        return []
    outside: dict[int, int | None] = {
        at: None for at, key in enumerate(keys) if key in _OUTSIDE_ROUNDS and at == max(numbers) + 1
    }
    starts = {**numbers, **outside}
    step = min((after - at for at, after in zip(starts, list(starts)[1:], strict=False)), default=3)
    columns = []
    for at, number in starts.items():
        stop = next(
            (each for each in range(at + 1, at + step) if each < len(header) and header[each].strip()), at + step
        )
        columns.append(Column(number, range(at, stop)))
    return sorted(columns, key=lambda column: column.number or MAX_ROUND + 1)


def _stands_over_swiss_marks(rows: list[Row], columns: Collection[int]) -> bool:
    """A player's row may hold a 1 as well, as a start number or a bye. A heading has no mark in any column."""
    marked = [{at for at, cell in enumerate(cells) if _SWISS_MARK.fullmatch(cell)} for _, cells in rows]
    return len(marked) == 2 and not marked[0] and not marked[1].isdisjoint(columns)


def _numbered(keys: list[str]) -> dict[int, int]:
    """`_numbered` gives, by index, the numbers in a run of headings such as `1.Rd`, `R1`, `1` or `A`."""
    if "a" in keys and keys[(first := keys.index("a")) : first + 3] == ["a", "b", "c"]:
        return {at: at - first + 1 for at, key in enumerate(keys) if at >= first and key == chr(ord("a") + at - first)}
    found = {at: int(match[1]) for at, key in enumerate(keys) if key and (match := _ROUND_HEADING.fullmatch(key))}
    if worded := {at: number for at, number in found.items() if not keys[at].isdigit()}:
        return worded if len(worded) == len(set(worded.values()) - {0}) else {}
    if len(bare := [at for at, key in enumerate(keys) if key == "round"]) > (not {"pair", "total"} <= {*keys}):
        return {at: number for number, at in enumerate(bare, 1)}
    run: dict[int, int] = {}
    for at, number in found.items():
        # ChessBase heads the tenth column 0.
        if at and number in (len(run) + 1, (len(run) + 1) % 10) and not any(keys[max(run, default=at) + 1 : at]):
            run[at] = len(run) + 1
    return run


def _named(rows: list[Row], position: int) -> dict[int, int]:
    """`_named` reads a grid whose columns are headed by its players' names, or by a word of each."""
    header, below = rows[position][1], [cells for _, cells in rows[position + 1 : position + 1 + _FEWEST_UNHEADED]]
    if len(below) < _FEWEST_UNHEADED or len(header) <= _FEWEST_UNHEADED or (position > 10 and header[0].strip()):
        return {}
    for name_at in range(2):
        names = [cells[name_at] if name_at < len(cells) else "" for cells in below]
        for first in range(name_at + 1, min(name_at + 4, len(header) - 2)):
            if all(_stands_for(heading, name) for heading, name in zip(header[first:], names, strict=False)):
                count = 0
                for heading, (_, cells) in zip(header[first:], rows[position + 1 :], strict=False):
                    if not _stands_for(heading, "".join(cells[name_at : name_at + 1])):
                        break
                    count += 1
                return {first + index: index + 1 for index in range(count)}
    return _named_in_another_order(header, rows[position + 1 : position + len(header)]) if position < 3 else {}


def _named_in_another_order(header: list[str], below: list[Row]) -> dict[int, int]:
    """The rows were sorted by score, and the columns were not. Each heading must then fit one player only."""
    if len(header) > _MOST_NAMED:
        return {}
    for name_at in range(2):
        names = ["".join(cells[name_at : name_at + 1]) for _, cells in below]
        fitting = {
            at: [number for number, name in enumerate(names, 1) if _stands_for(heading, name)]
            for at, heading in enumerate(header)
            if at > name_at and word_key(heading) not in _KNOWN
        }
        found = {at: numbers[0] for at, numbers in fitting.items() if len(numbers) == 1}
        if len(found) >= _FEWEST_UNHEADED and sorted(found.values()) == list(range(1, len(found) + 1)):
            return found
    return {}


def _stands_for(heading: str, name: str) -> bool:
    if not heading[:1].isalpha() or heading[0].casefold() not in name.casefold():
        return False
    own, whole = name_key(heading[:100]).split(), name_key(name[:100]).split()
    return own == ["".join(word[0] for word in whole)] or all(
        any(word.startswith(each) for word in whole) for each in own
    )


def _fill(chart: Chart, rows: list[Row]) -> None:
    width = max(len(chart.header), *(column.cells.stop for column in chart.columns))
    rows = [
        (line, cells + [""] * (width - len(cells))) for line, cells in rows if re.search(r"[^\s+=_|-]", "".join(cells))
    ]
    if word_key(chart.header[chart.columns[0].cells.start]) == "round" and rows and _marks(chart, rows[0][1])[0] == "1":
        rows = rows[1:]
    places = chart.name_places = _name_places(chart, rows)
    read_player = PrintedPlayer if chart.is_our_own else split_player
    numbers = chart.under((*words.NUMBER, *words.PLACE))[:1]
    for line, cells in rows if places else ():
        filled, marks = [cell for cell in cells if cell.strip()], _marks(chart, cells)
        if _is_heading((line, cells)):
            break
        name = full_name({column: cells[index] for column, index in places.items()})
        is_numbered = any(re.match(r"\s*[0-9]", cells[index]) for index in numbers)
        if chart.entrants and not any(marks) and _ANOTHER_LIST.match(name):
            continue
        if chart.entrants and not is_numbered and _is_second_line(name, marks, bool(numbers)):
            _add_second_line(chart.entrants[-1], name, marks)
        elif (len(filled) > 1 and not is_footer(filled) and (name or is_numbered) and (is_numbered or any(marks))) or (
            like_name(name) and not numbers and len(filled) > 1 and not is_footer(filled)
        ):
            chart.entrants.append(Entrant(line, cells, read_player(name), marks))
        else:
            chart.notes.append(line)


def _marks(chart: Chart, cells: list[str]) -> list[str]:
    return [normalised(" ".join(cells[column.cells.start : column.cells.stop])) for column in chart.columns]


def _name_places(chart: Chart, rows: list[Row]) -> dict[str, int]:
    places = {column: at[0] for column, at in PLAYERS.places(chart.header).items() if column.endswith("name")}
    if any(like_name(cells[index]) for index in places.values() for _, cells in rows[:5]):
        return places
    counts = {at: sum(like_name(cells[at]) for _, cells in rows[:20]) for at in range(chart.columns[0].cells.start)}
    best = max(counts, key=lambda at: counts[at], default=None)
    return {"name": best} if best is not None and counts[best] else {}


def _is_second_line(name: str, marks: list[str], has_numbers: bool) -> bool:
    if name:
        return is_no_name(name) or (has_numbers and _SECOND_LINE.match(name) is not None)
    return any(marks) and all(len(mark) <= 1 and not mark.isdigit() for mark in marks)


def _add_second_line(entrant: Entrant, text: str, marks: list[str]) -> None:
    """US Chess gives the colours there, and a wall chart the points so far."""
    if not entrant.player.rating and (rating := _RATING_ON_SECOND_LINE.match(text.partition("/ ")[2] or text)):
        entrant.player = entrant.player._replace(rating=rating[1])
    points = 0
    for index, (own, mark) in enumerate(zip(entrant.marks, marks, strict=True)):
        if (total := _RUNNING_TOTAL.fullmatch(mark)) and (total[2] or total[3]):
            half_points = 2 * int(total[2] or 0) + bool(total[3])
            mark, points = {0: "0", 1: "½", 2: "1"}.get(half_points - points, "?"), half_points
            if own == "bye" or re.fullmatch("[wbxf] ?[1-9][0-9]*", own):
                entrant.marks[index] = f"{own} {mark}{'f' * bool(total[1])}"
        elif mark and re.search("[1-9]", own):
            entrant.marks[index] = f"{own} {mark}"


def _continues(earlier: Chart, chart: Chart) -> bool:
    """A long table repeats its heading on each page, and goes on counting."""
    if not chart.entrants or [*map(word_key, earlier.header)] != [*map(word_key, chart.header)]:
        return False
    before, after = (re.match(r"\s*([0-9]{1,4})", each.cells[0]) for each in (earlier.entrants[-1], chart.entrants[0]))
    return bool(before and after and int(after[1]) == int(before[1]) + 1)
