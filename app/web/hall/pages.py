"""Drawing a page for a phone."""

import secrets
from functools import cache
from typing import Any

from flask import Response, request, url_for
from jinja2 import Environment

from app.domain.boards import BoardKey, Claim
from app.domain.language import speaking
from app.domain.months import day_in_words
from app.domain.results import DOUBLE_FORFEIT, FORFEITS, HALF_POINTS, PLAYED, Result
from app.domain.words import decimal_text
from app.ledger.hall.boards import folded_boards
from app.ledger.hall.statuses import ReportStatus
from app.reports.templating import environment_of
from app.web.hall.visit import Visit, hall, is_helper
from app.web.shared.pieces import result_text


def render(template: str, visit: Visit | None, status: int = 200, **context: Any) -> Response:
    """A phone that has the page already is told so, and is sent nothing."""
    seen = {"evening": visit.evening, "names": visit.evening.names, "me": visit.player} if visit else {"evening": None}
    with speaking(hall().language):
        response = Response(_environment().get_template(template).render(seen | context), status)
    if status == 200:
        response.add_etag()
        response.make_conditional(request)
    return response


def board_anchor(key: BoardKey) -> str:
    return f"board-{key.round.event_id or 0}-{key.round.number or 0}-{key.number}"


def outcome_for(result: Result | Claim, has_white: bool) -> str:
    """The key in outcomes.html, for the player with this colour."""
    if result is Claim.NOT_PLAYED:
        return "not played"
    result = Result(result.value)
    if result is DOUBLE_FORFEIT:
        return "both forfeited"
    outcome = ("lost", "drew", "won")[HALF_POINTS[result][0 if has_white else 1]]
    return f"{outcome} by forfeit" if result in FORFEITS else outcome


@cache
def _environment() -> Environment:
    names = {
        "request": request,
        "url_for": url_for,
        "is_helper": is_helper,
        "folded_boards": folded_boards,
        "once": secrets.token_urlsafe,
        "decimal_text": decimal_text,
        "day_in_words": day_in_words,
        "outcome_for": outcome_for,
        "result_text": result_text,
        "board_anchor": board_anchor,
        "PLAYED": PLAYED,
        "FORFEITS": FORFEITS,
        "Claim": Claim,
        "ReportStatus": ReportStatus,
    }
    return environment_of("app.web.hall", names)
