"""A Markdown page, read as the web page that it becomes."""

import re
from dataclasses import replace
from itertools import groupby

from markdown_it import MarkdownIt

from app.readers.source.aligned import split_text
from app.readers.source.html import LINE_ATTRIBUTE, read_html
from app.readers.source.sheets import Document, Line

_FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?:.*\n){0,200}?\1 *\n")
_TITLE = re.compile(r"""^title *[:=] *["']?(.*?)["']? *$""", re.MULTILINE)


def read_markdown(name: str, text: str) -> Document:
    front = found[0] if (found := _FRONT_MATTER.match(text)) and "|" not in found[0] else ""
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    tokens = parser.parse("\n" * front.count("\n") + text[len(front) :])
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet(LINE_ATTRIBUTE, token.map[0] + 1)
    page = read_html(name, parser.renderer.render(tokens, parser.options, {}))
    title = _TITLE.search(front)
    return replace(_with_unruled_tables(page), title=title[1] if title else "")


def _with_unruled_tables(page: Document) -> Document:
    """Jekyll shows rows between bars as a table even with no rule under the first, which the parser requires."""
    sheets, lines = list(page.sheets), list[Line]()
    for is_row, run in groupby(page.lines, key=lambda line: line.text.count("|") > 1):
        text = list(run)
        tables, outside = split_text(text) if is_row else ([], text)
        sheets += tables
        lines += outside
    return replace(page, sheets=sorted(sheets, key=lambda sheet: sheet.head[0][0]), lines=lines)
