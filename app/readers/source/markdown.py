"""A Markdown page, read as the web page that it becomes."""

import re
from dataclasses import replace

from markdown_it import MarkdownIt

from app.readers.source.html import LINE_ATTRIBUTE, read_html
from app.readers.source.sheets import Document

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
    return replace(page, title=title[1]) if (title := _TITLE.search(front)) else page
