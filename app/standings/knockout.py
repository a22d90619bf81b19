"""A knockout's bracket. It is seeded, but follows the games where a swap or another program paired otherwise."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import count, groupby
from typing import NamedTuple, TypeAlias

from app.domain.results import DOUBLE_FORFEIT, HALF_POINTS, ZERO_BYE
from app.standings.records import Meeting


class Tie(NamedTuple):
    """A tie is one place in one round of the bracket."""

    players: tuple[int, ...] = ()
    """There are fewer than two where somebody has a bye, or is not known yet."""
    meetings: tuple[Meeting, ...] = ()
    settled: bool = True
    winner: int | None = None

    def half_points(self, player: int) -> int:
        return sum(HALF_POINTS[each.result][player != each.white] for each in self.meetings if each.result)

    @property
    def needs_a_replay(self) -> bool:
        return not self.settled and bool(self.meetings) and all(each.result for each in self.meetings)


Bracket: TypeAlias = list[list[Tie]]
"""The ties are by round, up to the final. The winners of ties 2n and 2n + 1 meet in tie n of the next round."""


def seeding(size: int) -> list[int]:
    """The seeds run from top to bottom: 1, 8, 4, 5, 2, 7, 3, 6."""
    seeds = [1]
    while len(seeds) < size:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) + 1 - seed)]
    return seeds


def bracket_of(meetings: Sequence[Meeting], entrants: Sequence[int], through: Collection[tuple[int, int]]) -> Bracket:
    """`entrants` are in the order of seeds. `through` has the round and the player for draws that were not replayed."""
    by_round = defaultdict(list)
    last_seen: dict[int, int] = defaultdict(int)
    for meeting in meetings:
        if meeting.round and meeting.result != ZERO_BYE:
            by_round[meeting.round].append(meeting)
            for player in meeting.players:
                last_seen[player] = max(last_seen[player], meeting.round)
    feeders = [Tie(winner=entrants[seed - 1] if seed <= len(entrants) else None) for seed in seeding(len(entrants))]
    bracket: Bracket = []
    while len(feeders) > 1:
        number = len(bracket) + 1
        sent_on = {player for player in entrants if last_seen[player] > number or (number, player) in through}
        feeders = _round(feeders, by_round[number], sent_on)
        bracket.append(feeders)
    return bracket


def knockout_order(bracket: Bracket, entrants: Sequence[int]) -> list[list[int]]:
    """`knockout_order` gives groups that share a rank, best first."""
    reached = {player: progress(bracket, player) for player in entrants}
    ordered = sorted(entrants, key=reached.__getitem__, reverse=True)
    return [list(level) for _, level in groupby(ordered, reached.__getitem__)]


class Progress(NamedTuple):
    round: int
    """`round` is one more than the bracket has, for the winner."""
    still_in: bool


def progress(bracket: Bracket, player: int) -> Progress:
    if not any(tie.meetings for ties in bracket for tie in ties):
        return Progress(1, still_in=True)
    for number, ties in enumerate(bracket, 1):
        tie = next(tie for tie in ties if player in tie.players)
        if tie.winner != player:
            return Progress(number, still_in=not tie.settled)
    return Progress(len(bracket) + 1, still_in=True)


def _round(feeders: Sequence[Tie], meetings: Sequence[Meeting], sent_on: Collection[int]) -> list[Tie]:
    places = {tie.winner: line // 2 for line, tie in enumerate(feeders) if tie.winner is not None}
    unknown = {line // 2 for line, tie in enumerate(feeders) if not tie.settled}
    with_a_bye = {each.white for each in meetings if each.black is None}
    ties = _games_as_ties(meetings, places, sent_on)
    paired = {player for tie in ties for player in tie.players}
    for place, beside in groupby((player for player in places if player not in paired), places.__getitem__):
        waiting = tuple(beside)
        passed = [player for player in waiting if player in sent_on or player in with_a_bye]
        if not passed and (len(waiting) == 2 or place in unknown):
            ties.append(Tie(waiting, settled=False))
        else:
            ties += [Tie((player,), winner=player) for player in waiting]
    placed: dict[int, Tie] = {}
    # Those who meet as seeded keep their place; the others take what is left, nearest first.
    for tie in sorted(ties, key=lambda tie: len({places[player] for player in tie.players})):
        wanted = [places[player] for player in tie.players]
        free = next((place for place in wanted if place not in placed), None)
        placed[next(place for place in count() if place not in placed) if free is None else free] = tie
    size = max((len(feeders) + 1) // 2, max(placed, default=0) + 1)
    return [placed.get(place, Tie(settled=place not in unknown)) for place in range(size)]


def _games_as_ties(meetings: Sequence[Meeting], places: Mapping[int, int], sent_on: Collection[int]) -> list[Tie]:
    """The ties are among those who are still in. A game for third place is no tie."""
    opponents: dict[int, int] = {}
    games = defaultdict(list)
    lines = {player: line for line, player in enumerate(places)}
    for meeting in meetings:
        white, black = meeting.white, meeting.black
        if black is None or white not in places or black not in places:
            continue
        if opponents.get(white, black) == black and opponents.get(black, white) == white:
            opponents[white], opponents[black] = black, white
            games[tuple(sorted((white, black), key=lines.__getitem__))].append(meeting)
    return [judged(Tie(players, tuple(played), settled=False), sent_on) for players, played in games.items()]


def judged(tie: Tie, sent_on: Collection[int]) -> Tie:
    """The higher score wins. Where they are level, whoever was sent on does."""
    behind, ahead = sorted(tie.players, key=tie.half_points)
    finished = all(each.result for each in tie.meetings)
    if finished and tie.half_points(ahead) > tie.half_points(behind):
        return tie._replace(settled=True, winner=ahead)
    if len(going_on := [player for player in tie.players if player in sent_on]) == 1:
        return tie._replace(settled=True, winner=going_on[0])
    return tie._replace(settled=finished and tie.meetings[-1].result == DOUBLE_FORFEIT)
