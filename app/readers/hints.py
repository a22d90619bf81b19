"""Titles that speak of fast games or of a variant. No game takes the default list, or is rated, against such a hint."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from pathlib import PurePosixPath

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, ListName
from app.domain.names import alphabetical, text_key
from app.readers import words
from app.readers.glossary import LISTS, Meaning, Topic
from app.readers.records import GameFile, ReadFile
from app.readers.source.sheets import PLAIN_TEXT, Document, Line
from app.readers.values.time_controls import list_for_time_control

_FAST = re.compile(
    rf"blitz|rapid|bullet|lampo|allegro|quick|\b(?:lyn|hurtig)\b|{'|'.join(words.RAPID + words.BLITZ)}",
)
_SHORT_CLOCK = re.compile(r"(?<![0-9+/.,])(?:[1-9]|[12][0-9]|30)(?: ?\+ ?[12]?[0-9]\b|[ -]?min)")
_LONG_CLOCK = re.compile(r"(?:[6-9][0-9]|1[0-9]{2}) ?(?:min|'|\+)|[12] ?h")
_VARIANT = re.compile(
    r"(?<![0-9])960\b|\bfrc\b|fischer ?random|freestyle|crazyhouse|bughouse|doorgeefschaak|anti ?chess|\batomic\b"
    r"|king ?of ?the ?hill|(?:three|3)[ -]?check\b|racing ?kings|\bhorde\b|hand (?:and|&) brain"
)
_MONTHS = {spelling for month in words.MONTHS for spelling in month}
_CLOCK_LABELS = (*(word for word in words.TIME_CONTROL if word != "tc"), "rateofplay")
_LONGEST_TITLE = 120
_NEAREST_LINES = 2
_MOST_WORDS_IN_A_CELL = 5


@lru_cache(maxsize=1024)
def names_a_variant(text: str) -> bool:
    return _VARIANT.search(_key(text)) is not None


def is_a_hint(title: str) -> bool:
    return _is_fast(title) or names_a_variant(title)


def cell_hints(cell: str, *, has_list: bool) -> bool:
    """A note may call a win quick, or be a whole sentence. Only a few words that name a kind of game are a hint."""
    if len(cell.split()) > _MOST_WORDS_IN_A_CELL:
        return False
    return names_a_variant(cell) or (not has_list and _FAST.search(_key(cell).replace("quick", "")) is not None)


def labels_a_clock(text: str) -> bool:
    return words.word_key(text).startswith(_CLOCK_LABELS)


def telling_titles(document: Document, above: Sequence[Line]) -> list[str]:
    """The nearest comes first. Where a page has headings, its other text may be a menu that speaks of any event."""
    has_headings = any(line.level < PLAIN_TEXT for line in document.lines)
    return [
        line.text
        for distance, line in enumerate(line for line in reversed(above) if not line.is_link)
        if not has_headings or line.level < PLAIN_TEXT or distance < _NEAREST_LINES or labels_a_clock(line.text)
    ]


def list_of_ratings(file: ReadFile, titles: Sequence[str]) -> ListName | None:
    """This is for a column of ratings that names no list. None leaves it to the default."""
    fast = next(filter(_is_fast, [*titles, _stem(file)]), None)
    meaning = fast and file.glossary.meaning(Topic.LIST, _without_dates(fast), LISTS)
    return ListName(meaning) if meaning else None


def settle_hints(file: GameFile, titles: Sequence[str], lines: range | None = None) -> None:
    """The titles stand above the rows in `lines`, or above all. A row's own event speaks before them."""
    above = [*titles, _stem(file)]
    hinted: dict[str | None, tuple[str, str]] = {}
    indexes = range(len(file.rows))
    if lines is not None:
        indexes = range(*(bisect_left(file.rows, line, key=lambda row: row.line) for line in (lines.start, lines.stop)))
    for event in {row.event for row in file.rows[indexes.start : indexes.stop]}:
        texts = [event or "", *above]
        fast, variant = (next(filter(fits, texts), "") for fits in (_is_fast, names_a_variant))
        if fast or variant:
            hinted[event] = _without_dates(fast), _without_dates(variant)
    lists: dict[str | None, Meaning | None] = {}
    rated: dict[str, Meaning | None] = {}
    for index in indexes if hinted else ():
        row = file.rows[index]
        fast, variant = hinted.get(row.event, ("", ""))
        if fast and not row.list_name:
            if row.event not in lists:
                file.glossary.doubt(Topic.LIST, fast, LISTS).events.add(row.event)
                lists[row.event] = file.glossary.known(fast, LISTS)
            row = row._replace(list_name=ListName(meaning) if (meaning := lists[row.event]) else None)
        if variant and row.rated and not file.states_rated:
            if variant not in rated:
                rated[variant] = file.glossary.meaning(Topic.VARIANT, variant, (Meaning.RATED, Meaning.UNRATED))
            row = row._replace(rated=rated[variant] is not Meaning.UNRATED)
        file.rows[index] = row


def _stem(file: ReadFile) -> str:
    return PurePosixPath(file.name).stem.replace("_", " ")


@lru_cache(maxsize=1024)
def _is_fast(title: str) -> bool:
    key = _key(title)
    if labels_a_clock(title) and re.search("[0-9]", title):
        try:
            return list_for_time_control(title.partition(":")[2] or title) != CLASSICAL
        except Refusal:
            return True
    return bool(_FAST.search(key) or (_SHORT_CLOCK.search(key) and not _LONG_CLOCK.search(key)))


def _without_dates(title: str) -> str:
    """The answer for `March Blitz 2026` also holds for April's."""
    kept = [word for word in re.findall(r"[^\W\d_]+", title) if words.word_key(word) not in _MONTHS]
    shorter = " ".join(kept)
    return (
        shorter if (_is_fast(shorter), names_a_variant(shorter)) == (_is_fast(title), names_a_variant(title)) else title
    )


def _key(title: str) -> str:
    return alphabetical(text_key(title)) if len(title) <= _LONGEST_TITLE else ""
