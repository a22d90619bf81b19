"""Reading what was typed. A refusal names the field, and the form marks it."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, TypeVar

from flask import request

from app.domain.declarations import Declaration, Kind
from app.domain.errors import Refusal
from app.domain.lists import ListName, parse_list
from app.domain.months import Day, Month, parse_month
from app.domain.players import parse_estimate
from app.ledger.transaction.ledger import today
from app.readers.faults import quoted
from app.readers.values.dates import parse_day

Value = TypeVar("Value")

_LABELLED_ID = re.compile(r".*\((id:[0-9]+)\)")


def text(name: str) -> str | None:
    return request.values.get(name, "").strip() or None


def ticked(name: str) -> bool:
    return text(name) is not None


def parsed(name: str, parse: Callable[[str], Value]) -> Value | None:
    try:
        return parse(typed) if (typed := text(name)) else None
    except Refusal as refusal:
        raise Refusal(refusal.message, name) from refusal


def required(value: Value | None, name: str, demand: str) -> Value:
    if value is None:
        raise Refusal(demand, name, code="answer-needed")
    return value


def number(name: str) -> int | None:
    def parse(typed: str) -> int:
        if not re.fullmatch("[0-9]{1,18}", typed):
            raise Refusal(
                "{typed} is not a whole number. Type digits only.", code="not-a-whole-number", typed=quoted(typed)
            )
        return int(typed)

    return parsed(name, parse)


def choice(name: str, allowed: Collection[Value]) -> Value | None:
    def parse(typed: str) -> Value:
        for each in allowed:
            if str(each) == typed:
                return each
        raise Refusal(
            "{typed} is not one of the choices. Choose one of those on offer.", code="not-a-choice", typed=quoted(typed)
        )

    return parsed(name, parse)


def day(name: str, *, allow_future: bool = False) -> Day | None:
    return parsed(name, lambda typed: parse_day(typed, today(), allow_future=allow_future))


def month(name: str) -> Month | None:
    return parsed(name, parse_month)


def list_name() -> ListName | None:
    return parsed("list", parse_list)


def estimate(name: str = "estimate") -> int | None:
    """The estimate comes from the two controls of `estimate_fields`: a level, and a number."""
    given = {parsed(each, parse_estimate) for each in (f"{name}-level", name)} - {None}
    if len(given) > 1:
        raise Refusal(
            "Choose a strength or type a number, but not both.",
            name,
            f"{name}-level",
            code="estimate-given-twice",
        )
    return given.pop() if given else None


def declared(declarations: Iterable[Declaration]) -> dict[str, tuple[str, Any]]:
    """Each declaration's key comes with its field and what was typed there, as `edits` takes them."""
    return {each.key: (each.field, _typed(each)) for each in declarations}


def _typed(declaration: Declaration) -> object:
    name = declaration.field
    match declaration.kind:
        case Kind.DAY:
            return day(name, allow_future=True)
        case Kind.LIST:
            return parsed(name, parse_list)
        case Kind.CHOICE:
            return choice(name, declaration.choices)
        case Kind.NUMBER:
            return number(name)
        case Kind.ESTIMATE:
            return estimate(name)
        case Kind.TEXT:
            return text(name)


def player(name: str) -> str | None:
    """Namesakes are offered as `Ada Marsh (id:12)`."""
    typed = text(name)
    labelled = _LABELLED_ID.fullmatch(typed or "")
    return labelled[1] if labelled else typed


def edits(**fields: tuple[str, Any]) -> Mapping[str, Any]:
    """Only a (field, value) that changed since the form was drawn counts, so that the form undoes nobody else's
    change.
    """
    try:
        drawn = dict(json.loads(request.form.get("drawn", "{}")))
    except (ValueError, TypeError) as error:
        raise Refusal("The form arrived damaged. Open the page afresh.", code="form-damaged") from error
    return {
        key: value
        for key, (name, value) in fields.items()
        if name in request.form and request.form[name] != drawn.get(name)
    }
