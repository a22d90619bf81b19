"""Tables in plain text, as programs print them: aligned by spaces, or ruled with bars."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise, takewhile

from app.readers import words
from app.readers.source.sheets import HEAD_ROWS, Line, Row, Sheet, sheet_of

_BAR = re.compile("[|│║]")
_RULE = re.compile(r"[\s|+=_~:\-─-╿]*")
_GAP = re.compile(r"\S {2,}\S")
_HEADING = re.compile(rf"(?:{'|'.join(words.ROUND)})\.? [0-9]{{1,2}}\b|\S+", re.IGNORECASE)
_OF_PLAYERS = {*words.NAME, *words.PLAYER, *words.LAST_NAME}
_ALSO_SURNAMES = {*words.WHITE, *words.HOME, *words.WINNER}
_BESIDE_A_SIDE = {
    *_ALSO_SURNAMES, *words.BLACK, *words.NUMBER, *words.BOARD, *words.RESULT, *words.RATING, *words.POINTS,
    *words.DATE, *words.ROUND,
}  # fmt: skip
_RATINGS = {*words.RATING, "loc"}
_BESIDE_A_NAME = {"", *words.NUMBER, *words.PLACE, *words.START_NUMBER, *_RATINGS, *words.POINTS, "fed"}
_ROUND_OR_OPPONENT = re.compile(rf"(?:r|{'|'.join(words.ROUND)})?[0-9]{{1,2}}(?:rd)?")
_IN_A_NAME = re.compile(r"(?!(?i:x+|bye|unr\.?|unrated|ungraded)$)[^\W\d_½][^\d½]*")
_NEVER_IN_A_HEADING = re.compile(r"\d{3}|: |^\W*\d|½|(?<!\S)[01] ?[-–:] ?[01](?!\S)")
_OPPONENTS_NUMBERS = re.compile(r" {9,}1 +2 +3(?: +[0-9]{1,2})*")
_FOR_THE_EYE = re.compile(r"\.{3,}")
_LONGEST_LINE = 1000
_MOST_COLUMNS = 100


def split_text(lines: Sequence[Line]) -> tuple[list[Sheet], list[Line]]:
    """`split_text` gives the tables, and the text that stands outside them."""
    blocks: list[list[Line]] = [[]]
    for line in lines:
        if not _RULE.fullmatch(line.text):
            text = line.text.replace("\xa0", " ").expandtabs().rstrip()[:_LONGEST_LINE]
            text = _FOR_THE_EYE.sub(lambda found: " " * len(found[0]), text)
            if _is_heading(text) or _is_single_spaced_heading(text):
                blocks.append([])
            blocks[-1].append(line._replace(text=text))
    sheets, outside = [], list[Line]()
    for block in blocks:
        rows = _rows(block)
        numbers = {number for number, cells in rows if len(cells) > 1}
        if numbers:
            extent = range(min(numbers), max(numbers) + 1)
            sheets.append(
                sheet_of(
                    [row for row in rows if row[0] in extent], text=[line for line in block if line.number in numbers]
                )
            )
        outside += [line for line, (_, cells) in zip(block, rows, strict=True) if len(cells) == 1]
    return sheets, outside


def looks_aligned(head: str) -> bool:
    """Most lines have a run of spaces, and commas are too few to be what parts the cells."""
    lines = [line for line in head.split("\n")[:HEAD_ROWS] if not _RULE.fullmatch(line)]
    spaced = [line for line in lines if _GAP.search(line) and not re.search(r"[\t;]|\|.*\||,.*,.*,|\s,|,\s\s", line)]
    return 2 * len(spaced) > len(lines)


def _is_heading(text: str) -> bool:
    if _OPPONENTS_NUMBERS.fullmatch(text):
        return True
    if _NEVER_IN_A_HEADING.search(text) or not (_GAP.search(text) or _BAR.search(text)):
        return False
    cells = [{*map(words.word_key, re.findall(r"[^\W\d_]+", cell))} for cell in re.split(r"  |\|", text)]
    return any(keys & _OF_PLAYERS or (keys & _ALSO_SURNAMES and keys <= _BESIDE_A_SIDE) for keys in cells)


def _is_single_spaced_heading(text: str) -> bool:
    """Text that was copied from a PDF or a page has lost its alignment: `No Name Rtg 1 2 3`."""
    if _GAP.search(text) or re.search("[,;|:]", text):
        return False
    keys = [*map(words.word_key, _HEADING.findall(text))]
    known = [key for key in keys if key in _BESIDE_A_NAME or _ROUND_OR_OPPONENT.fullmatch(key)]
    return sum(key in _OF_PLAYERS for key in keys) == 1 and 2 * len(known) > len(keys)


def _by_count(text: str, headings: list[str]) -> list[str]:
    """The name has every word up to the first figure, and each other heading has one. Only a rating may be lacking."""
    keys, cells = [*map(words.word_key, headings)], text.split()
    start = next(at for at, key in enumerate(keys) if key in _OF_PLAYERS)
    name = list(takewhile(_IN_A_NAME.fullmatch, cells[start:]))
    rest, wanted = cells[start + len(name) :], keys[start + 1 :]
    if len(name) > 1 and wanted and re.fullmatch("[A-Z]{3}", name[-1]) and ("fed" in wanted[:2]):
        rest.insert(0, name.pop())
    # Of two ratings, it is the first, the international one, that a player lacks.
    lacking = len([*takewhile(_RATINGS.__contains__, wanted)]) - len(re.findall("[0-9]{3,}", text))
    if lacking == len(wanted) - len(rest):
        rest[:0] = [""] * lacking
    is_row = name and len(rest) == len(wanted) and all(cell[0].isdigit() for cell in cells[:start])
    return [*cells[:start], " ".join(name), *rest] if is_row else [text.strip()]


def _rows(block: list[Line]) -> list[Row]:
    """A line that is no row of the table stays whole."""
    if block and _is_single_spaced_heading(block[0].text):
        headings = _HEADING.findall(block[0].text)
        return [(block[0].number, headings), *((line.number, _by_count(line.text, headings)) for line in block[1:])]
    is_ruled = [len(_BAR.findall(line.text)) > 1 for line in block]
    if 2 * sum(is_ruled) > len(block) or (block and is_ruled[0] and _is_heading(block[0].text)):
        return [(line.number, [cell.strip() for cell in _BAR.split(line.text)]) for line in block]
    block = [line._replace(text=_BAR.sub(" ", line.text)) for line in block]
    heading = block[0].text if block and _is_heading(block[0].text) else ""
    body = [line.text for line in block[bool(heading) :] if _GAP.search(line.text)]
    columns = _columns(body, heading) if len(body) > (not heading) else []
    if not 2 <= len(columns) <= _MOST_COLUMNS:
        return [(line.number, [line.text.strip()]) for line in block]
    rows = [(line.number, _cells(line.text, columns)) for line in block]
    return [(block[0].number, _headings(heading, columns)), *rows[1:]] if heading else rows


def _columns(body: list[str], heading: str) -> list[range]:
    """The columns lie between the places that are blank in all lines but the odd note."""
    filled = Counter(at for text in body for at, letter in enumerate(text) if letter != " ")
    stray = len(body) // 10
    marks = "".join("x" if filled[at] > stray else " " for at in range(max(filled) + 1))
    runs = [range(*found.span()) for found in re.finditer("x+", marks)]
    # A column of titles is blank in most lines.
    runs += [
        range(*found.span())
        for found in re.finditer("x+", "".join("x" if filled[at] else " " for at in range(len(marks))))
        if "x" not in marks[found.start() : found.end()]
    ]
    runs.sort(key=lambda run: run.start)
    headings, columns = _headings(heading, runs), runs[:1]
    last_heading = headings[0] if headings else ""
    gaps = [right.start - left.stop for left, right in pairwise(runs)]
    # Where every headed column stands well apart, a single space is within a cell, as in `3 w 1`.
    is_roomy = any(headings[1:]) and all(gap > 1 for gap, text in zip(gaps, headings[1:], strict=True) if text)
    for index, (left, right) in enumerate(pairwise(runs), 1):
        both_headed = bool(headings[index] and last_heading)
        after_dash = all(text[left.start : left.stop] in ("-", "–", ":", " ", "") for text in body)
        is_one = _is_one_text(body, left, right, both_headed) or (
            (after_dash or not both_headed) and _are_signs(body, left, right)
        )
        if gaps[index - 1] == 1 and (is_one or (is_roomy and not _OPPONENTS_NUMBERS.fullmatch(heading))):
            last_heading = last_heading or headings[index]
            columns[-1] = range(columns[-1].start, right.stop)
        else:
            last_heading = headings[index]
            columns.append(right)
    return columns


def _is_one_text(body: list[str], left: range, right: range, both_headed: bool) -> bool:
    """The blank between two columns may be only where several names happen to have a space."""
    pairs = [(text[left.start : left.stop], text[right.start : right.stop]) for text in body]
    if not all(any(re.search(r"[^\W\d]{2}", pair[side]) for pair in pairs) for side in (0, 1)):
        return False
    if 2 * sum(after.strip().isdigit() for _, after in pairs) > len(pairs):
        return False
    if all(before.strip() in ("", *words.TITLES) for before, _ in pairs):
        return False
    return not both_headed or not any(before.endswith(" ") for before, after in pairs if after.strip())


def _are_signs(body: list[str], *runs: range) -> bool:
    """Signs are the parts of `1 - 0` or `W 12`."""
    return all(
        len(run) <= 3 and not re.search(r"[^\W\d½]{2}|\.$", text[run.start : run.stop]) for run in runs for text in body
    )


def _column_of(start: int, stop: int, columns: list[range]) -> int:
    """A word belongs to the column that it overlaps most, or else to the nearest."""
    overlaps = [min(stop, column.stop) - max(start, column.start) for column in columns]
    return overlaps.index(max(overlaps))


def _headings(heading: str, columns: list[range]) -> list[str]:
    cells = [""] * len(columns)
    for word in _HEADING.finditer(heading):
        cells[_column_of(*word.span(), columns)] += f" {word[0]}"
    return [cell.strip() for cell in cells]


def _cells(text: str, columns: list[range]) -> list[str]:
    cells, last = [""] * len(columns), (-9, 0)
    for word in re.finditer(r"\S+", text):
        touched = [at for at, column in enumerate(columns) if column.start < word.end() and word.start() < column.stop]
        if len(touched) > 1:
            return [text.strip()]
        # The end of an unusually long name lies in no column.
        runs_on = not touched and word.start() == last[0] + 1
        last = word.end(), last[1] if runs_on else _column_of(*word.span(), columns)
        cells[last[1]] += f" {word[0]}"
    is_row = _GAP.search(text) or all(cells)
    return [cell.strip() for cell in cells] if is_row else [text.strip()]
