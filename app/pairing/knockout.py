"""A knockout's round: the ties that the bracket gives."""

from collections.abc import Sequence

from app.pairing.history import History
from app.pairing.records import Ground, Pairing, Reason
from app.standings.knockout import Tie
from app.standings.records import Meeting


def pair_knockout(ties: Sequence[Tie], seeds: Sequence[int], earlier: Sequence[Meeting]) -> Pairing:
    """Those of a round's ties are paired that have two players and no board yet."""
    history, pairs = History(earlier), []
    for tie in ties:
        if len(tie.players) == 2 and not tie.meetings:
            higher, lower = sorted(tie.players, key=seeds.index)
            reason = Reason(Ground.SEEDS, seeds.index(higher) + 1, seeds.index(lower) + 1)
            pairs.append(history.seated(higher, lower, reason))
    return Pairing(pairs)
