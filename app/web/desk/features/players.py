"""Looking players up, and the working behind their ratings."""

from flask import Blueprint, url_for

from app.ledger.players.queries import list_players, profile_of
from app.ledger.ratings.explanations import explain
from app.ledger.ratings.intervals import interval_history, intervals_by_list
from app.reports.players.graph import rating_graph
from app.reports.players.listing import players_report
from app.reports.players.profile import profile_document
from app.reports.ratings.explanation import explanation_document
from app.reports.report import Column, Row
from app.web.desk.pages import TO_GAMES, links, render
from app.web.desk.state import viewing
from app.web.shared import forms

routes = Blueprint("players", __name__, url_prefix="/players")


@routes.get("")
def players() -> str:
    with viewing() as ledger:
        found = list_players(ledger)
    return render("players.html", report=players_report(found))


@routes.get("/<int:id>")
def player(id: int) -> str:
    with viewing() as ledger:
        profile = profile_of(ledger, id)
        own = profile.player.id
        intervals = intervals_by_list(ledger, own, profile.ratings)
        months = range(ledger.months_to_show().start, profile.month + 1)
        graphs = {
            list_name: rating_graph(history, interval_history(ledger, list_name, [own]).get(own, {}), months)
            for list_name, history in profile.history.items()
            if history
        }

    def link(row: Row, column: Column) -> str | None:
        if "result" in row:
            return TO_GAMES(row, column)
        if column.key == "rating":
            return url_for(".working", id=own, list=row["list"], period=row.get("period"))
        return None

    sections = profile_document(profile, intervals).sections
    return render("player.html", player=profile.player, sections=sections, graphs=graphs, link=link)


@routes.get("/<int:id>/working")
def working(id: int) -> str:
    with viewing() as ledger:
        found = ledger.roster.with_id(id)
        explanations = explain(ledger, found.id, forms.list_name(), forms.month("period"))
        months = range(ledger.beginning(), ledger.newest_open() + 1)
    return render(
        "working.html",
        player=found,
        months=months,
        sections=explanation_document(explanations).sections,
        link=links(game=("games.game", "game"), opponent=("players.player", "opponent_id")),
    )
