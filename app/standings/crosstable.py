"""Every result of an event, arranged by round or by opponent."""

from collections.abc import Sequence
from typing import TypeAlias

from app.standings.cards import Outcome, score_cards
from app.standings.records import Pairing, StandingsRow

WallChart: TypeAlias = dict[int, dict[int | None, list[Outcome]]]
"""By player, then by round. Every player has every round, empty if absent; None, for games with no round, is last."""

Grid: TypeAlias = dict[int, dict[int | None, list[Outcome]]]
"""By player, then by opponent, in the order of the rounds. Only those who met are there; byes are under None."""


def place_numbers(placings: Sequence[StandingsRow]) -> dict[int, int]:
    """Each player's line in the table. Unlike a rank it is never shared, so it can name an opponent."""
    return {placing.player: number for number, placing in enumerate(placings, 1)}


def chart_rounds(pairings: Sequence[Pairing]) -> list[int | None]:
    return sorted({pairing.round for pairing in pairings}, key=_round_order)


def wall_chart(pairings: Sequence[Pairing], players: Sequence[int]) -> WallChart:
    cards, rounds = score_cards(pairings, players), chart_rounds(pairings)
    chart: WallChart = {player: {number: [] for number in rounds} for player in players}
    for player in players:
        for outcome in cards[player]:
            chart[player][outcome.round].append(outcome)
    return chart


def grid(pairings: Sequence[Pairing], players: Sequence[int]) -> Grid:
    cards = score_cards(sorted(pairings, key=lambda pairing: _round_order(pairing.round)), players)
    meetings: Grid = {player: {} for player in players}
    for player in players:
        for outcome in cards[player]:
            meetings[player].setdefault(outcome.opponent, []).append(outcome)
    return meetings


def _round_order(number: int | None) -> tuple[bool, int]:
    return number is None, number or 0
