"""Importing files: upload, preview, settle what is unclear, confirm."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.ledger.imports.games import ImportChoices, import_games
from app.ledger.imports.players import import_players, known_fide_ids
from app.ledger.imports.queries import list_imports
from app.ledger.imports.undo import undo_import
from app.ledger.periods.status import status_of
from app.ledger.sheets.questions import Answer, Answers
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import today
from app.readers.games import read_games
from app.readers.players import read_players
from app.readers.records import ReadOptions
from app.web.desk.pages import event_names, render
from app.web.desk.state import desk, viewing
from app.web.desk.steps import Preview, carry_out, refused
from app.web.desk.uploads import MAX_UPLOAD_MEGABYTES, Upload
from app.web.shared import forms

routes = Blueprint("imports", __name__, url_prefix="/import")

_SETTLEMENTS: Sequence[Literal["replace", "keep", "append"]] = ("replace", "keep", "append")


@routes.route("", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    if request.method != "POST":
        return _upload_page()
    try:
        files = [file for file in request.files.getlist("files") if file.filename]
        kind = forms.choice("kind", ("games", "players"))
        key = desk().uploads.keep(forms.required(files or None, "files", "Choose a file first."))
    except Refusal as refusal:
        return refused(refusal, _upload_page)
    return redirect(url_for(".review", key=key, kind=kind), 303)


@routes.route("/<key>", methods=["GET", "POST"])
def review(key: str) -> ResponseReturnValue:
    uploads, of_players = desk().uploads, forms.text("kind") == "players"

    def page(preview: Preview | None = None, _: None = None) -> str:
        with viewing() as ledger:
            events = event_names(ledger)
        files = uploads.files(key)
        return render("review.html", key=key, files=files, of_players=of_players, events=events, preview=preview)

    def finish(_: None) -> str:
        uploads.discard(key)
        with viewing() as ledger:
            is_starting = not ledger.closed and not status_of(ledger).has_games
        return url_for("players.players" if of_players and not is_starting else "home.home")

    step = _import_players if of_players else _import_games
    return carry_out(lambda change: step(change, uploads.files(key)), page, finish, previewing=page)


@routes.post("/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    desk().uploads.discard(key)
    return redirect(url_for(".upload"), 303)


@routes.post("/undo/<int:id>")
def undo(id: int) -> ResponseReturnValue:
    return carry_out(lambda change: undo_import(change, id), _upload_page, lambda _: url_for(".upload"))


def _upload_page() -> str:
    with viewing() as ledger:
        imports = list_imports(ledger)
    return render("upload.html", imports=imports[::-1], megabytes=MAX_UPLOAD_MEGABYTES)


def _import_games(change: Change, uploads: Sequence[Upload]) -> None:
    options = replace(
        _options(),
        date=forms.day("date"),
        event=forms.text("event"),
        date_order=forms.choice("date-order", ("dmy", "mdy", "ymd")),
        ratings={"take": True, "leave": False}.get(forms.text("ratings") or ""),
    )
    settlement = forms.choice("conflicts", _SETTLEMENTS)
    choices = ImportChoices(
        forms.ticked("skip-bad"),
        Answers(Answer(settlement) if settlement in ("replace", "keep") else None),
        settlement == "append",
        forms.ticked("guests"),
        forms.ticked("restate"),
    )
    import_games(change, [read_games(each.path, options, name=each.name) for each in uploads], choices)


def _import_players(change: Change, uploads: Sequence[Upload]) -> None:
    for each in uploads:
        file = read_players(each.path, _options(), known_fide_ids(change), name=each.name)
        import_players(change, file, forms.month("from"), skip_bad=forms.ticked("skip-bad"))


def _options() -> ReadOptions:
    return ReadOptions(
        today(),
        list_name=forms.list_name(),
        columns=forms.parsed("columns", lambda typed: tuple(typed.split(","))),
        sheet=forms.text("sheet"),
        encoding=forms.text("encoding"),
    )
