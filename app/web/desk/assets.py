"""The style sheets, the scripts and the icon. A request chooses among them, and names no path."""

from importlib.resources import files

from flask import Blueprint, Response, abort, request

routes = Blueprint("assets", __name__)

_OWN, _SHARED = files("app.web.desk") / "static", files("app.reports") / "templates"
_ASSETS = {
    "style.css": (_SHARED / "style.css", "text/css"),
    "tables.js": (_SHARED / "tables.js", "text/javascript"),
    "desk.css": (_OWN / "desk.css", "text/css"),
    "desk.js": (_OWN / "desk.js", "text/javascript"),
    "evening.css": (_OWN / "evening.css", "text/css"),
    "live.js": (_OWN / "live.js", "text/javascript"),
    "names.js": (_OWN / "names.js", "text/javascript"),
    "night.js": (_OWN / "night.js", "text/javascript"),
    "copy.js": (_OWN / "copy.js", "text/javascript"),
    "icon.svg": (_SHARED / "icon.svg", "image/svg+xml"),
}


@routes.get("/static/<name>")
def asset(name: str) -> Response:
    file, kind = _ASSETS.get(name) or abort(404)
    response = Response(file.read_bytes(), mimetype=kind, headers={"Cache-Control": "no-cache"})
    response.add_etag()
    response.make_conditional(request)
    return response
