"""The Jinja2 environment that every page is drawn in."""

from collections.abc import Mapping
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from app.reports.formats.html_table import report_html, section_html


@cache
def environment() -> Environment:
    """The environment is shared by all callers, so nothing is added to it."""
    shared = Environment(
        loader=PackageLoader("app.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    shared.globals.update(report_html=report_html, section_html=section_html)
    return shared


def environment_of(package: str, names: Mapping[str, object]) -> Environment:
    """That package's templates come before the shared ones, and these names are in every template."""
    shared = environment()
    assert shared.loader is not None
    own = shared.overlay(loader=ChoiceLoader([PackageLoader(package), shared.loader]))
    own.globals = {**shared.globals, **names}
    return own
