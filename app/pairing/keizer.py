"""A Keizer's round: neighbours in the ranking meet, unless they did so recently."""

from collections.abc import Collection, Sequence

from app.pairing.history import History
from app.pairing.records import Ground, Pairing, Reason
from app.pairing.rules import PairingRule, can_be_paired, kept_apart
from app.standings.records import Meeting


def pair_keizer(
    ranking: Sequence[int],
    present: Collection[int],
    earlier: Sequence[Meeting],
    number: int,
    repeat_after: int,
    rules: Sequence[PairingRule] = (),
) -> Pairing | None:
    """None means that no pairing keeps apart those who are not to meet."""
    history, places = History(earlier), {player: place for place, player in enumerate(ranking, 1)}
    apart = kept_apart(rules, number)
    if not (seated := history.without_the_odd([player for player in ranking if player in present], apart)):
        return None
    waiting, bye = seated
    gaps = range(min(repeat_after, number - 1), -1, -1)
    ever_shorter = (_met_since(number - gap, earlier, ranking) for gap in gaps)
    with_the_apart = ({player: met[player] | apart[player] for player in waiting} for met in ever_shorter)
    barred = next((each for each in with_the_apart if can_be_paired(waiting, each)), apart)
    recent = _met_since(number - repeat_after, earlier, ranking)
    pairs = []
    while waiting:
        player = waiting.pop(0)
        opponent = next(
            other
            for other in waiting
            if other not in barred[player] and can_be_paired([each for each in waiting if each != other], barred)
        )
        met_lately = barred[player] - apart[player]
        passed_over = tuple(each for each in waiting[: waiting.index(opponent)] if each in met_lately)
        reason = Reason(Ground.PLACES, places[player], places[opponent], None, passed_over, opponent in recent[player])
        pairs.append(history.seated(player, opponent, reason))
        waiting.remove(opponent)
    return Pairing(pairs, bye)


def _met_since(first_round: int, earlier: Sequence[Meeting], players: Sequence[int]) -> dict[int, set[int]]:
    history = History(each for each in earlier if each.round and each.round >= first_round)
    return {player: set(history.opponents[player]) for player in players}
