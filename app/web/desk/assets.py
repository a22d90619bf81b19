"""The desk's style sheets, scripts and icon."""

from importlib.resources import files

from flask import Blueprint, Response

from app.web.shared.serving import SHARED, asset_response

routes = Blueprint("assets", __name__)

_ASSETS = {
    **SHARED,
    "tables.js": files("app.reports") / "templates" / "tables.js",
    **{file.name: file for file in (files("app.web.desk") / "static").iterdir()},
}


@routes.get("/static/<name>")
def asset(name: str) -> Response:
    return asset_response(_ASSETS, name)
