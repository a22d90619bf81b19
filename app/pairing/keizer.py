"""A Keizer's round: neighbours in the ranking meet, unless they did so recently."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from app.pairing.history import History
from app.pairing.records import Ground, Pairing, Reason
from app.standings.records import Meeting


def pair_keizer(
    ranking: Sequence[int], present: Collection[int], earlier: Sequence[Meeting], number: int, repeat_after: int
) -> Pairing:
    history, places = History(earlier), {player: place for place, player in enumerate(ranking, 1)}
    waiting = [player for player in ranking if player in present]
    if (bye := history.odd_player(waiting)) is not None:
        waiting.remove(bye)
    gaps = range(min(repeat_after, number - 1), -1, -1)
    ever_shorter = (_met_since(number - gap, earlier, ranking) for gap in gaps)
    barred = next(each for each in ever_shorter if _can_be_paired(waiting, each))
    recent = _met_since(number - repeat_after, earlier, ranking)
    pairs = []
    while waiting:
        player = waiting.pop(0)
        opponent = next(
            other
            for other in waiting
            if other not in barred[player] and _can_be_paired([each for each in waiting if each != other], barred)
        )
        passed_over = tuple(each for each in waiting[: waiting.index(opponent)] if each in barred[player])
        reason = Reason(Ground.PLACES, places[player], places[opponent], None, passed_over, opponent in recent[player])
        pairs.append(history.seated(player, opponent, reason))
        waiting.remove(opponent)
    return Pairing(pairs, bye)


def _met_since(first_round: int, earlier: Sequence[Meeting], players: Sequence[int]) -> dict[int, set[int]]:
    history = History(each for each in earlier if each.round and each.round >= first_round)
    return {player: set(history.opponents[player]) for player in players}


def _can_be_paired(players: Sequence[int], barred: Mapping[int, set[int]]) -> bool:
    among = set(players)
    # Dirac's theorem: a pairing exists if everybody may meet at least half of the players.
    if all(2 * len(barred[player] & among) < len(players) for player in players):
        return True
    import networkx

    allowed = networkx.Graph([(one, other) for one, other in combinations(players, 2) if other not in barred[one]])
    return 2 * len(networkx.max_weight_matching(allowed, maxcardinality=True)) == len(players)
