"""The words of a file that no reader understands: what the club says they mean, and the doubts that remain.

A meaning applies only where a reader would otherwise have to ask, so a remembered one never overrules a clear cell.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from app.domain import results
from app.domain.errors import Refusal
from app.domain.names import STRAY_BYTE, sheet_name, text_key, tidy
from app.domain.results import Result

_LONGEST_WORD = 120


class Meaning(StrEnum):
    WIN = "win"
    DRAW = "draw"
    LOSS = "loss"
    FORFEIT_WIN = "forfeit-win"
    FORFEIT_LOSS = "forfeit-loss"
    DOUBLE_FORFEIT = "double-forfeit"
    FORFEIT = "forfeit"
    PAIRING_BYE = "pairing-bye"
    FULL_BYE = "full-bye"
    HALF_BYE = "half-bye"
    ABSENT = "absent"
    UNPLAYED = "unplayed"
    RATING = "rating"
    RATED = "rated"
    UNRATED = "unrated"
    CLASSICAL = "classical"
    RAPID = "rapid"
    BLITZ = "blitz"
    BORN = "born"
    FIDE_ID = "fide-id"
    TIME_CONTROL = "time-control"
    DATE_ABOVE = "date-above"
    GIVEN_DATE = "given-date"
    PERSON = "person"
    NAME = "name"
    TWO_GAMES = "two-games"
    ONE_GAME = "one-game"
    READ = "read"
    SKIP = "skip"


BYE_OF: dict[Meaning, Result] = {
    Meaning.PAIRING_BYE: results.PAIRING_BYE,
    Meaning.FULL_BYE: results.FULL_BYE,
    Meaning.HALF_BYE: results.HALF_BYE,
    Meaning.ABSENT: results.ZERO_BYE,
}
GAME_OF: dict[Meaning, Result] = {
    Meaning.WIN: results.WHITE_WINS,
    Meaning.DRAW: results.DRAW,
    Meaning.LOSS: results.BLACK_WINS,
    Meaning.FORFEIT_WIN: results.WHITE_BY_FORFEIT,
    Meaning.FORFEIT_LOSS: results.BLACK_BY_FORFEIT,
    Meaning.DOUBLE_FORFEIT: results.DOUBLE_FORFEIT,
}
"""These are the results of the first player, or of the player in whose row the word stands."""
BYES, GAMES = (*BYE_OF, Meaning.UNPLAYED), (*GAME_OF, Meaning.UNPLAYED)
LISTS = (Meaning.CLASSICAL, Meaning.RAPID, Meaning.BLITZ)


class Topic(StrEnum):
    """Each value is the code of its question."""

    RESULT = "unknown-word"
    RATING = "unknown-rating"
    COLUMN = "unknown-column"
    LIST = "which-list"
    VARIANT = "variant"
    GRID = "two-games-or-points"
    DATES = "empty-dates"
    TAB = "unread-tab"
    REPEATED_TAB = "repeated-tab"
    BYE_OR_PERSON = "bye-or-person"
    FIRST_ROW = "first-row"
    INFANTS = "all-infants"
    BESIDE_NAME = "beside-a-name"
    NOTE = "note-on-a-game"


OF_CELLS = (Topic.RESULT, Topic.RATING, Topic.DATES)
"""Leaving out the bad rows or ratings also settles these."""
OF_TABS = (Topic.TAB, Topic.REPEATED_TAB)
_OF_ONE_FILE = (Topic.DATES, Topic.GRID, Topic.NOTE, *OF_TABS)
"""Another workbook's `Sheet2` is another tab."""


class Means(NamedTuple):
    word: str
    meaning: Meaning
    file: str = ""
    """The answer holds only for files of this name, or for all if it is empty."""

    def agrees(self, other: "Means") -> bool:
        return (text_key(self.word), self.meaning) == (text_key(other.word), other.meaning)


@dataclass
class Doubt:
    topic: Topic
    word: str
    choices: Sequence[Meaning]
    answer: Means | None
    lines: list[int] = field(default_factory=list)
    """A line stands here once for each cell."""
    events: set[str | None] = field(default_factory=set)
    """A doubt about the list names its games' events, since the ledger may know their lists."""
    example: str = ""
    """This is a whole cell, where the word stands for a part of many."""

    def could_take(self, means: Means) -> bool:
        is_for_this_file = self.answer is not None and means.file in ("", self.answer.file)
        return is_for_this_file and text_key(means.word) == text_key(self.word) and means.meaning in self.choices


class Glossary:
    def __init__(self, file_name: str = "", given: Sequence[Means] = (), remembered: Sequence[Means] = ()) -> None:
        """In both sequences, a later answer wins."""
        self.given, self._file = given, sheet_name(file_name)
        self.doubts: dict[tuple[Topic, str], Doubt] = {}
        """The doubts that had an answer are here too."""
        self._answers: dict[str, list[Means]] = {}
        for each in reversed([*remembered, *given]):
            if each.file in ("", self._file):
                self._answers.setdefault(text_key(each.word), []).append(each)

    def known(self, word: str, choices: Sequence[Meaning]) -> Meaning | None:
        """This look-up leaves no trace, so it suits a reading that may yet be rejected."""
        answers = self._answers.get(text_key(_as_asked(word)), ()) if self._answers else ()
        return next((each.meaning for each in answers if each.meaning in choices), None)

    def doubt(self, topic: Topic, word: str, choices: Sequence[Meaning], line: int = 0) -> Doubt:
        word = _as_asked(word)
        meaning, key = self.known(word, choices), (topic, text_key(word))
        doubt = self.doubts.get(key)
        # A word may stand beside an opponent in one cell and alone in another, and then the open use is asked about.
        if doubt is None or (doubt.answer and not meaning):
            answer = Means(word, meaning, self._file if topic in _OF_ONE_FILE else "") if meaning else None
            doubt = self.doubts[key] = Doubt(topic, word, choices, answer)
        doubt.lines += [line] if line else []
        return doubt

    def meaning(self, topic: Topic, word: str, choices: Sequence[Meaning], line: int = 0) -> Meaning | None:
        """Without a meaning, the organiser will be asked before anything is stored."""
        self.doubt(topic, word, choices, line)
        return self.known(word, choices)

    def is_new(self, doubt: Doubt) -> bool:
        """Its answer was given for this import, and is not merely remembered."""
        return doubt.answer is not None and any(map(doubt.answer.agrees, self.given))

    def names_a_bye(self, name: str, line: int) -> Result | None:
        """Any text may be a name, so the reader asks nothing here. The check before a new person does."""
        meaning = self.known(name, [*BYE_OF]) and self.meaning(Topic.RESULT, name, [*BYE_OF], line)
        return BYE_OF[meaning] if meaning else None


def parse_means(text: str) -> Means:
    word, _, meaning = text.rpartition("=")
    if not word.strip() or meaning.strip().lower() not in [*Meaning]:
        sentence = "{text!r} gives no word a meaning, as pab=full-bye does. The meanings are {known}."
        raise Refusal(sentence, code="no-such-meaning", text=text, known=", ".join(Meaning))
    return Means(_as_asked(word), Meaning(meaning.strip().lower()))


def _as_asked(word: str) -> str:
    return tidy(STRAY_BYTE.sub("?", word[:_LONGEST_WORD]))
