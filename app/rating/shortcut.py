"""A quick way to the rows of players whose month is ordinary. It adds no rule, so a reader of the rules can skip it.

A month is ordinary if each game uses this month's ratings, both players are on the list and under every rating that
the rules make an exception of, K is not cut, and the new rating stays on the list. Everybody else takes the plain way,
as does anybody whose working is asked for, and `tests/rating/test_properties.py` holds the two to the same rows.
"""

import sys
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from typing import cast

from app.domain.limits import MAX_RATING
from app.rating.expectation import CURVES, POINT, limited
from app.rating.period import Period
from app.rating.records import Game, RatingRow
from app.rating.rules import Rules

_row_from = cast(Callable[[Sequence[object]], RatingRow], partial(tuple.__new__, RatingRow))
"""From all of its fields, at a third of the named constructor's cost."""
_SHARED_RATINGS = tuple(range(MAX_RATING))
"""Rows that share their integers are quicker to read and to store."""


class _Expectations(dict[int, int]):
    """Expected scores by rating difference, in units of which `point` make a win."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # Small integers are much quicker, and the table has only hundredths.
        self.point = 100 if rules.curve == "table" else POINT

    def __missing__(self, difference: int) -> int:
        self[difference] = CURVES[self._rules.curve](limited(self._rules, difference)) * self.point // POINT
        return self[difference]


_expectations_under = lru_cache(maxsize=16)(_Expectations)


def take_shortcut(period: Period, asked: Collection[int]) -> tuple[dict[int, RatingRow], Sequence[Game]]:
    """The rows of those whose month is ordinary, and the games that involve anybody else."""
    if period.rules.k_formula != "tiers":
        return {}, period.games
    radix, expected = len(period.games) + 1, _expectations_under(period.rules)
    tallies, others = _tallies(period, expected, radix)
    others.update(asked)
    rows = _rows(period, tallies, others, expected.point, radix)
    return rows, [game for game in period.games if game.white in others or game.black in others]


def _tallies(period: Period, expected: _Expectations, radix: int) -> tuple[dict[int, int], set[int]]:
    """Each player's (score less expected) × radix + games, as one integer, and those who had an unusual game."""
    rules, month, row_of, nobody = period.rules, period.month, period.rows.get, period.blank_row
    exceptions = rules.unlimited_from, None if rules.mismatch_gap is None else rules.mismatch_above
    bound, half_point = min((each for each in exceptions if each is not None), default=sys.maxsize), expected.point // 2
    tallies: dict[int, int] = {}
    others: set[int] = set()
    for white, black, half_points, basis, _, _, _ in period.games:
        own, theirs = row_of(white, nobody).rating, row_of(black, nobody).rating
        if basis == month and own and theirs and own < bound > theirs:
            surplus = (half_points * half_point - expected[own - theirs]) * radix
            tallies[white] = tallies.get(white, 0) + surplus + 1
            tallies[black] = tallies.get(black, 0) - surplus + 1
        else:
            others.update((white, black))
    return tallies, others


def _rows(period: Period, tallies: dict[int, int], others: set[int], point: int, radix: int) -> dict[int, RatingRow]:
    """Whoever turns out to need the plain way is added to `others`."""
    rules, month, rows, k_of = period.rules, period.month, period.rows, period.k_factors.shown
    standard_k, established, (juniors, juniors_next_month) = rules.standard_k, rules.established_games, period.juniors
    standard_from_games = max((tier.bound for tier in rules.k_by_games), default=0)
    standard_under_peak = min((tier.bound for tier in rules.k_by_peak), default=sys.maxsize)
    lowest, k_limit = max(rules.floor or 0, rules.lowest_rating), rules.k_times_games_limit or sys.maxsize
    fewest_games, young = rules.first_games if rules.keep_figures else 0, {*juniors, *juniors_next_month}
    changed = {}
    for player, tally in tallies.items():
        if player in others:
            continue
        before, surplus, counted = rows[player], tally // radix, tally % radix
        rating, games, peak = before.rating or 0, before.total_games, before.peak or 0
        is_standard = games >= standard_from_games and peak < standard_under_peak and player not in young
        k = standard_k if is_standard else k_of(rating, games, before.peak, player in juniors)
        change = (
            (2 * k * surplus + point) // (2 * point) if surplus > 0 else -((point - 2 * k * surplus) // (2 * point))
        )
        rating, games = rating + change, games + counted
        if k * counted > k_limit or not lowest <= rating < MAX_RATING or games < fewest_games:
            others.add(player)
            continue
        rating = _SHARED_RATINGS[rating]
        if rating > peak:
            peak = rating
        if not is_standard or peak >= standard_under_peak:
            k = k_of(rating, games, peak, player in juniors_next_month)
        changed[player] = _row_from((
            month, rating, change, counted, games, k, games < established, peak, None, before.entered_with, True,
            month, (), None, None,
        ))  # fmt: skip
    return changed
