"""Closing months, and taking away what is published."""

import shutil
from dataclasses import replace
from pathlib import Path

from flask import Blueprint, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.lists import LISTS
from app.domain.months import month_in_words
from app.domain.publicity import choice_in_words
from app.ledger.periods.close import close_months
from app.ledger.periods.status import status_of
from app.ledger.players.scale import lacks_a_scale
from app.ledger.public.choices import members_not_covered, publicity_of
from app.ledger.public.lists import members_list
from app.ledger.ratings.lists import RatingList, rating_list
from app.ledger.site.destination import destination_of
from app.ledger.transaction.change import Change
from app.reports.ratings.lists import ratings_report
from app.reports.site import write_site
from app.web.desk.downloads import file_download
from app.web.desk.pages import render
from app.web.desk.state import desk, viewing
from app.web.desk.steps import Preview, carry_out
from app.web.shared import forms

routes = Blueprint("close", __name__)


@routes.route("/close", methods=["GET", "POST"])
def close() -> ResponseReturnValue:
    if request.method == "GET" and not forms.ticked("unscaled") and _needs_strengths():
        return redirect(
            url_for("strengths.strengths", closing=1, period=forms.text("period"), early=forms.text("early"))
        )
    return carry_out(_close, _page, lambda _: url_for(".publish"), previewing=_page)


@routes.get("/publish")
def publish() -> str:
    with viewing() as ledger:
        lists = [members_list(ledger, name) for name in LISTS] if ledger.closed else []
        names, not_covered = (
            choice_in_words("short_names", publicity_of(ledger).short_names),
            members_not_covered(ledger),
        )
        is_online = destination_of(ledger) is not None
    return render("publish.html", site=is_online, lists=lists, names=names, not_covered=not_covered)


@routes.get("/site.zip")
def site() -> Response:
    def write(archive: Path) -> None:
        folder = archive.with_suffix("")
        write_site(desk().ledger, folder)
        shutil.make_archive(str(folder), "zip", folder)

    return file_download(write, f"{desk().club} site", "zip")


def _needs_strengths() -> bool:
    with viewing() as ledger:
        if not lacks_a_scale(ledger):
            return False
        status = status_of(ledger)
    return status.has_games and bool(status.due or forms.ticked("early"))


def _close(change: Change) -> list[RatingList]:
    up_to = forms.month("period")
    # The back button asks again for the preview of what was just closed. A confirmation never goes beyond its own.
    if request.method == "GET" and up_to is not None and change.is_closed(up_to):
        change.say(f"{month_in_words(up_to)} is closed already.")
        up_to = None
    months = close_months(change, up_to, early=forms.ticked("early"))
    return [rating_list(change, name) for name in LISTS] if months else []


def _page(preview: Preview | None = None, lists: list[RatingList] | None = None) -> str:
    with viewing() as ledger:
        status = status_of(ledger)
    reports = [ratings_report(each) for each in lists or () if each.rows]
    return render(
        "close.html",
        status=status,
        preview=preview,
        month=lists[0].month if lists else None,
        reports=[replace(each, notes=()) for each in reports],
        key=list(dict.fromkeys(note for each in reports for note in each.notes)),
    )
