"""Expected scores, as integers: floats would misround an exact half."""

from collections.abc import Callable
from decimal import Decimal
from functools import cache

from app.domain.lists import CLASSICAL, ListName
from app.rating.rules import Rules
from app.rating.tables import expected_hundredths

POINT = 10**12
"""A win, in the unit of expected scores."""
HALF_POINT = POINT // 2


@cache
def _by_table(difference: int) -> int:
    return expected_hundredths(difference) * (POINT // 100)


@cache
def _by_logistic_curve(difference: int) -> int:
    # Decimal gives the same digits on every machine, which a float's power does not promise.
    return round(POINT / (1 + 10 ** (Decimal(-difference) / 400)))


CURVES: dict[str, Callable[[int], int]] = {"table": _by_table, "logistic": _by_logistic_curve}


def counted_difference(rules: Rules, list_name: ListName, own: int, opponent: int) -> int | None:
    """`counted_difference` gives the rating difference as it counts for `own` (8.3.1).

    None means that the game counts for nobody.
    """
    difference = own - opponent
    if list_name == CLASSICAL:
        if rules.unlimited_from is not None and own >= rules.unlimited_from:
            return difference
    elif rules.mismatch_gap is not None and abs(difference) >= rules.mismatch_gap:  # noqa: SIM102
        if max(own, opponent) > rules.mismatch_above:
            return None
    return limited(rules, difference)


def limited(rules: Rules, difference: int) -> int:
    limit = rules.difference_limit
    if limit is None or -limit <= difference <= limit:
        return difference
    return limit if difference > 0 else -limit
