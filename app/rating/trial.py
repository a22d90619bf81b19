"""What a rule set would have done with a club's games, and how well it would have foreseen them."""

import math
from collections.abc import Collection, Sequence
from statistics import fmean, median, stdev
from typing import Literal, NamedTuple

from app.domain.lists import ListName
from app.rating.expectation import CURVES, POINT, counted_difference
from app.rating.in_force import RatingsOnBasis
from app.rating.listing import shown
from app.rating.month import RatedMonth

FEWEST_GAMES_TO_JUDGE = 100
CLEAR_STANDARD_ERRORS = 2.5
"""More than the usual two, because the best of several candidates is partly the luckiest."""
LEAST_SHARE_PREDICTED = 0.25
"""Of the games that the widest candidate predicts. One that rates next to nobody would leave no games to compare."""


class Trial:
    """One rule set on one list, fed with its months in order."""

    def __init__(self, list_name: ListName, members: Collection[int]) -> None:
        self._list_name, self._members = list_name, members
        self._moves: list[int] = []
        self.predictions: list[float | None] = []
        """White's expected score in each game, from the ratings in force before it was rated."""
        self.drift = 0.0
        """The monthly changes of the active players' mean, added up. Arrivals and departures are no drift."""
        self.ratings: dict[int, int | None] = {}
        """Of the members who are active at the end."""

    def add(self, rated: RatedMonth) -> None:
        name, rules = self._list_name, rated.rules
        in_force, curve = RatingsOnBasis(rules, name, rated.in_force, rated.in_force), CURVES[rules.curve]
        for game in rated.games.get(name, ()):
            white, black = in_force[game.white], in_force[game.black]
            difference = None if white is None or black is None else counted_difference(rules, name, white, black)
            self.predictions.append(None if difference is None else curve(difference) / POINT)

        active = {player: row for player, row in rated.after[name].items() if shown(row, rated.month).active}
        moves = []
        for player, after in active.items():
            before, reached = in_force[player], after.missed if after.rating is None else after.rating
            if before is not None and reached is not None:
                moves.append(reached - before)
                if after.month == rated.month and after.games:
                    self._moves.append(abs(reached - before))
        self.drift += fmean(moves) if moves else 0
        self.ratings = {player: row.rating for player, row in active.items() if player in self._members}

    @property
    def swing(self) -> float | None:
        """The median size of a month's change, for a player with games in it."""
        return median(self._moves) if self._moves else None


class Score(NamedTuple):
    predictable: int
    brier: float | None
    verdict: Literal["best", "close", "worse"] | None
    """None: there is too little to judge by."""


class Comparison(NamedTuple):
    games: int
    """Those that every scored candidate predicts."""
    coin_toss: float | None
    scores: list[Score]


def compare(half_points: Sequence[int], predictions: Sequence[Sequence[float | None]]) -> Comparison:
    """Brier scores on the same games, each set against the best by a paired test."""
    predictable = [sum(each is not None for each in candidate) for candidate in predictions]
    scored = [at for at, count in enumerate(predictable) if count >= LEAST_SHARE_PREDICTED * max(predictable)]
    shared = [game for game in range(len(half_points)) if all(predictions[at][game] is not None for at in scored)]
    scores = [Score(count, None, None) for count in predictable]
    if not shared:
        return Comparison(0, None, scores)

    def errors(at: int) -> list[float]:
        return [(half_points[game] / 2 - (predictions[at][game] or 0)) ** 2 for game in shared]

    briers = {at: fmean(errors(at)) for at in scored}
    best = min(briers, key=briers.__getitem__)
    least_errors = errors(best)
    # From the worst up, so that none is called worse while one with a higher score gets the benefit of the doubt.
    clear = True
    for at, brier in sorted(briers.items(), key=lambda each: -each[1]):
        scores[at] = score = Score(predictable[at], brier, None)
        if len(shared) >= FEWEST_GAMES_TO_JUDGE and len(scored) > 1:
            excess = [own - least for own, least in zip(errors(at), least_errors, strict=True)]
            clear = clear and fmean(excess) > CLEAR_STANDARD_ERRORS * stdev(excess) / math.sqrt(len(excess))
            scores[at] = score._replace(verdict="best" if brier == briers[best] else "worse" if clear else "close")
    return Comparison(len(shared), fmean((half_points[game] / 2 - 0.5) ** 2 for game in shared), scores)
