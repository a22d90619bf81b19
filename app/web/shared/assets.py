"""Style sheets, scripts and icons. A request chooses among them, and names no path."""

from collections.abc import Mapping
from importlib.resources import files
from importlib.resources.abc import Traversable

from flask import Response, abort, request

SHARED = {
    "style.css": files("app.reports") / "templates" / "style.css",
    "icon.svg": files("app.reports") / "templates" / "icon.svg",
}
_KINDS = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


def asset_response(assets: Mapping[str, Traversable], name: str, cache_control: str = "no-cache") -> Response:
    file = assets.get(name) or abort(404)
    kind = _KINDS[name.rpartition(".")[2]]
    response = Response(file.read_bytes(), mimetype=kind, headers={"Cache-Control": cache_control})
    response.add_etag()
    response.make_conditional(request)
    return response
