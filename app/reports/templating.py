"""The Jinja2 environment that every page is drawn in."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from app.domain.names import shown_name
from app.reports.formats.html_table import report_html, section_html


@cache
def environment() -> Environment:
    """Shared by all callers. One that needs other loaders or settings takes an `overlay()` of it."""
    shared = Environment(
        loader=PackageLoader("app.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    shared.globals.update(report_html=report_html, section_html=section_html, shown_name=shown_name)
    return shared
