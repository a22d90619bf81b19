"""The hall as a Flask application. It shares no page, and no request, with the desk."""

from collections.abc import Callable
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from app.domain.errors import HallRefusal, LedgerUnavailable, Refusal
from app.domain.language import tr
from app.ledger.transaction.ledger import reading
from app.web.hall import gate, helpers, limits, members, tables
from app.web.hall.fields import NOT_UNDERSTOOD
from app.web.hall.opening import Opening
from app.web.hall.pages import render
from app.web.hall.visit import Busy, Hall
from app.web.shared.serving import SHARED, asset_response

_ASSETS = SHARED | {name: files("app.web.hall") / "static" / name for name in ("hall.css", "hall.js")}


def create_hall(ledger: Path, current: Callable[[], Opening | None]) -> Flask:
    """`current` gives the opening that holds now, and is asked at every request."""
    application = Flask(__name__, static_folder=None)
    application.config.update(MAX_CONTENT_LENGTH=limits.MOST_BODY_BYTES, PROVIDE_AUTOMATIC_OPTIONS=False)
    application.url_map.merge_slashes = False
    hall = application.extensions["hall"] = Hall(ledger)
    with suppress(Refusal), reading(ledger) as opened:
        hall.note_language(opened)
    application.add_url_rule("/static/<name>", "asset", _asset)
    for feature in (members, tables, helpers):
        application.register_blueprint(feature.routes)
    application.after_request(_add_headers)
    application.register_error_handler(HTTPException, _failed)
    application.register_error_handler(Refusal, _refused)
    application.wsgi_app = gate.Gate(application.wsgi_app, current, lambda: hall.language)  # type: ignore[method-assign]
    return application


def _asset(name: str) -> Response:
    """The address is new with every opening, so a phone need not ask again."""
    return asset_response(_ASSETS, name, "private, max-age=43200")


def _add_headers(response: Response) -> Response:
    for name, value in gate.HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _failed(error: HTTPException) -> ResponseReturnValue:
    if error.code in (404, 405):
        return gate.not_found()
    if error.code == 500:
        return render("failure.html", None, 500, title=tr("Something went wrong"), message=tr("Tell the organiser."))
    return _failure(NOT_UNDERSTOOD, error.code or 400)


def _refused(refusal: Refusal) -> ResponseReturnValue:
    if isinstance(refusal, HallRefusal):
        return _failure(str(refusal), 503 if isinstance(refusal, Busy) else 422)
    if isinstance(refusal, LedgerUnavailable):
        return _failure(tr("The ledger cannot be used just now. Try again in a moment, or tell the organiser."), 503)
    return _failure(tr("That cannot be done from a phone. The organiser can see why at the desk."), 422)


def _failure(message: str, status: int) -> Response:
    title = tr("Not sent") if request.method == "POST" else tr("Not available")
    return render("failure.html", None, status, title=title, message=message)
