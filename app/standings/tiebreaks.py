"""The tie-breaks that give each player a value of their own, whoever they are tied with."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial

from app.domain.boards import BLACK
from app.domain.points import POINT, Points
from app.rating.tables import divide_half_up
from app.standings.cards import WIN, Cards, Outcome
from app.standings.opposition import Contribution, buchholz, contributions, sonneborn_berger
from app.standings.records import TiebreakValue
from app.standings.settings import TiebreakRules

_FROM_OPPOSITION: dict[str, Callable[[Sequence[Contribution]], float]] = {
    "BH": buchholz,
    "BH-C1": partial(buchholz, cut_lowest=True),
    "BH-M1": partial(buchholz, cut_lowest=True, cut_highest=True),
    "SB": sonneborn_berger,
}


def tiebreak_values(
    codes: Sequence[str], cards: Cards, rounds: Sequence[int], rules: TiebreakRules, edition: int, points: Points
) -> dict[str, dict[int, TiebreakValue]]:
    """The values are by code, then by player."""
    from_card: dict[str, Callable[[Sequence[Outcome]], TiebreakValue]] = {
        "WIN": lambda card: sum(outcome.points == points.win for outcome in card),
        "WON": lambda card: len(_won_at_the_board(card)),
        "BWG": lambda card: sum(outcome.colour == BLACK for outcome in _won_at_the_board(card)),
        "PS": lambda card: _progressive_score(card, rounds),
        "ARO": _average_rating,
    }
    values = {
        code: {player: from_card[code](card) for player, card in cards.items()} for code in from_card.keys() & codes
    }
    if opposed := _FROM_OPPOSITION.keys() & codes:
        contributions_of = contributions(cards, rounds, rules, edition, points)
        for player in cards:
            parts = contributions_of(player)
            for code in opposed:
                values.setdefault(code, {})[player] = _FROM_OPPOSITION[code](parts)
    return {code: values.get(code, {}) for code in codes}


def _won_at_the_board(card: Sequence[Outcome]) -> list[Outcome]:
    return [outcome for outcome in card if outcome.played and outcome.half_points == WIN]


def _progressive_score(card: Sequence[Outcome], rounds: Sequence[int]) -> float:
    """A result is part of the running score after its own round and each later one; with no round, after the last."""
    times_counted = (1 if each.round is None else len(rounds) - bisect_left(rounds, each.round) for each in card)
    return sum(outcome.points * times for outcome, times in zip(card, times_counted, strict=True)) / POINT


def _average_rating(card: Sequence[Outcome]) -> int | None:
    """The average follows Article 10."""
    ratings = [each.opponents_first_rating for each in card if each.played and each.opponents_first_rating is not None]
    return divide_half_up(sum(ratings), len(ratings)) if ratings else None
