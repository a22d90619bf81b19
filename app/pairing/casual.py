"""Casual games: a new opponent first, and then one of like strength."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from statistics import median

from app.pairing.history import History
from app.pairing.records import Ground, Pairing, Reason
from app.pairing.rules import PairingRule, kept_apart
from app.standings.records import Meeting

RECENT_OPPONENTS = 5


def pair_casually(
    figures: Mapping[int, int | None], earlier: Sequence[Meeting], rules: Sequence[PairingRule] = (), number: int = 1
) -> Pairing | None:
    """`figures` has everybody present, in the order that settles ties. `earlier` is oldest first.

    None means that no pairing keeps apart those who are not to meet.
    """
    known = [figure for figure in figures.values() if figure is not None] or [0]
    middle = round(median(known))
    strength = {player: middle if figure is None else figure for player, figure in figures.items()}
    ranking, history = sorted(strength, key=strength.__getitem__, reverse=True), History(earlier)
    apart = kept_apart(rules, number)
    if not (seated := history.without_the_odd(ranking, apart)):
        return None
    ranking, bye = seated
    barred = {
        (upper, lower) for (upper, one), (lower, other) in combinations(enumerate(ranking), 2) if other in apart[one]
    }
    recency = _recency(ranking, history)
    pairs = []
    for upper, lower in _best_matching([strength[player] for player in ranking], recency, barred):
        player, opponent = ranking[upper], ranking[lower]
        passed_over = tuple(
            ranking[between]
            for between in range(upper + 1, lower)
            if (upper, between) in recency or (between, lower) in recency
        )
        reason = Reason(Ground.FIGURES, passed_over=passed_over, repeat=(upper, lower) in recency)
        pairs.append(history.seated(player, opponent, reason))
    return Pairing(pairs, bye)


def _recency(ranking: Sequence[int], history: History) -> dict[tuple[int, int], int]:
    """Two places, the higher first, get 5 if one was the other's latest opponent, down to 1 for the fifth latest."""
    places = {player: place for place, player in enumerate(ranking)}
    recency: dict[tuple[int, int], int] = {}
    for player, place in places.items():
        for age, opponent in enumerate(history.opponents[player][: -RECENT_OPPONENTS - 1 : -1]):
            if opponent in places:
                pair = min(place, places[opponent]), max(place, places[opponent])
                recency[pair] = max(recency.get(pair, 0), RECENT_OPPONENTS - age)
    return recency


def _best_matching(
    strengths: Sequence[int], recency: Mapping[tuple[int, int], int], barred: set[tuple[int, int]]
) -> list[tuple[int, int]]:
    """`_best_matching` gives pairs of places.

    Each cost outweighs all that the lesser ones can add up to, and the last only settles ties.
    """
    import networkx

    size = len(strengths)
    per_gap = size**3
    per_recency = per_gap * size * (1 + (max(strengths, default=0) - min(strengths, default=0)) ** 2)
    per_repeat = per_recency * size * RECENT_OPPONENTS
    shunned = Counter(place for pair in {*recency, *barred} for place in pair)
    graph = networkx.Graph()
    for upper, lower in combinations(range(size), 2):
        # With more players than this between two, one of those and their opponent could always exchange with them
        # at no new repeat and a smaller gap. Leaving such pairs out keeps a large night quick.
        if lower - upper - 1 <= 2 * (shunned[upper] + shunned[lower]) and (upper, lower) not in barred:
            cost = per_gap * (strengths[upper] - strengths[lower]) ** 2 + (lower - upper) ** 2
            if (upper, lower) in recency:
                cost += per_repeat + per_recency * recency[upper, lower]
            graph.add_edge(upper, lower, weight=cost)
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))
