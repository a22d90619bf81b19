"""What a pairing gives."""

from enum import StrEnum
from typing import NamedTuple


class Ground(StrEnum):
    """A ground says what brought two players together, and so what the two numbers of a `Reason` are."""

    SCORES = "scores"
    """The numbers are in hundredths of a point."""
    PLACES = "places"
    FIGURES = "figures"
    """There are no numbers, since a figure may be an estimate, which is never shown."""
    SEEDS = "seeds"
    BERGER = "berger"
    """The numbers are start numbers."""
    REPLAY = "replay"
    BY_HAND = "by hand"


class ColourRule(StrEnum):
    """A colour rule says why White has White."""

    BOTH_DUE = "both due"
    STRONGER_CLAIM = "stronger claim"
    ALTERNATION = "alternation"
    HIGHER_PLAYER = "higher player"
    FIRST_COLOUR = "first colour"
    FEWER_WHITES = "fewer whites"
    BLACK_LAST = "black last"
    LOWER_PLACE = "lower place"


class Reason(NamedTuple):
    ground: Ground
    white: int | None = None
    black: int | None = None
    colour_rule: ColourRule | None = None
    passed_over: tuple[int, ...] = ()
    """These players stood nearer, but were recent opponents."""
    repeat: bool = False
    """They met recently, and no pairing avoided that."""


class Pair(NamedTuple):
    white: int
    black: int
    reason: Reason


class Pairing(NamedTuple):
    pairs: list[Pair]
    """`pairs` come in the order of the boards."""
    bye: int | None = None
