"""From a time control, however it is written, to its list."""

import re
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.lists import BLITZ, CLASSICAL, RAPID, ListName, list_for_time
from app.domain.names import alphabetical, text_key
from app.readers import words
from app.readers.faults import LIST, quoted

_LONGEST_TEXT = 500
_NUMBER = r"[0-9]{1,6}(?:[.,][0-9](?![0-9]))?"
_BARE = re.compile(rf"(?:g(?:ame)?/?)?({_NUMBER})(?:[;,]?(?:\+|\||d|inc)({_NUMBER}))?")
_PERIODS = re.compile(
    r"(?:[0-9]{1,3}/[0-9]{1,6}(?:\+[0-9]{1,3})?[:,;]?){1,5}(?:(?:sd/|g/)?[0-9]{1,6}(?:\+[0-9]{1,3})?)?"
)
_PERIOD = re.compile(r"(?:[0-9]+/)?([0-9]+)(?:\+([0-9]+))?")
_AMOUNT = re.compile(
    rf"(?P<plus>\+ ?)?(?P<number>{_NUMBER})[ -]?"
    r"(?:(?P<seconds>''|\"|se[ckg][^\W\d]*|s(?![^\W\d]))|(?P<minutes>'|min[^\W\d]*|mn|m(?![^\W\d]))"
    r"|(?P<hours>h(?:ours?|rs?|eures?|oras?)?(?![^\W\d])|std|stunden?))?"
)
_MOVE_NUMBERS = re.compile(r"\bmove (?:no\.? ?|#)?[0-9]+\b(?! ?(?:min|sec))|[0-9]+(?:st|th)? moves?\b")
_MARKS = str.maketrans("′´”“", "''\"\"")
LIST_WORDS = {
    word: name
    for name, spellings in ((CLASSICAL, words.CLASSICAL), (RAPID, words.RAPID), (BLITZ, words.BLITZ))
    for word in spellings
}

# From here up, a bare number of minutes is more often a website's seconds; below it, the other way round.
_UNITS_CROSS_AT = 180


class _Clock(NamedTuple):
    minutes: float
    increment: float


def list_for_time_control(text: str) -> ListName:
    """In a typed time control, bare numbers are minutes + seconds."""
    return _list_of(text, in_seconds=False)


def list_for_seconds(text: str) -> ListName:
    """In the time control of PGN and of TRF's line 222, bare numbers are seconds."""
    return _list_of(text, in_seconds=True)


def _list_of(text: str, *, in_seconds: bool) -> ListName:
    key = text_key(text[:_LONGEST_TEXT]).translate(_MARKS)
    compact = key.replace(" ", "")
    if bare := _BARE.fullmatch(compact):
        clock: _Clock | None = _bare_clock(text, _number(bare[1]), _number(bare[2] or "0"), in_seconds)
    elif _PERIODS.fullmatch(compact):
        clock = _clock_of_periods(compact, in_seconds)
    else:
        clock = _clock_in_words(key)
    if clock is None:
        named = {LIST_WORDS[word] for word in re.findall("[a-z]+", alphabetical(key)) if word in LIST_WORDS}
        if len(named) == 1:
            return named.pop()
        raise Refusal(
            "{text} is neither a list nor a time control such as 15+10 or 15 min + 10 sec. Name the list with {list}.",
            code="not-a-time-control",
            text=quoted(text),
            list=LIST,
        )
    if list_name := list_for_time(*clock):
        return list_name
    raise Refusal(
        "The time control {text} is too fast for any list. To rate it all the same, name one with {list}.",
        code="time-control-too-fast",
        text=quoted(text),
        list=LIST,
    )


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _bare_clock(text: str, base: float, increment: float, in_seconds: bool) -> _Clock:
    as_minutes, as_seconds = _Clock(base, increment), _Clock(base / 60, increment)
    if in_seconds:
        # Nobody plays 90 seconds with 30 more a move, but 60+5 and 120+1 are played online.
        doubtful = base < _UNITS_CROSS_AT and increment >= (10 if base % 60 == 0 else 2)
    else:
        doubtful = base >= _UNITS_CROSS_AT
    if doubtful and list_for_time(*as_minutes) != list_for_time(*as_seconds):
        raise Refusal(
            "The time control {text} may be in minutes or in seconds. Name the list with {list}.",
            code="time-control-ambiguous",
            text=quoted(text),
            list=LIST,
        )
    return as_seconds if in_seconds else as_minutes


def _clock_of_periods(text: str, in_seconds: bool) -> _Clock | None:
    periods = _PERIOD.findall(text)
    clock = _Clock(sum(int(base) for base, _ in periods) / (60 if in_seconds else 1), int(periods[0][1] or 0))
    # Only long games have periods. A short one such as 15/10 is somebody's way to write an increment.
    return clock if clock.minutes >= 45 and list_for_time(*clock) == CLASSICAL else None


def _clock_in_words(text: str) -> _Clock | None:
    text = re.sub(r"(?<=[0-9]h)([0-5][0-9])(?![0-9]| ?(?:m|'))", r"\1min", _MOVE_NUMBERS.sub(" ", text))
    if (bare := re.match(rf"{_NUMBER}(?= ?\+)", text)) and _number(bare[0]) < _UNITS_CROSS_AT:
        text = f"{bare[0]}min{text[bare.end() :]}"
    minutes, seconds, unexplained = 0.0, [], False
    for amount in _AMOUNT.finditer(text):
        number = _number(amount["number"])
        if amount["hours"] or amount["minutes"]:
            minutes += number * (60 if amount["hours"] else 1)
        elif amount["seconds"] or amount["plus"]:
            seconds.append(number)
        else:
            unexplained = True
    if not minutes and len(seconds) == 2 and not unexplained:
        return _Clock(seconds[0] / 60, seconds[1])
    if not minutes:
        return None
    clock = _Clock(minutes, min(seconds, default=0))
    # Whatever the other numbers mean, they can only add time.
    certain = list_for_time(*clock) == CLASSICAL or (not unexplained and len(set(seconds)) <= 1)
    return clock if certain else None
