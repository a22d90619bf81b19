"""The first page: start a club, open a backup, or look round the sample club. And quitting."""

from datetime import datetime
from pathlib import Path

from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.domain.language import ENGLISH, SHIPPED
from app.ledger.maintenance import home
from app.ledger.safety.second_place import catch_up
from app.rating.rules import PRESETS
from app.web.desk.importing.uploads import MAX_UPLOAD_MEGABYTES
from app.web.desk.offers import by_key, moment_in_words
from app.web.desk.pages import render
from app.web.desk.state import Desk, desk
from app.web.desk.steps import Told, do_once, refused
from app.web.shared import forms

routes = Blueprint("start", __name__)

KINDS_OF_CLUB = {
    "steady": (
        "A club of all strengths",
        "Best for most. Everybody has a number that moves with their games. From 1400 it is published as a rating.",
    ),
    "open": (
        "A school, juniors or beginners",
        "Everybody starts on 1000, has a published rating however low, and is shown in public as in Ada M.",
    ),
    "club": ("A club of experienced players", "Close to FIDE's rules. Whoever is under 1400 is unrated."),
    "fide": ("A club that follows FIDE to the letter", "Only games against rated players count, so bring ratings."),
    "uscf-style": ("A club used to American ratings", "Newcomers' ratings move fast, and there is no cut at 1400."),
}
"""The kinds are by the rules that each picks."""


@routes.get("/welcome")
def welcome() -> str:
    known, recent = home.known_ledgers(), home.recent_ledgers()
    return render(
        "welcome.html",
        clubs=by_key(known, lambda ledger: ledger),
        name_of=home.name_of,
        last_changed=_last_changed,
        missing=recent[0] if recent and recent[0] not in known else None,
        megabytes=MAX_UPLOAD_MEGABYTES,
    )


@routes.route("/welcome/new", methods=["GET", "POST"])
def new_club() -> ResponseReturnValue:
    def start() -> Told:
        name = forms.required(forms.text("name"), "name", "Type the club's name.")
        kind = forms.required(forms.choice("rules", KINDS_OF_CLUB), "rules", "Choose the kind of club.")
        ledger = home.start_club(name, PRESETS[kind], forms.choice("language", SHIPPED) or ENGLISH.code)
        return _go_to(ledger, f"The club is started. Its ledger is {ledger}, and every change is saved there at once.")

    return do_once(
        start, lambda: render("new_club.html", kinds=KINDS_OF_CLUB, languages=SHIPPED, folder=home.clubs_folder())
    )


@routes.post("/welcome/sample")
def sample() -> ResponseReturnValue:
    return do_once(lambda: _go_to(home.build_sample()), welcome)


@routes.post("/welcome/club/<key>")
def known_club(key: str) -> ResponseReturnValue:
    def go() -> Told:
        if ledger := by_key(home.known_ledgers(), lambda each: each).get(key):
            return _go_to(ledger)
        raise Refusal("That club's ledger is no longer there. Plug its disk in, or open a backup.", code="ledger-gone")

    return do_once(go, welcome)


@routes.post("/welcome/backup")
def upload() -> ResponseReturnValue:
    try:
        key = desk().uploads.keep_one(request.files.get("backup"), "backup")
    except Refusal as refusal:
        return refused(refusal, welcome)
    return redirect(url_for(".backup", key=key), 303)


@routes.route("/welcome/backup/<key>", methods=["GET", "POST"])
def backup(key: str) -> ResponseReturnValue:
    uploads = desk().uploads

    def preview() -> str:
        file = uploads.files(key)[0]
        with home.arriving(file.path, file.name) as restoration:
            holds = restoration.prepare()
            is_known = home.has_club_called(restoration.club)
        return render("arriving.html", holds=holds, is_known=is_known, folder=home.clubs_folder())

    def settle() -> Told:
        file = uploads.files(key)[0]
        with home.arriving(file.path, file.name) as restoration:
            restoration.prepare()
            ledger = home.settle(restoration)
        uploads.discard(key)
        return _go_to(ledger, f"The club is open. Its ledger is now {ledger}.")

    if request.method == "POST":
        return do_once(settle, welcome)
    try:
        return preview()
    except Refusal as refusal:
        uploads.discard(key)
        return refused(refusal, welcome)


@routes.post("/quit")
def quit_desk() -> str:
    running = desk()
    with running.one_at_a_time:
        warning = catch_up(running.chosen) if running.chosen else None
        had_a_hall = bool(running.chosen and running.hall.opening())
        running.program.quit()
    return render("closed.html", warning=warning, had_a_hall=had_a_hall)


def _last_changed(ledger: Path) -> str:
    try:
        return f"Last changed on {moment_in_words(datetime.fromtimestamp(ledger.stat().st_mtime))}."
    except OSError:
        return "The ledger is gone, but its backups are there to restore."


def _go_to(ledger: Path, *messages: str) -> Told:
    """The desk gets a new token, so that a page left open on the former club cannot change this one."""
    former = desk()
    if ledger != former.chosen:
        former.on_leaving.close()
        if former.chosen:
            catch_up(former.chosen)
        former.program.former_tokens.add(former.token)
        current_app.extensions["desk"] = Desk(
            ledger, former.uploads, former.program, done=former.done, one_at_a_time=former.one_at_a_time
        )
        desk().hall.resume()
    home.remember(ledger)
    former.program.announce(ledger)
    return Told(url_for("home.home"), messages)
