"""What a cell looks like, as evidence of what its column holds."""

import re
from collections.abc import Callable
from functools import lru_cache

from app.domain.errors import Refusal
from app.domain.names import alphabetical, text_key
from app.readers import words
from app.readers.values.cells import is_bye
from app.readers.values.dates import lacks_only_a_year, split_date
from app.readers.values.player_cells import is_no_name, rating_or_none, split_player
from app.readers.values.results import read_result, read_score

_CODE = re.compile(r"[A-Z]{1,3}[0-9]*|[A-Z][a-z]{2}[MF]")
"""A code is a title, a federation or an age group."""
_TWO_SIDED = re.compile(r"[^-:]+[-:/].+|\+-|-[-:/ ]*\+")
_CLOCK = re.compile(
    r"(?:g/?)?[0-9]{1,4} ?(?:\+|\||;? ?d|inc) ?[0-9]{1,3}|g/[0-9]{1,3}|[0-9]{1,3} ?(?:min|mn|'|′).{0,40}"
)
_SPEEDS = {*words.CLASSICAL, *words.RAPID, *words.BLITZ, "bullet"}
_HALF_POINTS = {"1": 2, "0": 0, "½": 1, "=": 1, "+": 2, "-": 0, "x": 2, "f": 0, "def": 0}
_BETWEEN_PLAYERS = re.compile(r"\s(?:[-–—]|vs?\.?|versus|tegen|gegen|contre|contra|(?-i:x))\s", re.IGNORECASE)
_LONGEST_NAME = 60
_LOWEST_USUAL_RATING = 400


def reads(read: Callable[[str], object], text: str) -> bool:
    try:
        read(text)
    except Refusal:
        return False
    return True


@lru_cache(maxsize=4096)
def like_name(text: str) -> bool:
    name = split_player(text).name
    if len(name) > _LONGEST_NAME or not re.search(r"[^\W\d]{2}", name) or is_no_name(name) or _CODE.fullmatch(name):
        return False
    return is_bye(name) or not (
        reads(read_result, name) or reads(read_score, name) or like_day(name) or like_time_control(name)
    )


@lru_cache(maxsize=4096)
def like_result(text: str) -> bool:
    """The text has a score for each side, so that it can be nothing else."""
    key = text_key(text[:40]).replace("−", "-")
    return bool(_TWO_SIDED.fullmatch(key) and key != "1/2" and reads(read_result, key) and read_result(key))


def like_date(text: str) -> bool:
    """Bare digits do not count, because they may be an id."""
    try:
        return not re.fullmatch(r"[0-9]+(?:\.[0-9]*)?", text) and split_date(text, whole=True) is not None
    except Refusal:
        return False


def like_day(text: str) -> bool:
    """A day may also lack its year, as in `5 Oct`."""
    return like_date(text) or (any(map(str.isdigit, text)) and lacks_only_a_year(text))


def like_clock(text: str) -> bool:
    return _CLOCK.fullmatch(text_key(text[:60])) is not None


def like_time_control(text: str) -> bool:
    return like_clock(text) or alphabetical(text_key(text[:60])) in _SPEEDS


def like_rating(text: str) -> bool:
    return (rating_or_none(text) or 0) >= _LOWEST_USUAL_RATING


def one_score(text: str) -> int | None:
    """`one_score` gives one side's score, in half points."""
    key = re.sub(r"0?[.,]50?|1[/⁄]2", "½", text_key(text[:20]).replace(" ", "").lstrip("'"))
    return _HALF_POINTS.get(re.sub(r"(?<=[01])(?:[.,]0+)?(?:\(?(?:ff?|def|r|k|x)\)?)?$", "", key))


def two_players(text: str) -> tuple[str, str] | None:
    """The text is like `Ann Lee - Bo Ek`."""
    parts = _BETWEEN_PLAYERS.split(text[:500])
    if len(parts) == 1 and all(" " in part.strip() for part in text.split("-")):
        parts = text.split("-")
    return (parts[0].strip(), parts[1].strip()) if len(parts) == 2 else None
