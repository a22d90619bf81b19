"""Events and seasons: their standings, and their settings."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.domain.results import BYE_OF_KIND
from app.ledger.events.standings import standings_of
from app.ledger.events.steps import add_event, edit_event, merge_events, remove_event
from app.ledger.games.steps import add_bye
from app.ledger.periods.status import EventRecord, list_events
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.reports.events.listing import events_report
from app.reports.events.standings import standings_report
from app.reports.report import Report
from app.standings.settings import EDITIONS, SYSTEMS
from app.web.desk.downloads import REPORT_FORMATS, report_download
from app.web.desk.pages import event_names, links, player_names, render
from app.web.desk.state import viewing
from app.web.desk.steps import carry_out, refused
from app.web.shared import forms

routes = Blueprint("events", __name__)


@routes.get("/events")
def events() -> str:
    with viewing() as ledger:
        found = list_events(ledger)
    return render("events.html", report=events_report(found), link=links(name=("events.event", "id")))


@routes.get("/events/<int:id>")
def event(id: int) -> str:
    return render("standings.html", id=id, report=_standings(id))


@routes.get("/season")
def season() -> ResponseReturnValue:
    try:
        return render("standings.html", id=None, report=_standings(None))
    except Refusal as refusal:
        return refused(refusal, lambda: render("standings.html", id=None, report=None))


@routes.get(f"/events/<int:id>.{REPORT_FORMATS}")
@routes.get(f"/season.{REPORT_FORMATS}")
def download(ending: str, id: int | None = None) -> Response:
    report = _standings(id)
    return report_download(report, report.title, ending)


@routes.route("/events/new", methods=["GET", "POST"])
def add() -> ResponseReturnValue:
    def step(change: Change) -> int:
        name = forms.required(forms.text("name"), "name", "Give the event's name.")
        return add_event(change, name, {key: value for key, (_, value) in _settings().items()}).id

    return carry_out(step, lambda: render("event_edit.html", event=None), lambda id: url_for(".event", id=id))


@routes.route("/events/<int:id>/edit", methods=["GET", "POST"])
def edit(id: int) -> ResponseReturnValue:
    def step(change: Change, name: str) -> None:
        edit_event(change, name, forms.edits(name=("name", forms.text("name") or ""), **_settings()))

    return _on_the_edit_page(id, step, url_for(".event", id=id))


@routes.route("/events/<int:id>/bye", methods=["GET", "POST"])
def bye(id: int) -> ResponseReturnValue:
    def step(change: Change, name: str) -> None:
        player = forms.required(forms.player("player"), "player", "Say who has the bye.")
        round_number = forms.required(forms.number("round"), "round", "Give the round.")
        add_bye(change, player, name, round_number, forms.choice("kind", BYE_OF_KIND) or "pairing")

    return _on_the_edit_page(id, step, url_for(".event", id=id))


@routes.route("/events/<int:id>/merge", methods=["GET", "POST"])
def merge(id: int) -> ResponseReturnValue:
    def step(change: Change, name: str) -> None:
        merge_events(change, name, forms.required(forms.text("keep"), "keep", "Choose the event to keep."))

    return _on_the_edit_page(id, step, url_for(".events"))


@routes.post("/events/<int:id>/remove")
def remove(id: int) -> ResponseReturnValue:
    return _on_the_edit_page(id, remove_event, url_for(".events"))


def _with_id(ledger: Ledger, id: int) -> EventRecord:
    for each in list_events(ledger):
        if each.id == id:
            return each
    raise Refusal("There is no such event. It may have been merged or removed. `clubledger event list` shows them all.")


def _standings(id: int | None) -> Report:
    with viewing() as ledger:
        table = standings_of(
            ledger,
            id,
            first_day=forms.day("from", allow_future=True),
            last_day=forms.day("to", allow_future=True),
            list_name=forms.list_name(),
        )
    return standings_report(table, crosstable=forms.ticked("crosstable"))


def _settings() -> dict[str, tuple[str, Any]]:
    return {
        "start_date": ("start", forms.day("start", allow_future=True)),
        "end_date": ("end", forms.day("end", allow_future=True)),
        "list_name": ("list", forms.list_name()),
        "system": ("system", forms.choice("system", SYSTEMS)),
        "tiebreaks": ("tiebreaks", forms.text("tiebreaks")),
        "edition": ("edition", forms.choice("edition", EDITIONS)),
    }


def _on_the_edit_page(id: int, step: Callable[[Change, str], None], address: str) -> ResponseReturnValue:
    def page() -> str:
        with viewing() as ledger:
            found, names, others = _with_id(ledger, id), player_names(ledger), event_names(ledger)
        others.remove(found.name)
        return render("event_edit.html", event=found, names=names, others=others)

    return carry_out(lambda change: step(change, _with_id(change, id).name), page, lambda _: address)
