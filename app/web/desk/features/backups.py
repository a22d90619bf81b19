"""Backups: a second place for them, restoring one, and handing the club over. These pages never need a sound ledger."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.ledger.safety import erased_names, second_place
from app.ledger.safety.backup import Backup, backups_of
from app.ledger.safety.places import Place, list_places
from app.ledger.safety.restore import Restoration
from app.ledger.transaction.ledger import today
from app.reports.records.handover import write_handover
from app.web.desk.downloads import file_download
from app.web.desk.importing.uploads import MAX_UPLOAD_MEGABYTES, Upload
from app.web.desk.offers import by_key, moment_in_words
from app.web.desk.pages import render
from app.web.desk.state import desk
from app.web.desk.steps import Told, do_once, refused
from app.web.shared import forms

routes = Blueprint("backups", __name__)

_STEPS = {
    "close": "a month was closed",
    "restatement": "published lists were corrected",
    "undo": "an import was undone",
    "merge": "events were merged",
    "import": "ratings were set from a file",
    "doubles": "doubles were voided",
    "upgrade": "an upgrade",
}
_OCCASIONS = {
    **{f"before-{step}": f"Before {words}" for step, words in _STEPS.items()},
    **{f"after-{step}": f"After {words}" for step, words in _STEPS.items()},
    "after-erase": "After a name was erased",
    "after-changes": "When the desk was opened or quit",
    "after-request": "Made on request",
    "by-hand": "Made on request",
    "replaced": "The ledger that a restore replaced",
}


class _Preview(NamedTuple):
    holds: str
    replaced: str | None

    @property
    def fingerprint(self) -> str:
        return hashlib.sha256(ascii(self).encode()).hexdigest()


@routes.get("/backups")
def backups() -> str:
    second = second_place.second_place_of(desk().ledger)
    in_use = second.folder.parents[1] if second and second.is_connected else None
    return render(
        "backups.html",
        second=second,
        places={key: place for key, place in _places().items() if place.folder != in_use},
        backups=_backups(),
        when=moment_in_words,
        occasion=_occasion,
        megabytes=MAX_UPLOAD_MEGABYTES,
    )


@routes.post("/backups/place")
def choose_place() -> ResponseReturnValue:
    def choose() -> Told:
        place = _places().get(forms.text("place") or "")
        place = forms.required(place, "place", "Choose one of the places below. A stick must be plugged in.")
        former = second_place.second_place_of(desk().ledger)
        return _on_leaving(former, _copied(second_place.choose_second_place(desk().ledger, place)))

    return do_once(choose, backups)


@routes.post("/backups/copy")
def copy_now() -> ResponseReturnValue:
    return do_once(lambda: _copied(second_place.copy_now(desk().ledger)), backups)


@routes.post("/backups/stop")
def stop_copying() -> ResponseReturnValue:
    def stop() -> Told:
        former = second_place.second_place_of(desk().ledger)
        second_place.stop_second_place(desk().ledger)
        told = Told(url_for(".backups"), ["No more copies go to the second place. Those that are there stay."])
        return _on_leaving(former, told)

    return do_once(stop, backups)


@routes.route("/backups/replace", methods=["GET", "POST"])
def replace() -> ResponseReturnValue:
    def answer() -> Told:
        if forms.ticked("keep"):
            return Told(url_for(".backups"), ["The backups are kept as they are."], [erased_names.BACKUPS_STAY])
        return Told(url_for(".backups"), *erased_names.replace_backups(desk().ledger))

    def page() -> str:
        question = erased_names.question_about_backups(desk().ledger)
        return render("replace_backups.html", question=question) if question else backups()

    return do_once(answer, page)


@routes.post("/restore")
def upload() -> ResponseReturnValue:
    try:
        key = desk().uploads.keep_one(request.files.get("backup"), "backup")
    except Refusal as refusal:
        return refused(refusal, backups)
    # A real club that took the sample's place would be thrown away with it.
    return redirect(url_for("start.backup" if desk().is_sample else ".restore", key=key), 303)


@routes.route("/restore/<key>", methods=["GET", "POST"])
def restore(key: str) -> ResponseReturnValue:
    def attempt() -> Told | str:
        running, source = desk(), _source(key)
        with Restoration(source.path, running.ledger, source.name) as restoration:
            preview = _Preview(restoration.prepare(), restoration.what_is_replaced())
            agreed = request.form.get("agreed")
            if agreed != preview.fingerprint:
                may_stand_alone = restoration.replaces_another_club and key not in _backups()
                return render("restore.html", preview=preview, outdated=agreed is not None, own=may_stand_alone and key)
            kept = restoration.finish()
        running.uploads.discard(key)
        way_back = ["The ledger that it replaced is kept under Backups, so this can be taken back."] if kept else []
        return Told(url_for("home.home"), ["The backup is restored.", *way_back])

    return do_once(attempt, backups, previews=True)


@routes.get("/handover.zip")
def handover() -> ResponseReturnValue:
    try:
        return file_download(
            lambda path: write_handover(desk().ledger, path), f"{desk().club} handover {today()}", "zip"
        )
    except Refusal as refusal:
        return refused(refusal, backups)


def _places() -> dict[str, Place]:
    return by_key(list_places(), lambda place: place.folder)


def _backups() -> dict[str, Backup]:
    return by_key(backups_of(desk().ledger), lambda backup: backup.path)


def _source(key: str) -> Upload:
    if backup := _backups().get(key):
        return Upload(f"The backup of {moment_in_words(backup.made_at)}", backup.path)
    try:
        return desk().uploads.files(key)[0]
    except Refusal as gone:
        raise Refusal("That backup is no longer there. Choose it again, or another.", code="backup-gone") from gone


def _occasion(backup: Backup) -> str:
    return _OCCASIONS.get(backup.occasion, backup.occasion.replace("-", " ").capitalize())


def _on_leaving(former: second_place.SecondPlace | None, told: Told) -> Told:
    warning = erased_names.warning_on_leaving(former, desk().ledger)
    return told._replace(warnings=[warning] if warning else [])


def _copied(copy: Path) -> Told:
    return Told(url_for(".backups"), [f"A backup is now in {copy.parent}."])
