"""The two sides of a board."""

from enum import StrEnum


class Colour(StrEnum):
    WHITE = "white"
    BLACK = "black"


WHITE, BLACK = COLOURS = tuple(Colour)
