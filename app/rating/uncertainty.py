"""How far a rating may be from the strength behind it. Nothing here alters a rating.

Each player has a variance that games shrink and time widens, updated as in a Kalman filter whose gain is K. Glicko's
update would not do: it presumes that the rating moves by the best possible step, and so takes no account of K.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from statistics import NormalDist, fmean
from typing import NamedTuple

from app.domain.months import Month
from app.rating.in_force import after_start
from app.rating.k_factor import KFactors
from app.rating.records import RatingRow, Start
from app.rating.rules import Rules

COVERAGE = 0.8
_DEVIATIONS_EACH_WAY = NormalDist().inv_cdf((1 + COVERAGE) / 2)
_Q = math.log(10) / 400

# Variances, in rating points squared.
UNKNOWN = 250**2
"""`UNKNOWN` holds before the games of a first rating, or of one that was brought along."""
NEWCOMER = 220**2
"""`NEWCOMER` lies around the figure at which the rules start everybody."""
MONTHLY_DRIFT = 15**2
NARROWEST_BROUGHT = 60**2
"""A rating from elsewhere is no surer than this, however many games it has."""
WIDEST = 350**2

TYPICAL_LUCK = 0.15
"""`TYPICAL_LUCK` is E × (1 − E) of a game whose opponent is not known."""


class Interval(NamedTuple):
    low: int
    high: int


def variance_of_games(games: int) -> float:
    """`variance_of_games` gives the variance of a newcomer after this many typical games: Glicko's formula, with the
    opponents' ratings taken as exact.
    """
    return 1 / (1 / UNKNOWN + games * _Q**2 * TYPICAL_LUCK)


def variance_after(variance: float, k: float, games: int, differences: Sequence[int]) -> float:
    """A month's games take away a share of the old error, and add the luck of their results."""
    expected = [1 / (1 + math.exp(-_Q * difference)) for difference in differences]
    luck = games * (fmean([each * (1 - each) for each in expected]) if expected else TYPICAL_LUCK)
    # Glicko's g, but of the player's own variance: the curve is flatter on average over a wide error.
    g = 1 / math.sqrt(1 + 3 * _Q**2 * variance / math.pi**2)
    return min((1 - k * _Q * g * luck) ** 2 * variance + k * k * luck, WIDEST)


def interval_around(rating: int, variance: float) -> Interval:
    reach = round(_DEVIATIONS_EACH_WAY * math.sqrt(variance))
    return Interval(max(rating - reach, 0), rating + reach)


def chance_of_being_stronger(rating: int, interval: Interval, other_rating: int, other: Interval) -> float:
    deviation = math.hypot(interval.high - rating, other.high - other_rating) / _DEVIATIONS_EACH_WAY
    return NormalDist().cdf((rating - other_rating) / deviation)


class Uncertainty:
    """An `Uncertainty` follows one list from its beginning, month by month.

    A player's interval needs only their own games.
    """

    def __init__(self, only: Collection[int] | None = None) -> None:
        self.only = None if only is None else frozenset(only)
        self._variances: dict[int, float] = {}
        self.rows: dict[int, RatingRow] = {}

    def add_starts(self, month: Month, rules: Rules, starts: Iterable[Start]) -> None:
        for start in starts:
            row = self.rows[start.player] = after_start(self.rows.get(start.player), start, month, rules)
            self._variances.pop(start.player, None)
            if row.figure is not None and self._follows(start.player):
                self._variances[start.player] = max(variance_of_games(row.total_games), NARROWEST_BROUGHT)

    def add_close(self, rules: Rules, pairings: Iterable[tuple[int, int]], changed: Mapping[int, RatingRow]) -> None:
        """`changed` holds the rows that the close published."""
        variances = self._variances
        for player, variance in variances.items():
            variances[player] = min(variance + MONTHLY_DRIFT, WIDEST)
        opponents = defaultdict(list)
        for white, black in pairings:
            opponents[white].append(black)
            opponents[black].append(white)
        k_factors = KFactors(rules)
        for player, after in changed.items():
            if after.figure is None:
                variances.pop(player, None)
            elif after.games and self._follows(player):
                variances[player] = self._after_games(rules, k_factors, player, after, opponents[player])
            elif player not in variances and self._follows(player):  # New rules gave them their last figure back.
                variances[player] = variance_of_games(after.total_games)
        self.rows.update(changed)

    def intervals(self) -> dict[int, Interval]:
        return {
            player: interval_around(self.rows[player].figure or 0, variance)
            for player, variance in self._variances.items()
        }

    def _follows(self, player: int) -> bool:
        return self.only is None or player in self.only

    def _after_games(self, rules: Rules, factors: KFactors, player: int, after: RatingRow, met: list[int]) -> float:
        before = self.rows.get(player)
        if before is None or before.figure is None:
            if rules.newcomer_rating is None:
                return variance_of_games(after.total_games)
            # No performance: a figure that knew nothing of the player, moved by K.
            k = factors.choose(rules.newcomer_rating, 0, None, False, after.games).k
            return variance_after(NEWCOMER, float(factors.cut(k, after.games)), after.games, ())
        differences = [
            before.figure - opponent.figure
            for opponent in map(self.rows.get, met)
            if opponent and opponent.figure is not None
        ]
        # The list's K tells who is a junior, also after their birth year has been erased.
        junior = before.k == rules.junior_k
        k = factors.choose(before.figure, before.total_games, before.peak, junior, after.games).k
        return variance_after(self._variances[player], float(factors.cut(k, after.games)), after.games, differences)
