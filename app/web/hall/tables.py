"""What anybody in the hall can look up: the boards, the standings and the live list."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from flask import Blueprint, Response
from markupsafe import Markup

from app.domain.language import tr
from app.domain.lists import LISTS
from app.ledger.hall.names import HallView
from app.ledger.ratings.lists import narrowed, rating_list
from app.ledger.series import table_of
from app.reports.events.standings import standings_report
from app.reports.formats.html_table import report_html
from app.reports.ratings.lists import ratings_report
from app.reports.report import Column, Report
from app.web.hall import fields
from app.web.hall.pages import render
from app.web.hall.visit import hall, visiting
from app.web.shared import forms

routes = Blueprint("tables", __name__)

# Named one by one, so that a column that a report gains later never reaches the hall unasked.
_SHOWN = ("rank", "name", "rating", "figure", "change", "games", "points", "score", "reached")


@routes.get("/boards")
def boards() -> Response:
    with visiting() as visit:
        return render("boards.html", visit)


@routes.get("/standings")
def standings() -> Response:
    """The standings are those of one of the events that are going on, or of all tonight's games."""
    with visiting() as visit:
        events, day = visit.evening.events, visit.evening.day
        wanted = fields.optional_number("event")
        event = wanted if wanted in events else None if wanted == 0 else next(iter(events), None)

        def table() -> Markup:
            view = HallView(visit.ledger)
            found = table_of(view, event) if event else table_of(view, first_day=day, last_day=day)
            report = standings_report(found)
            # Beside how far a knockout's players have come, a phone has room only for their names.
            counts = ("points", "games") if any(column.key == "reached" for column in report.columns) else ()
            return _small(report, tr("Standings"), but_for=("rating", "figure", *counts))

        return render(
            "standings.html", visit, event=event, table=hall().remembered(visit.ledger, ("standings", event), table)
        )


@routes.get("/ratings")
def ratings() -> Response:
    with visiting() as visit:
        list_name = fields.choice("list", LISTS) if forms.ticked("list") else visit.evening.list_name

        def table() -> Markup:
            view = HallView(visit.ledger)
            return _small(
                ratings_report(narrowed(view, rating_list(view, list_name, live=True), members=True)), tr("Ratings")
            )

        drawn = hall().remembered(visit.ledger, ("ratings", list_name), table)
        return render("ratings.html", visit, list_name=list_name, LISTS=LISTS, table=drawn)


def _small(report: Report, title: str, but_for: Collection[str] = ()) -> Markup:
    def shown(columns: Iterable[Column]) -> list[Column]:
        return [column for column in columns if column.key in _SHOWN and column.key not in but_for]

    apart = report.apart and report.apart._replace(columns=shown(report.apart.columns))
    return report_html(replace(report, title=title, columns=shown(report.columns), apart=apart, notes=()))
