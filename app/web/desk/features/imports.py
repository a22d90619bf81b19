"""Importing files: upload, preview, settle what is unclear, confirm."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from flask import Blueprint, g, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.domain.questions import OpenQuestions, Question
from app.domain.remedies import Field
from app.ledger.events.queries import find_event
from app.ledger.events.series import series_names
from app.ledger.imports.doubts import LABELS
from app.ledger.imports.games.steps import ImportChoices, import_games
from app.ledger.imports.mappings import forget_meaning, remembered_meanings, with_what_is_remembered
from app.ledger.imports.matches import import_matches
from app.ledger.imports.players.official import OfficialList
from app.ledger.imports.players.steps import PlayerChoices, import_players, known_fide_ids
from app.ledger.imports.reading import BadRows
from app.ledger.imports.undo import list_imports, recent_sheets, undo_import
from app.ledger.periods.status import status_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import today
from app.readers.faults import UnclearColumns
from app.readers.games import read_games
from app.readers.matches import read_matches
from app.readers.players import read_players
from app.readers.records import GameFile, PlayerFile, ReadOptions
from app.web.desk.importing.answers import APPEND, Asked, answers_sent, marked, page_of
from app.web.desk.importing.column_choices import Chooser, chooser_for, columns_sent, table_in_question
from app.web.desk.importing.uploads import MAX_UPLOAD_MEGABYTES, Upload
from app.web.desk.pages import event_names, render
from app.web.desk.state import desk, viewing
from app.web.desk.steps import Preview, carry_out, refused
from app.web.shared import forms

routes = Blueprint("imports", __name__, url_prefix="/import")

_File = TypeVar("_File", GameFile, PlayerFile)


class _Outcome(NamedTuple):
    questions: Sequence[Question] = ()
    gone: Mapping[int, str] = {}
    """`gone` are the games whose rows have gone from their sheet, by id."""


_NOTHING = _Outcome()
_Step: TypeAlias = Callable[[Change], _Outcome]


@routes.route("", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    if request.method != "POST":
        return _upload_page()
    try:
        files = [file for file in request.files.getlist("files") if file.filename]
        kind, source = forms.choice("kind", ("games", "players", "matches")), forms.text("official")
        date = forms.day("date") if source or kind == "games" else None
        if files or not forms.text("pasted"):
            key = desk().uploads.keep(forms.required(files or None, "files", "Choose a file first, or paste a table."))
        else:
            key = desk().uploads.keep_text(f"Pasted on {today()}.txt", request.form["pasted"])
    except Refusal as refusal:
        return refused(refusal, _upload_page)
    return redirect(
        url_for(
            ".review",
            key=key,
            kind="players" if source else kind,
            event=forms.text("event") if kind == "matches" else None,
            official=source,
            date=date,
            series=forms.text("series"),
        ),
        303,
    )


@routes.route("/<key>", methods=["GET", "POST"])
def review(key: str) -> ResponseReturnValue:
    uploads, of_players = desk().uploads, forms.text("kind") == "players"
    of_matches = forms.text("kind") == "matches"

    def page(preview: Preview | None = None, outcome: _Outcome = _NOTHING) -> str:
        if names := uploads.imported.get(key):
            return render("imported.html", names=names)
        with viewing() as ledger:
            events, sheets, every_series = event_names(ledger), recent_sheets(ledger), series_names(ledger)
        refusal = g.get("refusal")
        bad = refusal if isinstance(refusal, BadRows) else None
        asking = refusal if isinstance(refusal, OpenQuestions) else None
        if asking:
            # The choices answer these questions, so the controls behind the command line's options stay folded.
            # Leaving out a mistyped cell's row is the one way out that no choice offers.
            asking.fields = (Field.SKIP_BAD,) if Field.SKIP_BAD in asking.fields else ()
        return render(
            "review.html",
            key=key,
            files=uploads.files(key),
            of_players=of_players,
            of_matches=of_matches,
            events=events,
            every_series=every_series,
            sheets=[
                (each.import_id, f"A newer version of {each.file_name} (import {each.import_id})") for each in sheets
            ],
            preview=preview,
            chooser=_chooser(key),
            table_in_question=table_in_question(),
            asked=Asked(asking.asked if asking else outcome.questions),
            has_questions=asking is not None,
            gone=page_of(list(outcome.gone.items())),
            bad_file=bad and bad.file_name,
            problems=bad and page_of(bad.problems),
            marked=marked,
        )

    def finish(_: _Outcome) -> str:
        uploads.note_as_imported(key)
        with viewing() as ledger:
            if of_matches:
                return url_for("leagues.matches", id=find_event(ledger, forms.text("event") or "").id)
            is_starting = not ledger.closed and not status_of(ledger).has_games
        return url_for("players.players" if of_players and not is_starting else "home.home")

    if key in uploads.imported and request.method != "POST":
        return page()
    try:
        step = _players_step(key) if of_players else _matches_step(key) if of_matches else _games_step(key)
    except Refusal as refusal:
        # The second click of a double click finds its upload gone, and must still get the first one's answer.
        step = partial(_refuse, refusal)
    return carry_out(step, page, finish, previewing=page)


@routes.post("/<key>/columns")
def columns(key: str) -> ResponseReturnValue:
    """`columns` gives the part of the page that follows each choice of a column."""
    chooser = _chooser(key)
    return render("column_outcome.html", chooser=chooser) if chooser else ("", 404)


@routes.post("/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    desk().uploads.discard(key)
    return redirect(url_for(".upload"), 303)


@routes.post("/undo/<int:id>")
def undo(id: int) -> ResponseReturnValue:
    return carry_out(lambda change: undo_import(change, id), _upload_page, lambda _: url_for(".upload"))


@routes.post("/meanings/forget")
def forget() -> ResponseReturnValue:
    word = forms.text("word") or ""
    return carry_out(lambda change: forget_meaning(change, word), _upload_page, lambda _: url_for(".upload"))


def _upload_page() -> str:
    with viewing() as ledger:
        imports = list_imports(ledger)
        meanings = [(each.means, LABELS[each.means.meaning]) for each in remembered_meanings(ledger)]
    return render("upload.html", imports=imports[::-1], meanings=meanings[::-1], megabytes=MAX_UPLOAD_MEGABYTES)


def _chooser(key: str) -> Chooser | None:
    top = desk().uploads.tables(key).get(table_in_question())
    return top and chooser_for(top, of_players=forms.text("kind") == "players")


def _read(key: str, options: object, read: Callable[[Upload], _File]) -> list[_File]:
    """`_read` notes the top of the table, for the column chooser."""
    uploads = desk().uploads
    try:
        files = uploads.read(key, options, read)
    except UnclearColumns as unclear:
        uploads.tables(key)[table_in_question()] = unclear.columns
        raise
    if top := next((file.columns for file in files if file.columns), None):
        uploads.tables(key)[table_in_question()] = top
    return files


def _refuse(refusal: Refusal, _: Change) -> _Outcome:
    raise refusal


def _games_step(key: str) -> _Step:
    """The files are read here, before the ledger is locked."""
    options = replace(
        _options(),
        date=forms.day("date"),
        event=forms.text("event"),
        date_order=forms.choice("date-order", ("dmy", "mdy", "ymd")),
        ratings={"take": True, "leave": False}.get(forms.text("ratings") or ""),
        both_sides={"once": True, "twice": False}.get(forms.text("both-sides") or ""),
    )
    choices = ImportChoices(
        forms.ticked("skip-bad"),
        answers_sent(),
        forms.text("conflicts") == APPEND,
        forms.ticked("guests"),
        forms.ticked("restate"),
        options.event,
        forms.text("series"),
    )
    files = _read(key, options, lambda each: read_games(each.path, options, name=each.name))

    def step(change: Change) -> _Outcome:
        reviews = import_games(change, files, choices)
        gone = {game: words for review in reviews for game, words in review.gone.items()}
        return _Outcome([question for review in reviews for question in review.questions], gone)

    return step


def _matches_step(key: str) -> _Step:
    options = replace(_options(), date_order=forms.choice("date-order", ("dmy", "mdy", "ymd")))
    league, answers = forms.required(forms.text("event"), "event", "Name the league."), answers_sent()
    files = desk().uploads.read(
        key, ("matches", options), lambda each: read_matches(each.path, options, name=each.name)
    )

    def step(change: Change) -> _Outcome:
        event_id, skip_bad = find_event(change, league).id, forms.ticked("skip-bad")
        reviews = [import_matches(change, event_id, file, answers, skip_bad=skip_bad) for file in files]
        return _Outcome([question for review in reviews for question in review.questions])

    return step


def _players_step(key: str) -> _Step:
    with viewing() as ledger:
        fide_ids = known_fide_ids(ledger)
    source, date = forms.text("official"), forms.day("date")
    if date and not source:
        raise Refusal(
            "A day is for official ratings. Say whose they are, or empty the day.",
            "official",
            "date",
            code="day-without-source",
        )
    options, official = replace(_options(), official=source), OfficialList(source, date) if source else None
    choices = PlayerChoices(
        forms.month("from"), forms.ticked("skip-bad"), official, forms.ticked("set-ratings"), answers_sent()
    )
    files = _read(key, (options, fide_ids), lambda each: read_players(each.path, options, fide_ids, name=each.name))

    def step(change: Change) -> _Outcome:
        return _Outcome([question for file in files for question in import_players(change, file, choices).questions])

    return step


def _options() -> ReadOptions:
    sent = ReadOptions(
        today(),
        list_name=forms.list_name(),
        columns=columns_sent(),
        sheet=forms.text("sheet"),
        encoding=forms.text("encoding"),
    )
    with viewing() as ledger:
        return with_what_is_remembered(ledger, sent, answers_sent())
