"""Names that may be one person's. They are only ever suggested: no score tells Daniel from Daniela."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from anyascii import anyascii
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from app.domain.names import begins_words, name_key, unordered_key
from app.storage.models import Player

LONG_ENOUGH_FOR_ONE_SLIP = 4
LONG_ENOUGH_FOR_TWO_SLIPS = 11
WORD_LONG_ENOUGH_FOR_TWO_SLIPS = 6

_WRITTEN_OUT = 85
_RATING_IN_BRACKETS = re.compile(r" ?\([0-9]{3,4}\)")


class Lookalikes(NamedTuple):
    newer: Player
    older: Player
    why: str


class _Spellings:
    """`_Spellings` finds the spellings within two slips of another, without trying them all.

    Each is filed under three pieces of itself, a letter apart. One slip spoils one piece at most, even if two letters
    change places, so after two slips a piece is still whole.
    """

    def __init__(self) -> None:
        self.all: list[str] = []
        self._with_piece: defaultdict[str, list[int]] = defaultdict(list)

    def add(self, spelling: str) -> None:
        size = self._piece_size(len(spelling))
        for start in range(0, 3 * (size + 1), size + 1):
            self._with_piece[spelling[start : start + size]].append(len(self.all))
        self.all.append(spelling)

    def near(self, spelling: str) -> set[int]:
        """`near` gives the places of the five nearest."""
        length = len(spelling)
        sizes = set(map(self._piece_size, range(length - 2, length + 3)))
        pieces = {spelling[start : start + size] for size in sizes for start in range(length - size + 1)}
        places = sorted({place for piece in pieces for place in self._with_piece.get(piece, ())})
        likely = [self.all[place] for place in places]
        return {
            places[at] for _, _, at in process.extract(spelling, likely, scorer=OSA.distance, score_cutoff=2, limit=5)
        }

    @staticmethod
    def _piece_size(length: int) -> int:
        return max((length - 2) // 3, 0)


def nearest(key: str, players: Sequence[Player], most: int = 3) -> list[Player]:
    names = [_plain(player.key) for player in players]
    found = process.extract(_plain(key), names, scorer=fuzz.WRatio, limit=most, score_cutoff=65)
    return [players[index] for _, _, index in found]


def suggestions(key: str, players: Sequence[Player], most: int = 3) -> list[Player]:
    """For a typed name: first those whose words it begins, then likely slips, and never the middle of a word."""
    typed = _plain(key)
    begun = [each for each in players if begins_words(typed, _plain(each.key))]
    return [*begun, *nearest(key, [each for each in players if not _holds(each, typed)], most)][:most]


def _holds(player: Player, typed: str) -> bool:
    return all(word in _plain(player.key) for word in typed.split())


def closest(names: Iterable[str], players: Sequence[Player], most: int) -> Iterator[list[tuple[Player, float]]]:
    """`closest` gives, for each name, the players who are nearest with a closeness up to 100."""
    spellings = [unordered_key(_plain(player.key)) for player in players]
    for name in names:
        own = unordered_key(_plain(name_key(name)))
        found = process.extract(own, spellings, scorer=fuzz.ratio, limit=most)
        yield [(players[index], _closeness(own, other, ratio)) for other, ratio, index in found]


def _closeness(spelling: str, other: str, ratio: float) -> float:
    """A name that is written out is close, and one with another number in it is not."""
    if re.findall(r"\d+", spelling) != re.findall(r"\d+", other):
        return 0
    words, other_words = spelling.split(), other.split()
    return max(ratio, _WRITTEN_OUT) if _shortens(words, other_words) or _shortens(other_words, words) else ratio


def lookalikes(players: Sequence[Player], new: Collection[int] | None) -> Iterator[Lookalikes]:
    """Each pair comes once. With `new`, a pair must hold one of these players."""
    earlier: list[Player] = []
    spellings = _Spellings()
    sharing: defaultdict[str, list[int]] = defaultdict(list)
    for player in sorted(players, key=lambda player: new is not None and player.id in new):
        if player.erased:
            continue
        plain = _plain(player.key)
        marks = [word for word in plain.split() if len(word) > 1] + ([f"#{player.fide_id}"] if player.fide_id else [])
        if new is None or player.id in new:
            # A word that hundreds share, such as "player", says nothing.
            related = {index for mark in marks if len(sharing[mark]) <= 50 for index in sharing[mark]}
            for index in sorted(related | spellings.near(plain)):
                if why := _likeness(player, plain, earlier[index], spellings.all[index]):
                    yield Lookalikes(player, earlier[index], why)
        for mark in marks:
            sharing[mark].append(len(earlier))
        earlier.append(player)
        spellings.add(plain)


def could_be_one(name: str, other: str) -> bool:
    """Two names could be one if they have anything in common. An id never joins two that have not."""
    words, other_words = (_plain(name_key(each)).split() for each in (name, other))
    return any(len(word) > 1 and fuzz.ratio(word, each) >= 75 for word in words for each in other_words)


def are_alike(name: str, other: str) -> bool:
    """Each word of the shorter is in the longer, whole, begun or with a slip.

    Two who only share a surname are not alike.
    """
    (numbers, words), (other_numbers, other_words) = _numbers_and_words(name), _numbers_and_words(other)
    if numbers != other_numbers:
        return False
    short, full = sorted((words, other_words), key=len)
    return "".join(short) == "".join(full) or (bool(short) and _each_word_fits(short, full, _is_a_form_of))


@lru_cache(maxsize=4096)
def _numbers_and_words(name: str) -> tuple[Sequence[str], Sequence[str]]:
    return re.findall(r"\d+", name), re.findall(r"\w+", anyascii(name_key(name)).lower())


def _is_a_form_of(word: str, other: str) -> bool:
    longest = max(len(word), len(other))
    return word.startswith(other) or other.startswith(word) or OSA.distance(word, other) <= longest // 3


def _plain(key: str) -> str:
    return " ".join(anyascii(key).lower().replace("-", " ").replace("'", "").split())


def _likeness(one: Player, spelling: str, other: Player, other_spelling: str) -> str | None:
    if one.key == other.key:
        return "the same name"
    if one.fide_id and one.fide_id == other.fide_id:
        return "the same FIDE id"
    if _RATING_IN_BRACKETS.sub("", spelling) == _RATING_IN_BRACKETS.sub("", other_spelling) != spelling:
        return "the same but for a number in brackets"
    words, other_words = spelling.split(), other_spelling.split()
    if len(words) == len(other_words) and unordered_key(spelling) == unordered_key(other_spelling):
        return "the same but for accents, hyphens or order"
    shortest = min(len(spelling), len(other_spelling))
    slips = (shortest >= LONG_ENOUGH_FOR_ONE_SLIP) + (shortest >= LONG_ENOUGH_FOR_TWO_SLIPS)
    if OSA.distance(spelling, other_spelling, score_cutoff=slips) <= slips and _no_word_is_another(words, other_words):
        return "a typing slip apart" if re.findall(r"\d+", spelling) == re.findall(r"\d+", other_spelling) else None
    return "one is short for the other" if _shortens(words, other_words) or _shortens(other_words, words) else None


def _no_word_is_another(words: Sequence[str], other_words: Sequence[str]) -> bool:
    """Two slips in one short word make another name: Nils and Ilse."""
    pairs = zip(words, other_words, strict=True) if len(words) == len(other_words) else ()
    return all(OSA.distance(*pair) <= 1 or min(map(len, pair)) >= WORD_LONG_ENOUGH_FOR_TWO_SLIPS for pair in pairs)


def _shortens(short: Sequence[str], full: Sequence[str]) -> bool:
    """`J Smith` and `Smith` shorten `John Smith`."""
    return _each_word_fits(short, full, lambda word, each: each == word or (word.isalpha() and each.startswith(word)))


def _each_word_fits(short: Sequence[str], full: Sequence[str], fits: Callable[[str, str], bool]) -> bool:
    """A word of the full name serves only once."""
    left = list(full)
    for word in sorted(short, key=len, reverse=True):
        if not (fitting := [each for each in left if fits(word, each)]):
            return False
        left.remove(min(fitting, key=lambda each: OSA.distance(word, each)))
    return True
