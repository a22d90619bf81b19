"""A player as pages print one: `12 FM Lee, Ann (2250)`."""

import re
from typing import NamedTuple

from app.domain.errors import Refusal
from app.readers.faults import quoted
from app.readers.values.cells import read_name, read_rating
from app.readers.words import TITLES

_LOWEST_RATING = 100
"""Programs give unrated players 1, 5 or 10, so that they sort."""
_NUMBER = re.compile(r"\(?([0-9]{1,4})[.:)]?\s+(?=\D)")
_TITLE = re.compile(rf"\(?(?:{'|'.join(TITLES)})\)? +(?=\S+[ ,]+\S)")
RATING_IN_BRACKETS = re.compile(r" ?[(\[]([0-9]{3,4}[A-Za-z*?]?|0|-+|(?i:unr\.?|unrated|ug))[)\]]$")
_BARE_RATING = re.compile(r"(?<=\D) ([0-9]{3,4})$")
_COLOUR = re.compile(r" ?\(([WBwb])\)$")
_RUNNING_SCORE = re.compile(r" \([0-9]{0,2}(?:½|[.,][05])?\)$")
_DECORATION = re.compile("[\u2600-\u27bf\u2b50\u200d\ufe0f\U0001f1e6-\U0001faff]")
"""Medals, flags and chessmen."""
_NO_NAME = re.compile(
    r"[\d\s.,:;#%€$£½/()-]+|[0-9]{6,} ?/.*|<(\w+)>[0-9]+</\1>|.*<\w+ \w+=.*|.*\]\((?:https?:|/).*|https?://\S+|\|.*\|.*"
)


class PrintedPlayer(NamedTuple):
    name: str
    number: int | None = None
    rating: str = ""
    colour: str = ""
    """`w` or `b`. Vega's crosstables mark a player who withdrew in the same way."""


def split_player(text: str) -> PrintedPlayer:
    lines = [" ".join(line.split()) for line in text[:1000].split("\n") if line.strip()]
    worded = [line for line in lines if re.search(r"[^\W\d]", line) and line not in TITLES]
    if not worded:
        return PrintedPlayer(text.strip())
    name, colour = _DECORATION.sub("", " ".join(worded)).strip(), ""
    rating = next((line for line in reversed(lines) if re.fullmatch("[0-9]{3,4}", line)), "")
    if number := _NUMBER.match(name):
        name = name[number.end() :]
    if title := _TITLE.match(name):
        name = name[title.end() :]
    for _ in range(2):
        if found := _COLOUR.search(name):
            name, colour = name[: found.start()], found[1].lower()
        if found := RATING_IN_BRACKETS.search(name) or (_BARE_RATING.search(name) if name.count(" ") > 1 else None):
            name, rating = name[: found.start()], found[1]
        name = _RUNNING_SCORE.sub("", name)
    return PrintedPlayer(name.strip(" ,"), int(number[1]) if number else None, rating, colour)


def is_no_name(text: str) -> bool:
    """A number, an id or markup."""
    return _NO_NAME.fullmatch(text.strip()[:300]) is not None


def read_name_cell(text: str) -> str:
    if is_no_name(text) and text.strip(" .,-"):
        raise Refusal(f"{quoted(text)} is a number, an id or markup, where a player's name should be. Write the name.")
    return read_name(text)


def rating_or_none(text: str) -> int | None:
    """A rating beside a game, which is no reason to refuse the game."""
    try:
        rating = read_rating(text.strip("()[] "))
    except Refusal:
        return None
    return rating if rating and rating >= _LOWEST_RATING else None
