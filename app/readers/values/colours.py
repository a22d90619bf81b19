"""Colours as letters, in any of the languages."""

from collections.abc import Collection

from app.domain.boards import Colour
from app.readers.words import BLACK, WHITE, word_key

COLOUR_LETTERS = "wbsznpchv"
_WHITE_LETTERS = "whv"
_OPPOSITE_OF_B_FOR_WHITE = "npc"
"""Beside noirs, pretas or czarne, b is blancs, brancas or białe."""


def colour_of(text: str, all_texts: Collection[str]) -> Colour | None:
    """`all_texts` are the table's colours in lower case, which show what its `b` means."""
    key = word_key(text)
    if key == "b":
        b_is_white = "w" not in all_texts and any(letter in all_texts for letter in _OPPOSITE_OF_B_FOR_WHITE)
        return Colour.WHITE if b_is_white else Colour.BLACK
    if key in (*_WHITE_LETTERS, *WHITE):
        return Colour.WHITE
    return Colour.BLACK if key in (*COLOUR_LETTERS, *BLACK) else None
