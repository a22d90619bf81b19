"""One cell of a crosstable, in the notation of each program."""

import html
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from app.domain import results
from app.domain.names import alphabetical, text_key
from app.domain.results import Result
from app.readers.values.cells import is_absence, is_bye
from app.readers.values.colours import COLOUR_LETTERS
from app.readers.words import BYE


class Mark(NamedTuple):
    """A mark is one player's side of a game."""

    opponent: int
    colour: str
    sign: str
    """`sign` is the result as it is written, and is empty for a game not yet played."""
    forfeit: bool = False

    @property
    def half_points(self) -> int | None:
        return _HALF_POINTS.get(self.sign)

    def from_the_other_side(self, opponent: int) -> "Mark":
        sign = {"+": "-", "-": "+"}.get(self.sign) or "1½0"[self.half_points or 0]
        return Mark(opponent, "", sign, self.forfeit)


class Bye(NamedTuple):
    result: Result | None
    """None means that the cell does not say what it gave."""


Notation: TypeAlias = Callable[[str], list[Mark | Bye] | None]
"""A notation gives None for a cell that it cannot read."""

SIGNS = ("+", "-")
"""The signs are forfeits beside scores, and otherwise played games."""

_LONGEST_CELL = 200
_HALF_POINTS = dict.fromkeys("1w+x>", 2) | dict.fromkeys("½d=", 1) | dict.fromkeys("0l-f<z", 0)
_FORFEITS = {"x", "f", "z", ">", "<"}
_OPPONENT, _COLOUR = "(?P<opponent>[1-9][0-9]{0,3})", f"(?P<colour>[{COLOUR_LETTERS}fx·])"
_BY_FORFEIT = r" ?\(?(?:ff?|kl?|r|def|d|wo)\)?"
_SCORE = f"(?P<sign>[10½+=-])(?P<forfeit>{_BY_FORFEIT})?"
_PATTERNS = {
    "opponent first": (
        rf"{_OPPONENT} ?{_COLOUR} ?(?:(?:[:/] ?)?{_SCORE}|[*?])?",
        rf"{_OPPONENT}(?: ?[:/] ?| - |-| |(?=[½+=-])){_SCORE}",
        rf"{_OPPONENT} ?[:/] ?(?P<sign>[wdlxf+=-])(?: ?/{_COLOUR})?",
    ),
    "result first": (
        rf"(?P<sign>[10½+=-]|[wdl]) ?{_COLOUR} ?{_OPPONENT}(?P<forfeit>{_BY_FORFEIT})?",
        rf"{_SCORE} ?\({_COLOUR}? ?{_OPPONENT}\)",
        rf"(?P<sign>[½+=<>wdlxfz-]|[10](?=[ /]))[ /]?{_OPPONENT}(?: ?[(/]?{_COLOUR}\)?)?",
    ),
    "colour first": (rf"{_COLOUR} ?{_OPPONENT}(?:(?: ?[:/] ?| |(?=[½+=-])){_SCORE})?",),
}
_NO_OPPONENT = re.compile(
    rf"{'|'.join(sorted(BYE, key=len, reverse=True))}|pab|(?<=.)wo$|0000|^0:|(?<=[a-z+=]) ?0$|[\s:()]"
)
_BYES = {
    **dict.fromkeys(("1", "+", "b", "w", "u1", "1f", "+f"), results.PAIRING_BYE),
    **dict.fromkeys(("x", "full", "fpb", "+fpb"), results.FULL_BYE),
    **dict.fromkeys(("½", "=", "h", "d", "half", "hpb", "=hpb"), results.HALF_BYE),
    **dict.fromkeys(("0", "u", "z", "f", "l", "0f", "abs", "absent", "zpb", "out", "wd"), results.ZERO_BYE),
}
_GRID_SCORES = tuple(
    map(
        re.compile,
        (
            rf"{_SCORE}(?: ?\(?(?P<colour>[wbsz])\)?)?",
            rf"(?P<colour>[wbsz]) ?{_SCORE}",
            "(?P<sign>[wdl])",
        ),
    )
)
"""One cell has one of these for all its games, so `1w` is a win with White and not two wins."""
_BOTH_SCORES = {"1-0": "1", "0-1": "0", "½-½": "½", "+--": "+", "--+": "-"}
_TWO_GAMES = {
    ("2", "0"): ("1 1", "0 0"),
    ("1½", "½"): ("1 ½", "0 ½"),
    ("1", "1"): ("1 0", "0 1"),
    ("½", "1½"): ("0 ½", "1 ½"),
    ("0", "2"): ("0 0", "1 1"),
}
_FORFEIT_BY_CASE = re.compile(r"([0-9]+[WBZ]) ([Ff])")
"""Belgium's programs write F for a win by forfeit, and f for a loss."""


def normalised(text: str) -> str:
    text = html.unescape(text[:_LONGEST_CELL])
    if found := _FORFEIT_BY_CASE.fullmatch(text.strip()):
        text = found[1] + ("1f" if found[2] == "F" else "0f")
    key = alphabetical(text_key(text)).replace("−", "-")
    key = re.sub(r"1⁄2|(?<![0-9])1/2(?![0-9a-z])|(?<![0-9])0[.,]50?(?![0-9])|[.,]50?(?![0-9])", "½", key)
    return re.sub(r"(?<=[0-9])[.,]00?(?![0-9])", "", key)


def _in_a_round(patterns: tuple[re.Pattern[str], ...], text: str) -> list[Mark | Bye] | None:
    if not text.strip("-. ·*"):
        return []
    if one := _mark(patterns, text) or _bye(text):
        return [one]
    several = [
        _bye(each) if each.startswith("bye") else _mark(patterns, each) for each in re.findall(r"bye \S+|[^\s,]+", text)
    ]
    return [each for each in several if each] if several and all(several) else None


def _mark(patterns: tuple[re.Pattern[str], ...], text: str) -> Mark | None:
    for pattern in patterns:
        if found := pattern.fullmatch(text):
            parts = dict.fromkeys(("colour", "sign", "forfeit"), "") | found.groupdict("")
            forfeit = bool(parts["forfeit"]) or not _FORFEITS.isdisjoint(
                {parts["sign"], parts["colour"]} - {"z"} | {parts["sign"]}
            )
            return Mark(int(parts["opponent"]), parts["colour"].strip("fx·"), parts["sign"], forfeit)
    return None


def _bye(text: str) -> Bye | None:
    if is_bye(text.strip("- ")) and (not text.startswith("-b") or text.endswith("-")):
        return Bye(None)
    if is_absence(text):
        return Bye(results.ZERO_BYE)
    if found := re.fullmatch(r"bye (0|1|½)", text):
        return Bye(_BYES[found[1]])
    rest = _NO_OPPONENT.sub("", text)
    # A word such as `pab` says that there was no opponent, but not what that was worth.
    if not rest and re.search("[a-z]", text):
        return None
    return Bye(result) if (result := _BYES.get(rest.strip("-") or "0")) else None


NOTATIONS: tuple[Notation, ...] = tuple(
    partial(_in_a_round, tuple(map(re.compile, each))) for each in _PATTERNS.values()
)


def in_a_grid(opponent: int, text: str) -> list[Mark | Bye] | None:
    """The cell has a score for each game against one opponent."""
    text = _BOTH_SCORES.get(text.replace(" ", "").replace(":", "-"), text)
    for pattern in _GRID_SCORES:
        if not pattern.sub("", text).strip(" /,;.*·"):
            scores = [found.groupdict("") for found in pattern.finditer(text)]
            return [Mark(opponent, each.get("colour", ""), each["sign"], bool(each.get("forfeit"))) for each in scores]
    return None


def with_two_for_a_win(text: str) -> str:
    return text.translate(str.maketrans("21", "1½"))


def with_three_for_a_win(text: str) -> str:
    return text.translate(str.maketrans("31", "1½"))


def as_two_games(own: str, other: str) -> tuple[str, str] | None:
    """Mirrored cells that add up to 2 hold two games. Whether 1 and 1 were two draws does not show."""
    return _TWO_GAMES.get((own, other))


def with_colour_and_letter(text: str) -> str:
    """`bw` is a win with Black, and then `ww` is one win and not two."""
    return re.sub(r"\b([wb])([wdl])\b", lambda found: found[1] + "0½1"[_HALF_POINTS[found[2]]], text)


def byes_in_a_grid(text: str) -> list[Mark | Bye] | None:
    byes = [_bye(each) for each in text.split()]
    return [each for each in byes if each] if all(byes) else None
