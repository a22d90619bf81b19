"""Who gets in. Any page on the web can send a browser to this computer, so being local is not enough."""

import secrets

from flask import Response, abort, request

from app.web.desk.state import desk
from app.web.shared.serving import security_headers

LOOPBACK = "127.0.0.1"
HOSTS = [LOOPBACK, "localhost"]

_HEADERS = security_headers(referrer="same-origin") | {"Cross-Origin-Opener-Policy": "same-origin"}


def require_the_token() -> None:
    if request.routing_exception:
        raise request.routing_exception
    if request.method == "POST":
        sent = request.form.get("token", "")
        # The second click of a double click on the first page comes after the desk has changed ledger.
        former = desk().program.former_tokens if request.blueprint == "start" else ()
        if not any(secrets.compare_digest(sent.encode(), each.encode()) for each in (desk().token, *former)):
            abort(403)


def add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    # The back button fetches a page afresh, but cannot do so for the answer to a form, which must therefore be kept.
    response.headers.setdefault("Cache-Control", "private, no-cache" if request.method == "POST" else "no-store")
    return response
