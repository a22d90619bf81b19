"""Every result of an event, arranged by round or by opponent."""

from collections.abc import Collection, Sequence
from typing import TypeAlias

from app.domain.points import Points
from app.standings.cards import Outcome, score_cards
from app.standings.records import Meeting, StandingsRow

WallChart: TypeAlias = dict[int, dict[int | None, list[Outcome]]]
"""The chart is by player, then by round.

Every player has every round, empty if absent; None, for games with no round, is last.
"""

Grid: TypeAlias = dict[int, dict[int | None, list[Outcome]]]
"""The grid is by player, then by opponent, in the order of the rounds.

Only those who met are there; byes are under None.
"""


def place_numbers(rows: Sequence[StandingsRow]) -> dict[int, int]:
    """A number is each player's line in the table. Unlike a rank it is never shared, so it can name an opponent."""
    return {row.player: number for number, row in enumerate(rows, 1)}


def chart_rounds(meetings: Collection[Meeting]) -> list[int | None]:
    return sorted({meeting.round for meeting in meetings}, key=_round_order)


def wall_chart(meetings: Collection[Meeting], players: Sequence[int], points: Points) -> WallChart:
    cards, rounds = score_cards(meetings, players, points), chart_rounds(meetings)
    chart: WallChart = {player: {number: [] for number in rounds} for player in players}
    for player in players:
        for outcome in cards[player]:
            chart[player][outcome.round].append(outcome)
    return chart


def grid(meetings: Collection[Meeting], players: Sequence[int], points: Points) -> Grid:
    cards = score_cards(sorted(meetings, key=lambda meeting: _round_order(meeting.round)), players, points)
    by_opponent: Grid = {player: {} for player in players}
    for player in players:
        for outcome in cards[player]:
            by_opponent[player].setdefault(outcome.opponent, []).append(outcome)
    return by_opponent


def _round_order(number: int | None) -> tuple[bool, int]:
    return number is None, number or 0
