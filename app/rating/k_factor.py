"""How far one game moves a rating (8.3.3)."""

import math
from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from app.rating.rules import Rules
from app.rating.tables import divide_half_up


class KChoice(NamedTuple):
    k: int | Fraction
    reason: Literal["peak", "junior", "games", "standard", "formula"]
    bound: int | Fraction = 0
    """The bound is the peak or the game count that the reason names; for the formula, the effective number of games."""


@cache
def _effective_games_limit(rating: int) -> Fraction:
    """This is US Chess's N*."""
    return Fraction(50 if rating > 2355 else 50 / math.sqrt(0.662 + 0.00000739 * (2569 - rating) ** 2))


class KFactors:
    def __init__(self, rules: Rules) -> None:
        self._by_formula = rules.k_formula == "uscf"
        self._by_peak = [(bound, KChoice(k, "peak", bound)) for bound, k in sorted(rules.k_by_peak, reverse=True)]
        self._junior = None if rules.junior_k is None else KChoice(rules.junior_k, "junior")
        self._junior_until = math.inf if rules.junior_until_rating is None else rules.junior_until_rating
        self._by_games = [(bound, KChoice(k, "games", bound)) for bound, k in sorted(rules.k_by_games)]
        self._standard = KChoice(rules.standard_k, "standard")
        self._limit = rules.k_times_games_limit

    def choose(self, rating: int, games: int, peak: int | None, junior: bool, counted: int = 1) -> KChoice:
        """`choose` gives the uncut K of a player who starts the period like this and has `counted` games in it."""
        if self._by_formula:
            effective = min(Fraction(games), _effective_games_limit(rating))
            return KChoice(800 / (effective + counted), "formula", effective)
        if peak is not None:
            for bound, choice in self._by_peak:
                if peak >= bound:
                    return choice
        if junior and self._junior and (peak is None or peak < self._junior_until):
            return self._junior
        for bound, choice in self._by_games:
            if games < bound:
                return choice
        return self._standard

    def cut(self, k: int | Fraction, counted: int) -> int | Fraction:
        return k if self._limit is None or k * counted <= self._limit else self._limit // counted

    def shown(self, rating: int, games: int, peak: int | None, junior: bool) -> int:
        k = self.choose(rating, games, peak, junior).k
        return k if isinstance(k, int) else divide_half_up(k.numerator, k.denominator)
