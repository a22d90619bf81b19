"""Expected scores, as integers: floats would misround an exact half."""

import sys
from collections.abc import Callable
from decimal import Decimal
from functools import cache, lru_cache

from app.domain.lists import CLASSICAL, ListName
from app.rating.rules import Rules
from app.rating.tables import expected_hundredths

POINT = 10**12


@cache
def _by_table(difference: int) -> int:
    return expected_hundredths(difference) * (POINT // 100)


@cache
def _by_logistic_curve(difference: int) -> int:
    # Decimal gives the same digits on every machine, which a float's power does not promise.
    return round(POINT / (1 + 10 ** (Decimal(-difference) / 400)))


CURVES: dict[str, Callable[[int], int]] = {"table": _by_table, "logistic": _by_logistic_curve}


class Expectations(dict[int, int]):
    """Expected scores by rating difference, limit included, for two players who are both under `ordinary_below`."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        # Small integers are much quicker, and the table has only hundredths.
        self.point = 100 if rules.curve == "table" else POINT
        exceptions = rules.unlimited_from, None if rules.mismatch_gap is None else rules.mismatch_above
        self.ordinary_below = min((bound for bound in exceptions if bound is not None), default=sys.maxsize)

    def __missing__(self, difference: int) -> int:
        expected = self[difference] = self.on_curve(_limited(self._rules, difference))
        return expected

    def on_curve(self, counted_difference: int) -> int:
        return CURVES[self._rules.curve](counted_difference) * self.point // POINT


expectations_under = lru_cache(maxsize=16)(Expectations)


def counted_difference(rules: Rules, list_name: ListName, own: int, opponent: int) -> int | None:
    """The rating difference as it counts for `own` (8.3.1). None: the game counts for nobody."""
    difference = own - opponent
    if list_name == CLASSICAL:
        if rules.unlimited_from is not None and own >= rules.unlimited_from:
            return difference
    elif rules.mismatch_gap is not None and abs(difference) >= rules.mismatch_gap:  # noqa: SIM102
        if max(own, opponent) > rules.mismatch_above:
            return None
    return _limited(rules, difference)


def _limited(rules: Rules, difference: int) -> int:
    limit = rules.difference_limit
    if limit is None or -limit <= difference <= limit:
        return difference
    return limit if difference > 0 else -limit
