"""The answers to an import's questions, as its form sends them, and one page of those questions."""

import re
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import request

from app.domain.questions import Answer, Answers
from app.domain.remedies import Field
from app.web.shared import forms

Item = TypeVar("Item")

ROWS_ON_A_PAGE = 250
APPEND = "append"
_FOR_ALL = (Answer.REPLACE, Answer.KEEP, Answer.LEAVE, APPEND)


class Slice(NamedTuple, Generic[Item]):
    shown: Sequence[Item]
    hidden: Sequence[Item]
    """On other pages. Their answers are sent again unseen."""
    first: int
    total: int


def answers_sent() -> Answers:
    for_all = forms.choice("conflicts", _FOR_ALL)
    by_key = {
        name.removeprefix("answer-"): answer
        for name in request.values
        if name.startswith("answer-") and (answer := forms.choice(name, tuple(Answer)))
    }
    separate = forms.ticked(Field.SEPARATE)
    return Answers(
        for_all if isinstance(for_all, Answer) else None,
        by_key=by_key,
        version_of=None if separate else forms.number(Field.VERSION_OF),
        separate=separate,
        void_missing=forms.ticked(Field.VOID_MISSING),
        void={int(found[1]) for name in request.values if (found := re.fullmatch("void-([0-9]{1,18})", name))},
    )


def page_of(items: Sequence[Item]) -> Slice[Item]:
    typed = request.values.get("rows-from", "")
    wanted = int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0
    first = wanted if wanted < len(items) else 0
    end = first + ROWS_ON_A_PAGE
    return Slice(items[first:end], [*items[:first], *items[end:]], first, len(items))
