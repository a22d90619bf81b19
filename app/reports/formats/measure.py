"""Text measured in a terminal's cells, where 王 takes two and a combining accent none.

Importing rich slows a command by a few hundredths of a second, so it waits for a text that needs it.
"""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.console import Console

LONGEST_WHOLE_WORD = 24
"""`LONGEST_WHOLE_WORD` is longer than any number, date or result, so that those are never broken."""


def text_width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, width: int, align: str) -> str:
    spare = max(width - text_width(text), 0)
    before = {"left": 0, "center": spare // 2, "right": spare}[align]
    return " " * before + text + " " * (spare - before)


def narrowest(text: str) -> int:
    """A column of this width keeps the text's words whole."""
    return min(max(map(text_width, text.split(" "))), LONGEST_WHOLE_WORD)


def wrapped(text: str, width: int | None) -> list[str]:
    if width is None or text_width(text) <= width:
        return [text]
    from rich.text import Text

    # Unlike a string, a Text is never read as markup.
    return [line.plain.rstrip() for line in Text(text).wrap(_console(), width, overflow="fold")]


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console()
