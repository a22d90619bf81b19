"""The steps that the engine took for one player, noted as it took them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

from app.rating.first_rating import FirstRating
from app.rating.in_force import Figure
from app.rating.k_factor import KChoice
from app.rating.records import PoolMonth, RatingRow

LEFT_OUT_BECAUSE = {
    "opponent unrated": "the opponent was unrated",
    "mismatch": "the rating gap is too wide for this list",
    "opening zero": "a newcomer's games count only from the first event, or month of casual games, with a point",
}


class GameLine(NamedTuple):
    game: int
    own: Figure
    opponent: Figure
    half_points: int
    left_out: Literal["opponent unrated", "mismatch", "opening zero"] | None = None
    difference: int | None = None
    """After the limit."""
    expected: Fraction | None = None

    @property
    def score(self) -> Fraction:
        return Fraction(self.half_points, 2)


class RatingChange(NamedTuple):
    k: KChoice
    cut_k: int | Fraction
    counted: int
    surplus: Fraction
    """The sum of score less expected score."""
    rounded: int
    rating: int
    """Before the floor is applied."""


@dataclass
class Working:
    before: RatingRow | None
    """In force during the period."""
    own: Figure
    after: RatingRow | None = None
    lines: list[GameLine] = field(default_factory=list)
    change: RatingChange | None = None
    expired: list[PoolMonth] = field(default_factory=list)
    pool: list[PoolMonth] = field(default_factory=list)
    first: FirstRating | None = None

    @property
    def pool_shown(self) -> Sequence[PoolMonth]:
        """This month's pool, or the one carried over where no game joined it."""
        return self.pool or (self.after.pool if self.after else ())
