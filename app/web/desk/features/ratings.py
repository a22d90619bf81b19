"""The rating lists: live, published, and in earlier revisions."""

from flask import Blueprint, Response, redirect, url_for
from flask.typing import ResponseReturnValue

from app.domain.lists import CLASSICAL, LISTS, ListName
from app.ledger.public.view import PublicLedger
from app.ledger.ratings.lists import RatingList, narrowed, rating_list
from app.ledger.ratings.official import beside, official_sources
from app.ledger.transaction.ledger import Ledger
from app.reports.ratings.lists import ratings_report
from app.reports.ratings.official import with_official
from app.reports.report import Report
from app.web.desk.downloads import REPORT_FORMATS, report_download, sheet_for_people, sheets
from app.web.desk.pages import render
from app.web.desk.state import viewing
from app.web.shared import forms

routes = Blueprint("ratings", __name__, url_prefix="/ratings")

_LIST = f"/<any({', '.join(LISTS)}):list_name>"


@routes.get("")
def newest() -> ResponseReturnValue:
    return redirect(url_for(".ratings", list_name=CLASSICAL, beside=forms.text("beside")))


@routes.get(_LIST)
def ratings(list_name: ListName) -> str:
    with viewing() as ledger:
        found, report = _chosen(ledger, list_name)
        closed, sources = ledger.months_to_show(), official_sources(ledger)
    return render("ratings.html", ratings=found, report=report, sources=sources, closed=closed)


@routes.get(f"{_LIST}.{REPORT_FORMATS}")
@sheets("xlsx")
def download(list_name: ListName, ending: str) -> Response:
    for_people = ending != "csv"
    with viewing() as ledger:
        found, report = _chosen(PublicLedger(ledger) if for_people else ledger, list_name, members=for_people)
    title = f"{found.club} {found.saved_as}"
    if ending == "xlsx":
        return sheet_for_people(report, title)
    return report_download(report, title, ending)


def _chosen(ledger: Ledger, list_name: ListName, *, members: bool = False) -> tuple[RatingList, Report]:
    live = forms.text("period") == "live"
    whole = rating_list(ledger, list_name, None if live else forms.month("period"), forms.number("revision"), live=live)
    only = {name: forms.ticked(name) for name in ("active", "juniors")}
    found = narrowed(ledger, whole, members=members or forms.ticked("members"), top=forms.number("top") or None, **only)
    report, source = ratings_report(found), forms.text("beside")
    return found, with_official(report, beside(ledger, whole, source)) if source else report
