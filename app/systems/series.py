"""The system whose rounds are other events."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from app.domain.language import phrase
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.points import Points
from app.domain.systems import System
from app.standings.records import Meeting
from app.standings.series import SeriesRow, SeriesRules, Showing, series_table
from app.standings.settings import TiebreakRules
from app.standings.table import in_this_order
from app.systems.base import EventSystem, Ranking


class Night(NamedTuple):
    event_id: int | None
    """Games that stand in the series itself make one night of each day, which is no event."""
    name: str
    first_day: Day
    last_day: Day
    finished: bool
    showings: Mapping[int, Showing]
    meetings: Sequence[Meeting]


@dataclass(frozen=True)
class SeriesRanking(Ranking):
    nights: Sequence[Night]
    scores: Mapping[int, SeriesRow]
    rules: SeriesRules

    def showings(self, meetings: Iterable[Meeting], points: Points) -> dict[int, Showing]:
        """Each night has counted its own games, by its own points."""
        shown = {}
        for row in self.rows:
            own = [night.showings[row.player] for night in self.nights if row.player in night.showings]
            won = sum((each.points for each in own), Fraction())
            played_for = sum((each.played_for for each in own), Fraction())
            shown[row.player] = Showing(row.rank, won, played_for)
        return shown


class Series(EventSystem):
    key, title = System.SERIES, phrase("Series", context="system")
    suits = "Several events add up to one table"
    advice = "For a monthly blitz or a grand prix. Each night is an event of its own, and the best ones count."
    has_nights = meets_repeatedly = has_sparse_grid = True
    ranks_by_points = False
    tiebreaks = TiebreakRules(())

    def why_not_paired(self, event: str) -> Message:
        sentence = "{name} is a series. Add an event to it for each night, and pair that."
        return Message(sentence, code="series-not-paired", name=event)


def rank_series(nights: Sequence[Night], rules: SeriesRules, players: Sequence[int]) -> SeriesRanking:
    """Those who are level keep the order of `players`."""
    scores = series_table([night.showings for night in nights], rules)
    best_first = sorted(players, key=lambda player: -scores[player].total)
    ties = [list(level) for _, level in groupby(best_first, lambda player: scores[player].total)]
    meetings = [meeting for night in nights for meeting in night.meetings]
    return SeriesRanking(in_this_order(ties, meetings), nights, scores, rules)
