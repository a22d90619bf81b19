"""A player as pages print one: `12 FM Lee, Ann (2250)`."""

import re
from typing import NamedTuple

from app.domain.errors import Refusal
from app.readers.faults import quoted
from app.readers.values.cells import read_name, read_rating
from app.readers.words import TITLES

LOWEST_RATING = 100
"""Programs give unrated players 1, 5 or 10, so that they sort."""
_NUMBER = re.compile(r"(?:\(?([0-9]{1,4})[.:)]?\s+)?(?:[0-9]{5,10}\s+)?(?=\D)")
"""`_NUMBER` is a start number, a federation's id, or both."""
_NATIONAL_TITLE = r"[gmf]f?|[123]N|NC|(?:k|II|III|IV)\+*|I\++|[IV](?= \w\w+, )"
"""The title is French, Italian or Polish. A lone I or V is an initial, unless a surname and a comma follow."""
_TITLE = re.compile(rf"(?:\(?(?:{'|'.join(TITLES)})\)?|(?:{_NATIONAL_TITLE})(?= [^a-z])) +(?=\S+[ ,]+\S)|\([Ww]\) +")
"""`_TITLE` also takes Vega's mark for a player who withdrew."""
_TITLE_AFTER = re.compile(rf"([ ,][^\W\d]{{2,}}) (?:{'|'.join(TITLES)})$")
_ANY_TITLE = "|".join(TITLES)
_TITLED = re.compile(
    rf"(?:\(?(?:{_ANY_TITLE})\)? +)(?=[^\sa-z]\S+[ ,]+\S)|(?<=\S) +\((?:{_ANY_TITLE})\)$|,? +(?:{_ANY_TITLE})$"
)
_WHOLE_NAME = re.compile(r"[^,]{2,}, ?[^,]{2,}|[^\sa-z,][^\s,]+( [^\s,]+)* [^\s,]{2,}")
_SURNAME_WITH_PARTICLE = re.compile(r"(?i)(?:van|von|de|den|der|ten|ter|le|la|di|da|del|du) (?:(?:de|den|der) )?\S+")
_POINTS = r"(?:[0-9]{1,2}(?:[.,][05]|½)?|½)"
RATING_IN_BRACKETS = re.compile(
    rf" ?[(\[](?:{_POINTS}[, ] ?)?e?([0-9]{{3,4}}(?:P[0-9]{{1,2}}|[A-Za-z*?])?|0|-+"
    rf"|(?i:unr\.?|unrated|ungraded|ug|nnnn))(?:[, ] ?{_POINTS})?[)\]]$"
)
"""American programs put the points so far beside it."""
_CLUB_AND_RATING = re.compile(r" ?\((?:[^()0-9]+, ?(?=[0-9]{3})|(?=[0-9]{3,4},))([0-9]{3,4})(?:, ?[^()]+)?\)$")
_REMARK = re.compile(r" ?\((?!JNR|SNR|JUN|SEN|III)(?:[A-Z]{3}|[GIFCN]M|c|(?i:capt?\.?|captain))\)$|(?<=\w) ?[*†]$")
"""A remark is a federation, a title, a captain or a footnote.

Anything else in brackets may tell two namesakes apart.
"""
_BARE_RATING = re.compile(r"(?<=\D) ([0-9]{3,4})$")
_COLOUR = re.compile(r" ?\(([WBwb])\)$")
_RUNNING_SCORE = re.compile(r" [(\[][0-9]{0,2}(?:½|[.,][05])?[)\]]$")
_DECORATION = re.compile(
    "[\u2190-\u21ff\u2600-\u27bf\u2b50\u200d\ufe0f\U0001f1e6-\U0001faff]|:[a-z0-9_]+:|\\[\\^\\w+\\]"
)
"""Decorations are arrows, medals, flags and chessmen, and Markdown's emoji and footnotes."""
_NO_NAME = re.compile(
    r"[\d\s.,:;#%€$£½/()-]+|[0-9]{6,} ?/.*|<(\w+)>[0-9]+</\1>|.*<\w+ \w+=.*|.*\]\((?:https?:|/).*|https?://\S+|\|.*\|.*"
    r"|.*\{\{.*\}\}.*"
)


class PrintedPlayer(NamedTuple):
    name: str
    number: int | None = None
    rating: str = ""
    colour: str = ""
    """`colour` is `w` or `b`. Vega's crosstables mark a player who withdrew in the same way."""


def split_player(text: str) -> PrintedPlayer:
    lines = [" ".join(line.split()) for line in text[:1000].split("\n") if line.strip()]
    worded = [line for line in lines if re.search(r"[^\W\d]", line) and line not in TITLES]
    if not worded:
        return PrintedPlayer(text.strip())
    # Below a whole name stands the club.
    if re.search(r"[^\W\d]{2}[ ,]+[^\W\d]{2}", _TITLE.sub("", worded[0])) and not worded[0].endswith(","):
        worded = worded[:1] + [line for line in worded[1:] if line.startswith("(")]
    name, colour = _DECORATION.sub("", " ".join(worded)).strip(), ""
    rating = next((line for line in reversed(lines) if re.fullmatch("[0-9]{3,4}", line)), "")
    number = _NUMBER.match(name)
    name = name[number.end() :] if number else name
    if title := _TITLE.match(name):
        name = name[title.end() :]
    for _ in range(3):
        if found := _COLOUR.search(name):
            name, colour = name[: found.start()], found[1].lower()
        in_brackets = RATING_IN_BRACKETS.search(name) or _CLUB_AND_RATING.search(name)
        if found := in_brackets or (_BARE_RATING.search(name) if name.count(" ") > 1 else None):
            name, rating = name[: found.start()], found[1]
        name = _TITLE_AFTER.sub(r"\1", name)
        name = _REMARK.sub("", _RUNNING_SCORE.sub("", name))
    return PrintedPlayer(
        without_title(name.strip(" ,")), int(number[1]) if number and number[1] else None, rating, colour
    )


def without_title(name: str) -> str:
    """A whole name must remain, because the CM of `De Vries, CM` are initials."""
    if not (found := _TITLED.match(name) or _TITLED.search(name[:300], max(len(name) - 7, 1))):
        return name
    rest = name[found.end() :] if found.start() == 0 else name[: found.start()]
    is_whole = "(" in found[0] or (_WHOLE_NAME.fullmatch(rest) and not _SURNAME_WITH_PARTICLE.fullmatch(rest))
    return rest if is_whole else name


def words_left_out(text: str, name: str) -> list[str]:
    """These are the words of a cell that did not become part of the name."""
    kept = re.findall(r"[^\W\d_]{2,}", name)
    return [] if text == name else [word for word in re.findall(r"[^\W\d_]{2,}", text[:1000]) if word not in kept]


def is_no_name(text: str) -> bool:
    """Such a cell holds a number, an id or markup."""
    return _NO_NAME.fullmatch(text.strip()[:300]) is not None


def read_name_cell(text: str) -> str:
    if is_no_name(text) and text.strip(" .,-"):
        raise Refusal(
            "{text} is a number, an id or markup, where a player's name should be. Write the name.",
            code="not-a-name",
            text=quoted(text),
        )
    return without_title(read_name(text))


def printed_rating(text: str) -> int | None:
    return read_rating(text.strip("()[] ") if text.startswith(("(", "[")) else re.sub("^[eWB ]+(?=[0-9])", "", text))


def rating_or_none(text: str) -> int | None:
    """This is evidence of what a cell holds. Whatever stores a rating must also ask about those that it cannot read."""
    try:
        rating = printed_rating(text)
    except Refusal:
        return None
    return rating if rating and rating >= LOWEST_RATING else None
