"""What an organiser or a report lays down beside the system's own rules."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from app.domain.limits import MAX_ROUND
from app.domain.points import POINT, Hundredths
from app.domain.results import FULL_BYE, HALF_BYE, Result


class RuleKind(StrEnum):
    APART = "apart"
    ACCELERATED = "accelerated"
    """The players have extra points for the pairing alone."""
    ABSENT = "absent"
    """With points, the players have that share of a win as a bye."""


class PairingRule(NamedTuple):
    kind: RuleKind
    players: frozenset[int]
    first_round: int = 1
    last_round: int = MAX_ROUND
    points: Hundredths = 0

    def holds(self, kind: RuleKind, number: int) -> bool:
        return self.kind == kind and self.first_round <= number <= self.last_round


def kept_apart(rules: Iterable[PairingRule], number: int) -> defaultdict[int, set[int]]:
    """Each player has those whom they must not meet in this round."""
    barred = defaultdict[int, set[int]](set)
    for rule in rules:
        for player in rule.players if rule.holds(RuleKind.APART, number) else ():
            barred[player] |= rule.players - {player}
    return barred


def extra_points(rules: Iterable[PairingRule], number: int) -> dict[int, Hundredths]:
    """Of two rules for one player, the later counts, as it does in gacrux."""
    return {each: rule.points for rule in rules if rule.holds(RuleKind.ACCELERATED, number) for each in rule.players}


def booked_absent(rules: Iterable[PairingRule], number: int) -> set[int]:
    return {player for rule in rules if rule.holds(RuleKind.ABSENT, number) for player in rule.players}


def booked_byes(rules: Iterable[PairingRule], number: int) -> dict[int, Result]:
    paid = (rule for rule in rules if rule.points and rule.holds(RuleKind.ABSENT, number))
    return {player: FULL_BYE if rule.points == POINT else HALF_BYE for rule in paid for player in rule.players}


def can_be_paired(players: Sequence[int], barred: Mapping[int, set[int]]) -> bool:
    """The players are even in number."""
    among = set(players)
    # Dirac's theorem: a pairing exists if everybody may meet at least half of the players.
    if all(2 * len(barred[player] & among) < len(players) for player in players):
        return True
    import networkx

    allowed = networkx.Graph([(one, other) for one, other in combinations(players, 2) if other not in barred[one]])
    return 2 * len(networkx.max_weight_matching(allowed, maxcardinality=True)) == len(players)
