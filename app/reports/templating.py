"""The Jinja2 environment that every page is drawn in."""

import json
import re
from collections.abc import Mapping
from functools import cache

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from app.domain.language import capital, count_text, filled, in_force, translated, translated_for
from app.domain.lists import list_in_words, list_title
from app.domain.words import all_of
from app.reports.formats.html_table import report_html, section_html

SCRIPT_TEXT = re.compile(r"""(?<=\btr\()("(?:[^"\\]|\\.)*")""")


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
    shared.globals.update(tr=_tr, trn=_trn, language=in_force, all_of=all_of, count_text=count_text)
    shared.globals.update(list_in_words=list_in_words, list_title=list_title)
    shared.filters.update(capital=capital)
    return shared


def environment_of(package: str, names: Mapping[str, object]) -> Environment:
    """That package's templates come before the shared ones, and these names are in every template."""
    shared = environment()
    assert shared.loader is not None
    own = shared.overlay(loader=ChoiceLoader([PackageLoader(package), shared.loader]))
    own.globals = {**shared.globals, **names}
    return own


def translated_script(source: str) -> str:
    """A script marks a text as `tr("…")`. Its own `tr` only fills in the facts."""
    return SCRIPT_TEXT.sub(lambda found: json.dumps(translated(json.loads(found[1]), None), ensure_ascii=False), source)


def _tr(text: str, /, *, context: str | None = None, **facts: object) -> str:
    return _filled(translated(text, context), facts)


def _trn(one: str, several: str, count: int, /, *, context: str | None = None, **facts: object) -> str:
    return _filled(translated_for(count, one, several, context), {"count": count_text(count), **facts})


def _filled(text: str, facts: Mapping[str, object]) -> str:
    """A fact may be markup, such as a link. A catalogue's text never is."""
    if any(isinstance(fact, Markup) for fact in facts.values()):
        return Markup(filled(str(escape(text)), facts, escape))
    return filled(text, facts)
