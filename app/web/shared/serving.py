"""How the desk and the hall are served: their ports, their assets and what a browser may do with their pages."""

import errno
import socket
from collections.abc import Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable

from flask import Response, abort, request

from app.domain.errors import Refusal
from app.domain.messages import Message, Words, joined
from app.domain.remedies import Blank, Field, Fill

SHARED = {
    "style.css": files("app.reports") / "templates" / "style.css",
    "icon.svg": files("app.reports") / "templates" / "icon.svg",
    "patch.js": files("app.web.shared") / "patch.js",
}
_KINDS = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def asset_response(assets: Mapping[str, Traversable], name: str, cache_control: str = "no-cache") -> Response:
    """A request chooses among the assets, and names no path."""
    file = assets.get(name) or abort(404)
    kind = _KINDS[name.rpartition(".")[2]]
    response = Response(file.read_bytes(), mimetype=kind, headers={"Cache-Control": cache_control})
    response.add_etag()
    response.make_conditional(request)
    return response


def security_headers(*, referrer: str) -> dict[str, str]:
    """A page loads from its own server alone, and is never shown in a frame."""
    return {
        "Content-Security-Policy": (
            "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; "
            "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
        ),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": referrer,
        "X-Content-Type-Options": "nosniff",
    }


def bound(host: str, ports: Sequence[int], field: Field, if_in_use: Words = "") -> socket.socket:
    """The socket has the first port that is free. `field` is where the organiser names another."""
    port, *others = ports
    try:
        return socket.create_server((host, port))
    except OSError as error:
        if others:
            return bound(host, others, field, if_in_use)
        if error.errno == errno.EADDRINUSE:
            cause = Message(
                "Port {port} is in use on {host}.{hint}", code="port-in-use", port=port, host=host, hint=if_in_use
            )
        else:
            cause = Message(
                "Port {port} cannot be used on {host}: {why}.",
                code="port-unusable",
                port=port,
                host=host,
                why=error.strerror,
            )
        way_out = Message(
            "Choose another with {other}; {free} takes any that is free.",
            other=Fill(field, Blank.N),
            free=Fill(field, 0),
        )
        raise Refusal(joined([cause, way_out], "\n")) from error
