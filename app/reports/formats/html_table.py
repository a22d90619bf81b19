"""Tables and sections as HTML.

A site has millions of cells. So they are drawn a column at a time, a figure needs no class, and the end tags that
HTML makes optional in a table are left out.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from html import escape
from typing import TypeAlias

from markupsafe import Markup

from app.domain.messages import Words
from app.reports.document import Section
from app.reports.formats.cells import ShownColumn, for_people, naming_count, tables_for_people
from app.reports.report import Column, OnPhone, Report, Row

Link: TypeAlias = Callable[[Row, Column], str | None]
"""Gives a cell's address, if it has one."""
Links: TypeAlias = Link | Mapping[str, Link] | None
"""For every column, or by the keys of those that have any."""
Say: TypeAlias = Callable[[Words], str]
"""Gives a message as HTML."""

WIDE_FROM_COLUMNS = 13
LONG_FROM_LETTERS = 25

_LONG_WORD = re.compile("[A-Za-z]{7}")
_CELL_OF_SIGN = {"+": "<td class=up>", "-": "<td class=down>"}


def _without_links(words: Words) -> str:
    return escape(str(words))


def section_html(section: Section, link: Links = None, *, say: Say = _without_links) -> Markup:
    lines = [f'<p class="subtitle">{escape(section.subtitle)}</p>'] if section.subtitle else []
    lines += [
        report_html(block, link, say=say) if isinstance(block, Report) else f"<p>{say(block)}</p>"
        for block in section.blocks
    ]
    return Markup("\n".join(lines))


def report_html(report: Report, link: Links = None, tools: str = "", *, say: Say = _without_links) -> Markup:
    tables = [
        (f"<h2>{escape(heading)}</h2>\n" if heading else "")
        + _table(each, link, tools.replace("search", "follow") if at else tools)
        for at, (heading, each) in enumerate(tables_for_people(report))
    ]
    table = "\n".join(tables) or f'<p class="empty">{say(report.empty)}</p>'
    if report.picture:
        table = (
            f'<div class="picture" role="region" aria-label="Picture" tabindex="0">{report.picture.svg}</div>\n{table}'
        )
    notes = "".join([f"<li>{say(note)}</li>" for note in report.notes])
    return Markup(f'{table}\n<ul class="notes">{notes}</ul>' if notes else table)


def _table(report: Report, links: Links, tools: str) -> str:
    columns = for_people(report)
    naming = naming_count(columns) - 1
    below = [f" below-{place}" for place, shown in enumerate(columns, 1) if shown.column.on_phone != OnPhone.BESIDE]
    heads, cells = [], []
    for index, shown in enumerate(columns):
        column, role = shown.column, " who" if index == naming else ""
        if below and column.kind == "number" and _has_a_long_word(shown):
            role += " broad"
        heads.append(_opening("th", column.kind + role + (" strong" if column.strong else "")) + escape(shown.title))
        link = links.get(column.key) if isinstance(links, Mapping) else links
        cells.append(_cells(shown, role, link and [link(row, column) for row in report.rows]))
    rows = "\n<tr>".join(map("".join, zip(*cells, strict=True)))
    wide = " wide" if len(columns) >= WIDE_FROM_COLUMNS else ""
    wanted = f' data-tools="{escape(tools)}"' if tools else ""
    folded = f" folded{''.join(below)}" if below else ""
    return (
        f'<div class="table-scroll{wide}" role="region" aria-label="{escape(report.title)}" tabindex="0"{wanted}>\n'
        f'<table class="report{folded}">\n<thead><tr>{"".join(heads)}\n<tbody>\n<tr>{rows}\n</table>\n</div>'
    )


def _has_a_long_word(shown: ShownColumn) -> bool:
    """Such as Expected or unrated. In a folded table, the figures' columns have a fixed width."""
    return bool(_LONG_WORD.search(" ".join([shown.title, *shown.texts])))


def _cells(shown: ShownColumn, role: str, addresses: list[str | None] | None) -> Iterable[str]:
    column, _, texts = shown
    # No text of a cell has more than one line.
    contents = escape("\n".join(texts)).split("\n")
    if addresses:
        contents = [
            _anchor(address, content) if address and content else content
            for address, content in zip(addresses, contents, strict=True)
        ]
    if column.on_phone == OnPhone.BELOW_WITH_TITLE:
        titled = f'{_opening("td", column.kind.removeprefix("number"))[:-1]} data-title="{escape(shown.title)}">'
        return [titled + content if content else "<td>" for content in contents]
    if column.kind == "change":
        return [_CELL_OF_SIGN.get(text[:1], "<td>") + content for text, content in zip(texts, contents, strict=True)]
    classes = column.kind.removeprefix("number") + role + (" strong" if column.strong else "")
    usual = _opening("td", classes)
    long = _opening("td", f"{classes} long") if column.kind == "text" else usual
    return [
        (usual if len(text) < LONG_FROM_LETTERS else long) + content
        for text, content in zip(texts, contents, strict=True)
    ]


@lru_cache(maxsize=4096)
def _anchor(address: str, content: str) -> str:
    return f'<a href="{escape(address)}">{content}</a>'


def _opening(tag: str, classes: str) -> str:
    classes = classes.strip()
    return f'<{tag} class="{classes}">' if " " in classes else f"<{tag} class={classes}>" if classes else f"<{tag}>"
