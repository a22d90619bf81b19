"""Games, players, events and the whole ledger, as files that import again."""

from collections.abc import Callable
from pathlib import Path

from flask import Blueprint
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.domain.messages import Words
from app.ledger.events.queries import find_event
from app.ledger.exports import event_to_export, fide_ratings, games_to_export, notes_on_players, players_to_export
from app.ledger.safety import backup
from app.ledger.transaction.ledger import today
from app.reports.events.rating_report import for_rating
from app.reports.events.trf import in_ascii, losses_in_trf, trf_file
from app.reports.records.exports import games_table, players_table
from app.reports.report import Report
from app.web.desk.downloads import file_download, report_download
from app.web.desk.pages import event_names, player_names, render
from app.web.desk.state import desk, viewing
from app.web.desk.steps import refused
from app.web.shared import forms

routes = Blueprint("exports", __name__, url_prefix="/exports")

_TABLE = "<any(xlsx, csv, json):ending>"


@routes.get("")
def exports(losses: list[Words] | None = None) -> str:
    with viewing() as ledger:
        names, events, late = player_names(ledger), event_names(ledger), notes_on_players(ledger)
    return render("exports.html", names=names, events=events, losses=losses, late=late)


@routes.get(f"/games.{_TABLE}")
def games(ending: str) -> ResponseReturnValue:
    def table() -> Report:
        player, event = forms.player("player"), forms.text("event")
        with viewing() as ledger:
            exported = games_to_export(
                ledger,
                player=ledger.roster.find(player).id if player else None,
                period=forms.month("period"),
                event_id=find_event(ledger, event).id if event else None,
                list_name=forms.list_name(),
            )
        return games_table(exported)

    return _or_refused(lambda: report_download(table(), f"{desk().club} games", ending))


@routes.get(f"/players.{_TABLE}")
def players(ending: str) -> ResponseReturnValue:
    with viewing() as ledger:
        exported = players_to_export(ledger, members_only=forms.ticked("members"))
    return report_download(players_table(exported), f"{desk().club} players", ending)


@routes.get("/event.trf")
def trf() -> ResponseReturnValue:
    def download() -> ResponseReturnValue:
        name = forms.required(forms.text("event"), "event", "Choose the event.")
        with viewing() as ledger:
            event = event_to_export(ledger, name, forms.list_name())
            event, notes = for_rating(event, fide_ratings(ledger, event)) if forms.ticked("for-rating") else (event, [])
        event = in_ascii(event) if forms.ticked("ascii") else event
        content = trf_file(event)
        if (losses := [*notes, *losses_in_trf(event)]) and not forms.ticked("anyway"):
            return exports(losses)
        return file_download(lambda path: path.write_bytes(content), event.name, "trf")

    return _or_refused(download)


@routes.get("/dump.json")
def dump() -> ResponseReturnValue:
    def write(target: Path) -> None:
        if (warning := backup.dump(desk().ledger, target)) and not forms.ticked("unsound"):
            raise Refusal(warning, "unsound")

    return _or_refused(lambda: file_download(write, f"{desk().club} {today()}", "json"))


def _or_refused(download: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
    try:
        return download()
    except Refusal as refusal:
        return refused(refusal, exports)
