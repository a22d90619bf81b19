"""What a set of results is worth, found by closing an imaginary month."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.lists import ListName
from app.rating.in_force import GAMES_BEHIND_A_STARTING_RATING
from app.rating.month import rate_month
from app.rating.performance import fide_performance, rating_of_400
from app.rating.records import NOBODY, Game, Juniors, RatingRow
from app.rating.rules import Rules
from app.rating.working import Working

_PLAYER = 0
_MONTH = 1


class RatedResult(NamedTuple):
    opponent: int
    half_points: int


class Player(NamedTuple):
    rating: int | None = None
    """None means a newcomer."""
    games: int | None = None
    junior: bool = False
    k: int | None = None
    """`k` stands in place of the K that the rules would choose."""
    estimate: int | None = None


class Calculation(NamedTuple):
    rules: Rules
    list_name: ListName
    player: Player
    results: Sequence[RatedResult]
    working: Working
    """Its lines are in the order of the results."""
    performance: int | None
    performance_400: int


def calculate(rules: Rules, results: Sequence[RatedResult], player: Player, list_name: ListName) -> Calculation:
    """Every rating given is taken as in force, even under the floor."""
    rating, games, junior, k, _ = player
    rules = rules if k is None else rules.with_one_k(k)
    rows = {number: RatingRow(_MONTH - 1, result.opponent) for number, result in enumerate(results, 1)}
    if rating is not None:
        behind = GAMES_BEHIND_A_STARTING_RATING if games is None else games
        rows[_PLAYER] = RatingRow(_MONTH - 1, rating, total_games=behind, peak=rating)
    played = [
        Game(_PLAYER, number, result.half_points, _MONTH, None, "", number) for number, result in enumerate(results, 1)
    ]
    juniors = Juniors({_PLAYER} if junior else set())
    estimates = {} if player.estimate is None else {_PLAYER: player.estimate}
    lists = {**NOBODY, list_name: rows}
    rated = rate_month(_MONTH, rules, lists, (), {list_name: played}, {}, juniors, estimates, [_PLAYER])
    opponents, half_points = [result.opponent for result in results], sum(result.half_points for result in results)
    return Calculation(
        rules,
        list_name,
        player,
        results,
        rated.workings[list_name, _PLAYER],
        fide_performance(opponents, half_points),
        rating_of_400(len(results), sum(opponents), half_points),
    )
