"""Reading what a phone sends."""

from collections.abc import Collection
from typing import TypeVar

from app.domain.errors import Refusal
from app.ledger.hall.refusals import HallRefusal
from app.web.shared import forms

Value = TypeVar("Value")

_DAMAGED = "That was not understood. Open the page afresh, and try again."


def optional_number(name: str) -> int | None:
    try:
        return forms.number(name)
    except Refusal as refusal:
        raise HallRefusal(_DAMAGED) from refusal


def number(name: str, demand: str = _DAMAGED) -> int:
    if (value := optional_number(name)) is None:
        raise HallRefusal(demand)
    return value


def choice(name: str, allowed: Collection[Value], demand: str = _DAMAGED) -> Value:
    for each in allowed:
        if str(each) == forms.text(name):
            return each
    raise HallRefusal(demand)


def form_mark() -> str:
    """What tells one filling-in of a form from the next."""
    if mark := forms.text("once"):
        return mark[:64]
    raise HallRefusal(_DAMAGED)
