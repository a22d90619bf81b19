"""Names cut to first name and initial, for pages that anybody may read."""

import re
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import TypeAlias

from anyascii import anyascii

_PlainWords: TypeAlias = tuple[str, ...]

_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST_TELLING_WORD = 2
_MOST_WORDS_REORDERED = 4


def short_name(name: str) -> str:
    """Both Ada Marsh and Marsh, Ada become Ada M. A name of one word stays as it is."""
    family, _, given = name.partition(",")
    if _WORD.search(family) and _WORD.search(given):
        name = f"{given.replace(',', ' ').split()[0]} {family.split('(')[0]}"
    first, *others = name.replace(".", ". ").replace("_", " ").split() or [name]
    initials = [found[0][0] for word in others if (found := _WORD.match(word))]
    return f"{first} {initials[-1].upper()}." if initials else first


class Shortener:
    """A `Shortener` finds juniors in what an organiser typed, in any case, order of words or spelling of accents."""

    def __init__(self, juniors: Iterable[tuple[str, str]] = (), adults: Iterable[str] = ()) -> None:
        """`juniors` pairs each of their names, former ones too, with what is shown for it."""
        self._whole: dict[_PlainWords, str | None] = dict.fromkeys(order for name in adults for order in _orders(name))
        surnames: dict[_PlainWords, str | None] = {}
        for name, short in juniors:
            self._whole.update(dict.fromkeys(_orders(name), short))
            hidden = [word for word in _WORD.findall(name) if _words(word)[0] not in _words(short)]
            surnames |= {_words(word): f"{word[0].upper()}." for word in hidden if len(word) >= _SHORTEST_TELLING_WORD}
        self._any_part = surnames | self._whole
        self._most_words = max(map(len, self._any_part), default=0)

    def title(self, text: str) -> str:
        """Only whole names are shortened: the Marsh Cup keeps its name."""
        return _replaced(text, self._whole, self._most_words)

    def prose(self, text: str) -> str:
        return _replaced(text, self._any_part, self._most_words)


def _words(text: str) -> _PlainWords:
    return tuple(anyascii(word).lower() for word in _WORD.findall(text))


def _orders(name: str) -> Iterable[_PlainWords]:
    words = _words(name)
    if len(words) <= _MOST_WORDS_REORDERED:
        return permutations(words)
    return (words[turn:] + words[:turn] for turn in range(len(words)))


def _replaced(text: str, replacements: Mapping[_PlainWords, str | None], longest: int) -> str:
    """The longest match wins, and one that maps to None is left as it is."""
    if not replacements:
        return text
    found, words = list(_WORD.finditer(text)), _words(text)
    pieces, copied, start = [], 0, 0
    while start < len(words):
        stops = range(min(start + longest, len(words)), start, -1)
        stop = next((stop for stop in stops if words[start:stop] in replacements), start + 1)
        if replacement := replacements.get(words[start:stop]):
            pieces += [text[copied : found[start].start()], replacement]
            copied = found[stop - 1].end()
            copied += replacement.endswith(".") and text.startswith(".", copied)
        start = stop
    return "".join([*pieces, text[copied:]])
