"""The hall, from the desk: opening it, its codes, and deciding on what members report."""

import hashlib
from collections.abc import Callable
from contextlib import nullcontext
from datetime import datetime

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from app.domain.actors import Actor
from app.domain.errors import Refusal
from app.domain.language import tr
from app.domain.months import day_in_words
from app.domain.remedies import Field
from app.domain.results import PLAYED
from app.ledger.events.queries import get_event
from app.ledger.hall import accepting
from app.ledger.hall.statuses import ReportStatus, reports_of_day, waiting_reports
from app.ledger.perform import perform
from app.ledger.rounds.attendance import who_is_here
from app.ledger.transaction.change import Change
from app.web.desk.pages import player_names, render
from app.web.desk.state import desk, speaking_to_members, viewing
from app.web.desk.steps import carry_out, refused
from app.web.hall.control import DEFAULT_PORT
from app.web.hall.network import THIS_COMPUTER, private_interfaces
from app.web.hall.opening import ROLES
from app.web.shared import forms
from app.web.shared.pieces import qr_code, result_text

routes = Blueprint("hall", __name__, url_prefix="/hall")

_LAST_PORT = 65535
_ROLE = f"<any({', '.join(ROLES)}):role>"


@routes.get("")
def hall() -> str:
    opening = desk().hall.opening()
    with viewing() as ledger:
        day, list_name = ledger.today, ledger.evening.list_name
        reports, here = reports_of_day(ledger, day), len(who_is_here(ledger, day))
        names = {player: record.name for player, record in ledger.roster.records.items()} | player_names(ledger)
        events = {event: get_event(ledger, event).name for event in {each.report.event_id for each in reports} if event}
    return render(
        "hall.html",
        opening=opening,
        closes=opening and f"{datetime.fromtimestamp(opening.closes_at):%H:%M}",
        code=opening and qr_code(opening.address(Actor.MEMBER), "The members' code"),
        interfaces=[] if opening else private_interfaces(),
        not_resumed=desk().hall.not_resumed,
        day=day,
        list_name=list_name,
        here=here,
        names=names,
        events=events,
        waiting=[each for each in reports if each.is_waiting],
        settled=[each for each in reports if not each.is_waiting and each.status is not ReportStatus.WITHDRAWN],
        stamp=hashlib.sha256(repr((reports, here, opening, day, list_name)).encode()).hexdigest()[:16],
        result_text=result_text,
        PLAYED=PLAYED,
        THIS_COMPUTER=THIS_COMPUTER,
        DEFAULT_PORT=DEFAULT_PORT,
    )


@routes.get("/waiting")
def waiting() -> dict[str, int]:
    with viewing() as ledger:
        return {"waiting": len(waiting_reports(ledger))}


@routes.get(f"/code/{_ROLE}")
def code(role: str) -> ResponseReturnValue:
    holder, opening = Actor(role), desk().hall.opening()
    if opening is None:
        return redirect(url_for(".hall"), 303)
    address = opening.address(holder)
    with viewing() as ledger:
        day = ledger.today
    with speaking_to_members() if holder is Actor.MEMBER else nullcontext():
        heading, day, steps = str(tr("Scan to check in")), str(day_in_words(day)), Markup(render("hall_steps.html"))
    return render(
        "hall_code.html",
        role=holder,
        heading=heading,
        day=day,
        steps=steps,
        address=address,
        code=qr_code(address, "The code"),
    )


@routes.post("/open")
def open_() -> ResponseReturnValue:
    def opened() -> None:
        port = forms.number(Field.HALL_PORT)
        if port is not None and port > _LAST_PORT:
            raise Refusal(
                "{port} is not a port. Give one up to {last_port}.",
                Field.HALL_PORT,
                code="not-a-port",
                port=port,
                last_port=_LAST_PORT,
            )
        host = forms.required(forms.text(Field.HALL_ADDRESS), Field.HALL_ADDRESS, "Choose the network.")
        desk().hall.open(host, port)
        perform(desk().ledger, _choose_the_list)

    return _control(opened)


@routes.post("/resume")
def resume() -> ResponseReturnValue:
    return _control(desk().hall.resume)


@routes.post("/close")
def close() -> ResponseReturnValue:
    return _control(desk().hall.close)


@routes.post("/list")
def set_list() -> ResponseReturnValue:
    return _decide(_choose_the_list)


@routes.post(f"/code/{_ROLE}")
def replace_code(role: str) -> ResponseReturnValue:
    return _control(lambda: desk().hall.replace_secret(Actor(role)), url_for(".code", role=role, replaced=1))


@routes.post("/accept")
def accept_agreed() -> ResponseReturnValue:
    def step(change: Change) -> None:
        ids = [name.removeprefix("report-") for name in request.form if name.startswith("report-")]
        seen = {
            int(each): forms.choice(f"report-{each}", PLAYED) for each in ids if each.isdecimal() and len(each) < 18
        }
        accepting.accept_agreed(change, {report: result for report, result in seen.items() if result})

    return _decide(step)


@routes.post("/reports/<int:id>/accept")
def accept(id: int) -> ResponseReturnValue:
    def step(change: Change) -> None:
        result = forms.required(forms.choice("result", PLAYED), "result", "Choose the result.")
        accepting.accept_report(
            change, id, result, other_colours=forms.ticked("other-colours"), again=forms.ticked("again")
        )

    return _decide(step)


@routes.post("/reports/<int:id>/entered")
def entered(id: int) -> ResponseReturnValue:
    return _decide(lambda change: accepting.settle_as_entered(change, id))


@routes.post("/reports/<int:id>/reject")
def reject(id: int) -> ResponseReturnValue:
    return _decide(lambda change: accepting.reject_report(change, id))


@routes.post("/reports/<int:id>/reopen")
def reopen(id: int) -> ResponseReturnValue:
    return _decide(lambda change: accepting.reopen_report(change, id))


def _choose_the_list(change: Change) -> None:
    change.evening.list_name = forms.list_name() or change.evening.list_name


def _decide(step: Callable[[Change], None]) -> ResponseReturnValue:
    return carry_out(step, hall, lambda _: url_for(".hall"))


def _control(action: Callable[[], object], then: str | None = None) -> ResponseReturnValue:
    try:
        action()
    except Refusal as refusal:
        return refused(refusal, hall)
    return redirect(then or url_for(".hall"), 303)
