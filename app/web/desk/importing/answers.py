"""An import's questions as its page lays them out, and the answers as its form sends them."""

import re
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import request
from markupsafe import Markup

from app.domain.messages import as_message
from app.domain.questions import Answer, Answers, Question
from app.domain.remedies import Field
from app.web.shared import forms

Item = TypeVar("Item")

APPEND = "append"
_ROWS_ON_A_PAGE = 250
_FOR_ALL = (Answer.REPLACE, Answer.KEEP, Answer.LEAVE, APPEND)


class Slice(NamedTuple, Generic[Item]):
    shown: Sequence[Item]
    hidden: Sequence[Item]
    """These are on other pages."""
    first: int
    total: int

    @property
    def earlier(self) -> int | None:
        return max(self.first - _ROWS_ON_A_PAGE, 0) if self.first else None

    @property
    def later(self) -> int | None:
        return self.first + _ROWS_ON_A_PAGE if self.first + _ROWS_ON_A_PAGE < self.total else None


class Drawn(NamedTuple):
    question: Question
    whole: Question | None = None


class Asked:
    def __init__(self, questions: Sequence[Question]) -> None:
        self.given = _by_key()
        self.sheets = [each for each in questions if each.text.code == "which-sheet"]
        others = [each for each in questions if each.text.code != "which-sheet"]
        self.page = page_of(
            [drawn for each in others for drawn in (Drawn(each), *(Drawn(part, each) for part in each.parts))]
        )
        self.has_several_for_all = sum(Field.KEEP in _way_out(each) for each in others) > 1
        self.is_open = any(each.is_open for each in others)

    @property
    def unseen(self) -> list[tuple[str, str]]:
        """An answer is sent again although its question is on another page, or no longer arises because of it."""
        drawn = {each.key for each in self.sheets} | {each.question.key for each in self.page.shown}
        return [(f"answer-{key}", value) for key, value in self.given.items() if key not in drawn]


def answers_sent() -> Answers:
    for_all, separate = forms.choice("conflicts", _FOR_ALL), forms.ticked(Field.SEPARATE)
    return Answers(
        for_all if isinstance(for_all, Answer) else None,
        by_key=_by_key(),
        version_of=None if separate else forms.number(Field.VERSION_OF),
        separate=separate,
        void_missing=forms.ticked(Field.VOID_MISSING),
        void={int(found[1]) for name in request.values if (found := re.fullmatch("void-([0-9]{1,18})", name))},
    )


def page_of(items: Sequence[Item]) -> Slice[Item]:
    typed = request.values.get("rows-from", "")
    wanted = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0
    first = wanted if wanted < len(items) else 0
    end = first + _ROWS_ON_A_PAGE
    return Slice(items[first:end], [*items[:first], *items[end:]], first, len(items))


def marked(items: Sequence[Markup], question: Question) -> list[Markup]:
    """Where a row stands beside a stored game, the words in which they differ are marked."""
    lines = [line for item in items for line in item.split("\n")]
    if question.text.code != "same-game" or len(lines) < 2:
        return lines
    split, remarks = (
        [line.partition(": ") for line in lines if ": " in line],
        [line for line in lines if ": " not in line],
    )
    words = [[Markup(word) for word in re.findall("[^ ,]+|[ ,]+", text)] for _, _, text in split]
    shared = set(words[0]).intersection(*words[1:])
    return [
        Markup("<small>{}</small> ").format(title)
        + Markup().join(word if word in shared else Markup("<mark>{}</mark>").format(word) for word in own)
        for (title, _, _), own in zip(split, words, strict=True)
    ] + remarks


def _by_key() -> dict[str, str]:
    sent = {name.removeprefix("answer-"): value for name, value in request.values.items() if name.startswith("answer-")}
    return {key: value for key, value in sent.items() if value not in ("", request.values.get(f"assumed-{key}"))}


def _way_out(question: Question) -> list[Field]:
    return as_message(question.way_out).fields
