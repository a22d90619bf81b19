"""The steps that the engine took for one player, noted as it took them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from app.domain.language import phrase
from app.rating.first_rating import FirstRating
from app.rating.in_force import Figure
from app.rating.k_factor import KChoice
from app.rating.records import PoolMonth, RatingRow


class LeftOut(Enum):
    """Each member is a reason why a game does not count."""

    OPPONENT_UNRATED = auto()
    NO_FIGURE = auto()
    MISMATCH = auto()
    OPENING_ZERO = auto()


WHY_LEFT_OUT = {
    LeftOut.OPPONENT_UNRATED: phrase("the opponent was unrated"),
    LeftOut.NO_FIGURE: phrase("the opponent had no figure yet"),
    LeftOut.MISMATCH: "the rating gap is too wide for this list",
    LeftOut.OPENING_ZERO: phrase(
        "a newcomer's games count only from the first event, or month of casual games, with a point"
    ),
}


class GameLine(NamedTuple):
    game: int
    own: Figure
    opponent: Figure
    half_points: int
    left_out: LeftOut | None = None
    difference: int | None = None
    """`difference` is the difference after the limit."""
    expected: Fraction | None = None

    @property
    def score(self) -> Fraction:
        return Fraction(self.half_points, 2)


class RatingChange(NamedTuple):
    k: KChoice
    cut_k: int | Fraction
    games_before: int
    counted: int
    surplus: Fraction
    """The surplus is the sum of score less expected score."""
    rounded: int
    rating: int
    """`rating` is the rating before the floor is applied."""


@dataclass
class Working:
    before: RatingRow | None
    """`before` was in force during the period."""
    own: Figure
    after: RatingRow | None = None
    lines: list[GameLine] = field(default_factory=list)
    change: RatingChange | None = None
    expired: list[PoolMonth] = field(default_factory=list)
    pool: list[PoolMonth] = field(default_factory=list)
    first: FirstRating | None = None
    running: FirstRating | None = None
    """`running` is what the pool gives so far, where that is no first rating yet but counts for other newcomers."""

    @property
    def pool_shown(self) -> Sequence[PoolMonth]:
        """This month's pool is shown, or the one carried over where no game joined it."""
        return self.pool or (self.after.pool if self.after else ())
