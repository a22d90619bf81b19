"""What an import has to ask, as data that JSON, the terminal and the desk all draw, and what was answered."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.messages import Message, Words, items, joined


class Answer(StrEnum):
    """These are the answers that the options give, for all rows or for one line."""

    REPLACE = "replace"
    """It is the same game or name, and the file is right."""
    KEEP = "keep"
    """They are different games or people."""
    LEAVE = "leave"
    """It is the same, and the ledger is right."""


class Choice(NamedTuple):
    value: str
    label: Words


@dataclass(frozen=True)
class Question:
    """No choice is a default, so that a habitual Enter decides nothing."""

    key: str
    """It stays the same when the import runs again, and the chosen value comes back under it in `Answers.by_key`."""
    text: Message
    """It carries the question's code."""
    choices: Sequence[Choice]
    data: Mapping[str, object] = field(default_factory=dict)
    """`data` are the keys that JSON shows beside `code` and `text`."""
    way_out: Words = ""
    """This names the options that answer it, for somebody who cannot be asked."""
    parts: Sequence["Question"] = ()
    """There is one question for each row of a review.

    The whole one's choices answer all the parts that have no answer.
    """
    answer: str | None = None

    @property
    def is_open(self) -> bool:
        return any(part.is_open for part in self.parts) if self.parts else self.answer is None


class OpenQuestions(Refusal):
    """Nothing is imported until these have their answers."""

    def __init__(self, questions: Iterable[Question]) -> None:
        self.asked = list(questions)
        """These include the questions that have an answer, which the desk goes on showing so that it can be changed."""
        self.questions = [question for question in self.asked if question.is_open]
        super().__init__(joined([*_in_words(self.questions), "Nothing was imported."], "\n"))


@dataclass(frozen=True)
class Answers:
    for_all: Answer | None = None
    by_line: Mapping[int, Answer] = field(default_factory=dict)
    by_key: Mapping[str, str] = field(default_factory=dict)
    """`by_key` holds a `Choice.value` for each `Question.key`, from the terminal or the desk."""
    pairs: Mapping[int, int] = field(default_factory=dict)
    """Each line has the id of the stored game or player that it corrects."""
    version_of: int | None = None
    separate: bool = False
    void_missing: bool = False
    void: Collection[int] = ()
    """These games are to be voided, if their rows have gone."""

    def given(self, key: str, line: int = 0) -> str | None:
        return self.by_key.get(key) or self.by_line.get(line)

    def to(self, key: str, line: int = 0) -> str | None:
        """`to` is for questions about rows and names only, since `for_all` never says which sheet a file is."""
        return self.given(key, line) or self.for_all

    def adding(self, by_key: Mapping[str, str]) -> "Answers":
        return replace(self, by_key={**self.by_key, **by_key})


def _in_words(questions: Sequence[Question]) -> Iterator[Words]:
    """Every open row is shown, however many, since one option may answer them all."""
    for question in questions:
        parts = [part.text for part in question.parts if part.is_open]
        yield joined([question.text, items(parts, len(parts))], "")
    yield from dict.fromkeys(question.way_out for question in questions if question.way_out)
