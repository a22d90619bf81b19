"""Giving ratings and estimates to those who have no figure, all on one page."""

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from app.domain.lists import CLASSICAL
from app.domain.names import alphabetical
from app.domain.players import parse_estimate
from app.ledger.players.scale import (
    give_strengths,
    lacks_a_scale,
    official_starts,
    start_from_official,
    without_a_figure,
)
from app.ledger.transaction.change import Change
from app.web.desk.pages import render
from app.web.desk.state import viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("strengths", __name__, url_prefix="/strengths")


@routes.route("", methods=["GET", "POST"])
def strengths() -> ResponseReturnValue:
    def step(change: Change) -> None:
        players = [player.id for player in without_a_figure(change)]
        ratings = {each: rating for each in players if (rating := forms.number(f"rating-{each}"))}
        estimates = {each: level for each in players if (level := forms.parsed(f"estimate-{each}", parse_estimate))}
        give_strengths(change, forms.list_name() or CLASSICAL, ratings, estimates)

    return carry_out(step, _page, lambda _: _onward())


@routes.post("/official")
def official() -> ResponseReturnValue:
    return carry_out(lambda change: start_from_official(change, forms.text("source") or ""), _page, lambda _: _onward())


def _onward() -> str:
    if forms.ticked("closing"):
        return url_for("close.close", unscaled=1, period=forms.text("period"), early=forms.text("early"))
    return url_for(".strengths")


def _page() -> str:
    with viewing() as ledger:
        return render(
            "strengths.html",
            players=sorted(without_a_figure(ledger), key=lambda player: alphabetical(player.name)),
            offers={source: {start.player for start in starts} for source, starts in official_starts(ledger).items()},
            lacks_a_scale=lacks_a_scale(ledger),
        )
