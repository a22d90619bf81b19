"""Which system an event's rounds look like."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from math import comb

from app.domain.systems import System
from app.standings.knockout import Tie, judged
from app.standings.records import Meeting

LEAST_SHARE_PLAYED = 0.75


def apparent_system(meetings: Sequence[Meeting]) -> System | None:
    """`apparent_system` finds a knockout or a round robin, where the rounds leave no doubt of it."""
    games = [each for each in meetings if each.round and each.black is not None]
    players = {player for game in games for player in game.players}
    if len(players) > 3 and _losers_leave(games):
        return System.KNOCKOUT
    return System.ROUND_ROBIN if len(players) > 2 and _all_play_all(games, len(players)) else None


def _all_play_all(games: Sequence[Meeting], size: int) -> bool:
    """Some games may never have been played, if there are rounds enough for all, which a Swiss does not have."""
    times_met = Counter(frozenset(game.players) for game in games)
    cycles = max(times_met.values())
    share_played = len(games) / (cycles * comb(size, 2))
    has_every_round = len({game.round for game in games}) >= cycles * (size - 1)
    return share_played == 1 or (has_every_round and share_played >= LEAST_SHARE_PLAYED)


def _losers_leave(games: Sequence[Meeting]) -> bool:
    """In every round but the last, half of the players go out. They may come back only to play for third place."""
    ties = defaultdict[int, defaultdict[frozenset[int], list[Meeting]]](lambda: defaultdict(list))
    for game in games:
        ties[game.round or 0][frozenset(game.players)].append(game)
    rounds = [ties[number] for number in sorted(ties)]
    if len(rounds) < 2 or any(len(set().union(*each)) != 2 * len(each) for each in rounds):
        return False
    if len(rounds[-1]) == len(rounds[-2]) == 2 and len(rounds) > 2:
        semi_finals = [judged(Tie(tuple(pair), tuple(played)), ()) for pair, played in rounds[-2].items()]
        rounds[-1].pop(frozenset(each for tie in semi_finals for each in tie.players if each != tie.winner), None)
    for index, held in enumerate(rounds[:-1]):
        later = {player for each in rounds[index + 1 :] for pair in each for player in pair}
        for pair, played in held.items():
            winner = judged(Tie(tuple(pair), tuple(played)), later).winner
            if pair & later - {winner}:
                return False
    return not set().union(*rounds[-2]).isdisjoint(set().union(*rounds[-1]))
