"""Direct encounter (C.07 article 6): the order that the games among tied players give."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby
from math import lcm
from typing import TypeAlias

from app.domain.points import Points
from app.standings.cards import Cards
from app.standings.opposition import counts_as_game
from app.standings.settings import TiebreakRules

Encounters: TypeAlias = Mapping[int, Mapping[int, int]]
"""`Encounters` holds what each player took from each opponent, in a unit that makes every average whole."""


def split_by_encounter(tied: Sequence[int], cards: Cards, rules: TiebreakRules, points: Points) -> list[list[int]]:
    """The tied players come in groups that remain level, best first."""
    encounters, unit = _encounters(tied, cards, rules)
    settled: list[list[int]] = []
    waiting = [list(tied)]
    while waiting:
        group = waiting.pop()
        parts = _split_once(group, encounters, points.win * unit)
        if len(parts) == 1:
            settled.append(group)
        else:
            waiting += reversed(parts)
    return settled


def _encounters(tied: Sequence[int], cards: Cards, rules: TiebreakRules) -> tuple[Encounters, int]:
    """The encounters come with what their figures were multiplied by."""
    among = set(tied)
    averages: dict[int, dict[int, Fraction]] = {}
    for player in tied:
        results = defaultdict(list)
        for outcome in cards[player]:
            if outcome.opponent in among and counts_as_game(outcome, rules):
                results[outcome.opponent].append(outcome.points)
        # 6.1.2: repeat meetings are averaged.
        averages[player] = {opponent: Fraction(sum(taken), len(taken)) for opponent, taken in results.items()}
    unit = lcm(*{average.denominator for row in averages.values() for average in row.values()})
    encounters = {
        player: {opponent: int(average * unit) for opponent, average in row.items()} for player, row in averages.items()
    }
    return encounters, unit


def _split_once(group: list[int], encounters: Encounters, win: int) -> list[list[int]]:
    taken, at_best = {}, {}
    for player in group:
        results = [encounters[player][opponent] for opponent in group if opponent in encounters[player]]
        taken[player] = sum(results)
        at_best[player] = taken[player] + win * (len(group) - 1 - len(results))
    ordered = sorted(group, key=taken.__getitem__, reverse=True)
    if taken == at_best:
        return [list(level) for _, level in groupby(ordered, taken.__getitem__)]
    # 6.3: not all have met. Places are given from the top, for as long as no missing result could change them.
    leaders: list[int] = []
    while len(ordered) > 1 and taken[ordered[0]] > max(at_best[player] for player in ordered[1:]):
        leaders.append(ordered.pop(0))
    return [*([leader] for leader in leaders), [player for player in group if player not in leaders]]
