"""Reading what a phone sends."""

from collections.abc import Callable, Collection
from typing import TypeVar

from app.domain.boards import BoardKey, RoundKey
from app.domain.errors import HallRefusal, Refusal
from app.domain.language import phrase
from app.domain.months import Day
from app.web.shared import forms

Value = TypeVar("Value")

NOT_UNDERSTOOD = phrase("That was not understood. Open the page afresh, and try again.")


def _understood(read: Callable[[], Value], demand: str = NOT_UNDERSTOOD) -> Value:
    """The desk's refusals quote what was typed and name controls that a phone lacks."""
    try:
        return read()
    except Refusal as refusal:
        raise HallRefusal(demand, code="answer-needed") from refusal


def optional_number(name: str) -> int | None:
    return _understood(lambda: forms.number(name))


def number(name: str, demand: str = NOT_UNDERSTOOD) -> int:
    value = optional_number(name)
    return _understood(lambda: forms.required(value, name, demand), demand)


def choice(name: str, allowed: Collection[Value], demand: str = NOT_UNDERSTOOD) -> Value:
    return _understood(lambda: forms.required(forms.choice(name, allowed), name, demand), demand)


def form_mark() -> str:
    """The mark is what tells one filling-in of a form from the next."""
    if mark := forms.text("once"):
        return mark[:64]
    raise HallRefusal(NOT_UNDERSTOOD, code="not-understood")


def board(day: Day) -> tuple[BoardKey, tuple[int, int]]:
    """The board comes with White and Black as the page showed them."""
    event = optional_number("event")
    held = RoundKey(event, number("round")) if event else RoundKey(night=day)
    return BoardKey(held, number("board")), (number("white"), number("black"))
