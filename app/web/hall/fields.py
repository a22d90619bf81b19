"""Reading what a phone sends."""

from collections.abc import Collection
from typing import TypeVar

from app.domain.boards import BoardKey, RoundKey
from app.domain.errors import Refusal
from app.ledger.hall.refusals import HallRefusal
from app.web.hall.visit import opening
from app.web.shared import forms

Value = TypeVar("Value")

NOT_UNDERSTOOD = "That was not understood. Open the page afresh, and try again."


def optional_number(name: str) -> int | None:
    try:
        return forms.number(name)
    except Refusal as refusal:
        raise HallRefusal(NOT_UNDERSTOOD) from refusal


def number(name: str, demand: str = NOT_UNDERSTOOD) -> int:
    if (value := optional_number(name)) is None:
        raise HallRefusal(demand)
    return value


def choice(name: str, allowed: Collection[Value], demand: str = NOT_UNDERSTOOD) -> Value:
    for each in allowed:
        if str(each) == forms.text(name):
            return each
    raise HallRefusal(demand)


def form_mark() -> str:
    """What tells one filling-in of a form from the next."""
    if mark := forms.text("once"):
        return mark[:64]
    raise HallRefusal(NOT_UNDERSTOOD)


def board() -> tuple[BoardKey, tuple[int, int]]:
    """With White and Black as the page showed them."""
    event = optional_number("event")
    held = RoundKey(event, number("round")) if event else RoundKey(night=opening().day)
    return BoardKey(held, number("board")), (number("white"), number("black"))
