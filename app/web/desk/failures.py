"""A page for everything that can go wrong, and never a traceback."""

from flask import Flask, Response, redirect, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, SecurityError

from app.domain.errors import LedgerUnavailable, Refusal
from app.web.desk.importing.uploads import MAX_UPLOAD_MEGABYTES
from app.web.desk.pages import render
from app.web.desk.state import NoLedger, desk

_WORDS = {
    403: (
        "That form is out of date",
        "It is from before the desk was last started, or from another site. Nothing was changed.",
    ),
    404: ("There is no such page", "Check the address, or choose a page above."),
    405: ("That is not a page", "This address belongs to a button. Choose a page above."),
    413: (
        "That is too large",
        f"The desk takes files of up to {MAX_UPLOAD_MEGABYTES} MB at a time. Nothing was changed. "
        "Zip the file or split it, or import it in a terminal.",
    ),
    500: ("The desk has met a fault", "A step that was not finished has changed nothing."),
}
_OTHERWISE = ("That request was not understood", "Nothing was changed. Choose a page above.")


def install(application: Flask) -> None:
    application.register_error_handler(SecurityError, _foreign_host)
    application.register_error_handler(HTTPException, _failed)
    application.register_error_handler(Refusal, _refused)
    application.register_error_handler(NoLedger, _to_the_first_page)


def _to_the_first_page(_: NoLedger) -> ResponseReturnValue:
    """Somebody who offered her spreadsheet as a backup is sent to import it, and needs a club first."""
    return redirect(url_for("start.new_club" if request.blueprint == "imports" else "start.welcome"), 303)


def _foreign_host(_: SecurityError) -> Response:
    """Another site may be reading this answer, so it holds nothing of the club."""
    return Response("The desk answers only at 127.0.0.1 and localhost.\n", 400, mimetype="text/plain")


def _failed(error: HTTPException) -> ResponseReturnValue:
    title, message = _WORDS.get(error.code or 0, _OTHERWISE)
    # Only a form of the desk's own, left open over a restart, is offered again.
    is_stale = error.code == 403 and f"{request.origin}/" == request.host_url
    if is_stale and request.form.get("token") in desk().program.former_tokens:
        is_stale, message = False, "It is for the club that the desk had open before this one. Nothing was changed."
    if error.code == 500:
        message += f" The details are in {desk().program.log or 'the window where the desk was started'}."
    return render(
        "failure.html", title=title, message=message, again=is_stale, bare=error.code == 403
    ), error.code or 500


def _refused(refusal: Refusal) -> ResponseReturnValue:
    if isinstance(refusal, LedgerUnavailable):
        title = "The ledger cannot be used just now"
        return render("failure.html", title=title, message=refusal, again=True, other_ways=True), 503
    status = 422 if request.method == "POST" else 404
    return render("failure.html", title="That is not available", message=refusal, again=False), status
