"""The rating that a pool of games gives (8.2)."""

from collections.abc import Sequence
from typing import NamedTuple

from app.rating.performance import rating_of_400, score_hundredths
from app.rating.records import PoolMonth
from app.rating.rules import Rules
from app.rating.tables import difference_for_score, divide_half_up

# 8.2.2: two draws against imaginary opponents steady a rating that rests on few games.
IMAGINARY_DRAWS = 2
IMAGINARY_OPPONENT = 1800


class FirstRating(NamedTuple):
    games: int
    opponents_sum: int
    half_points: int
    uncapped: int
    rating: int
    score_hundredths: int | None = None
    """`score_hundredths` is FIDE's p, with the imaginary draws."""
    difference: int | None = None
    """`difference` is FIDE's dp."""
    imaginary_opponent: int | None = None
    """None means that the draws are against the average of the real opponents, and so leave it as it is."""


def first_rating(rules: Rules, pool: Sequence[PoolMonth], estimate: int | None) -> FirstRating:
    games = opponents_sum = half_points = 0
    for part in pool:
        games += part.games
        opponents_sum += part.opponents_sum
        half_points += part.half_points
    score = difference = imaginary = None
    if rules.first_formula == "400":
        uncapped = rating_of_400(games, opponents_sum, half_points)
    else:
        imaginary = IMAGINARY_OPPONENT if rules.first_formula == "fide" else estimate
        padded = games + IMAGINARY_DRAWS
        if imaginary is None:
            average = divide_half_up(opponents_sum, games)
        else:
            average = divide_half_up(opponents_sum + IMAGINARY_DRAWS * imaginary, padded)
        score = score_hundredths(half_points + IMAGINARY_DRAWS, padded)
        difference = difference_for_score(score)
        uncapped = average + difference
    capped = uncapped if rules.first_ceiling is None else min(uncapped, rules.first_ceiling)
    rating = max(capped, rules.lowest_rating)
    return FirstRating(games, opponents_sum, half_points, uncapped, rating, score, difference, imaginary)
