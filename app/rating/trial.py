"""What a rule set would have done with a club's games, and how well it would have foreseen them."""

import math
from collections.abc import Collection, Sequence
from statistics import fmean, median, stdev
from typing import Literal, NamedTuple

from app.domain.lists import ListName
from app.rating.expectation import CURVES, POINT, limited
from app.rating.in_force import RatingsOnBasis
from app.rating.jumps import Jumps
from app.rating.listing import shown
from app.rating.month import RatedMonth
from app.rating.records import RatingRow

FEWEST_GAMES_TO_JUDGE = 100
CLEAR_STANDARD_ERRORS = 2.5
"""`CLEAR_STANDARD_ERRORS` is more than the usual two, because the best of several candidates is partly the luckiest."""
COIN_TOSS = 0.5


class Trial:
    """A trial is one rule set on one list, fed with its months in order."""

    def __init__(self, list_name: ListName, members: Collection[int]) -> None:
        self._list_name, self._members = list_name, members
        self._moves: list[int] = []
        self.predictions: list[float | None] = []
        """`predictions` holds White's expected score in each game, from the figures in force before it was rated."""
        self.drift = 0.0
        """The drift is the monthly changes of the active players' mean, added up.

        Arrivals and departures are no drift.
        """
        self.members: dict[int, RatingRow] = {}
        """These players are active at the end."""
        self.jumps = Jumps(list_name)

    def add(self, rated: RatedMonth) -> None:
        name, rules = self._list_name, rated.rules
        in_force, curve = RatingsOnBasis(rules, name, rated.in_force, rated.in_force), CURVES[rules.curve]
        for game in rated.games.get(name, ()):
            white, black = in_force[game.white], in_force[game.black]
            self.predictions.append(
                None if white is None or black is None else curve(limited(rules, white - black)) / POINT
            )

        active = {player: row for player, row in rated.after[name].items() if shown(row, rated.month).active}
        moves = []
        for player, after in active.items():
            before, reached = in_force[player], after.missed if after.figure is None else after.figure
            if before is not None and reached is not None:
                moves.append(reached - before)
                if after.month == rated.month and after.games:
                    self._moves.append(abs(reached - before))
        self.drift += fmean(moves) if moves else 0
        self.members = {player: row for player, row in active.items() if player in self._members}
        self.jumps.add(rated)

    @property
    def swing(self) -> float | None:
        """The swing is the median size of a month's change, for a player with games in it."""
        return median(self._moves) if self._moves else None


class Score(NamedTuple):
    predictable: int
    """In these games both players had a figure."""
    brier: float
    verdict: Literal["best", "close", "worse"] | None
    """None means that there is too little to judge by."""


class Comparison(NamedTuple):
    coin_toss: float
    scores: list[Score]


def compare(half_points: Sequence[int], predictions: Sequence[Sequence[float | None]]) -> Comparison:
    """Brier scores are taken on every game, and each is set against the best by a paired test.

    Rules that have no figure for a player get a coin toss. Leaving the game out would reward them for rating nobody.
    """
    errors = [
        [
            (scored / 2 - (COIN_TOSS if each is None else each)) ** 2
            for scored, each in zip(half_points, own, strict=True)
        ]
        for own in predictions
    ]
    scores = [
        Score(sum(each is not None for each in own), fmean(squares), None)
        for own, squares in zip(predictions, errors, strict=True)
    ]
    best = min(range(len(scores)), key=lambda at: scores[at].brier)
    if len(half_points) >= FEWEST_GAMES_TO_JUDGE and len(scores) > 1:
        # From the worst up, so that none is called worse while one with a higher score gets the benefit of the doubt.
        clear = True
        for at, score in sorted(enumerate(scores), key=lambda each: -each[1].brier):
            excess = [own - least for own, least in zip(errors[at], errors[best], strict=True)]
            clear = clear and fmean(excess) > CLEAR_STANDARD_ERRORS * stdev(excess) / math.sqrt(len(excess))
            is_best = score.brier == scores[best].brier
            scores[at] = score._replace(verdict="best" if is_best else "worse" if clear else "close")
    return Comparison(fmean((scored / 2 - COIN_TOSS) ** 2 for scored in half_points), scores)
