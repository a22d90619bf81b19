"""What each round adds to Buchholz and Sonneborn-Berger, unplayed rounds included (C.07 article 16)."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from app.domain.points import POINT, Hundredths, Points
from app.standings.cards import LOSS, WIN, Cards, Outcome, score
from app.standings.settings import TiebreakRules


class Contribution(NamedTuple):
    opponent_score: Hundredths
    points: Hundredths
    """`points` were taken from that opponent."""
    voluntarily_unplayed: bool = False


def contributions(
    cards: Cards, rounds: Sequence[int], rules: TiebreakRules, edition: int, points: Points
) -> Callable[[int], list[Contribution]]:
    if rules.counts_unplayed_rounds:
        return _in_a_swiss(cards, rounds, edition, points.draw).__getitem__
    scores = {player: score(card) for player, card in cards.items()}
    return lambda player: [
        Contribution(scores[outcome.opponent], outcome.points)
        for outcome in cards[player]
        if outcome.opponent is not None and (outcome.outstanding or counts_as_game(outcome, rules))
    ]


def counts_as_game(outcome: Outcome, rules: TiebreakRules) -> bool:
    return outcome.played or (rules.forfeits_are_games and outcome.opponent is not None and not outcome.outstanding)


def _in_a_swiss(cards: Cards, rounds: Sequence[int], edition: int, draw: Hundredths) -> dict[int, list[Contribution]]:
    whole_cards = {player: _with_absences(card, rounds) for player, card in cards.items()}
    adjusted = {player: _adjusted_score(card, draw) for player, card in whole_cards.items()}

    def contribution(outcome: Outcome, own_score: Hundredths) -> Contribution:
        if (outcome.played or outcome.outstanding) and outcome.opponent is not None:
            return Contribution(adjusted[outcome.opponent], outcome.points)
        # 16.4: the round counts as a game against a dummy who has the player's own score.
        dummy = own_score
        if edition >= 2026:
            dummy = min(dummy, draw * len(rounds) if outcome.opponent is None else adjusted[outcome.opponent])
        return Contribution(dummy, outcome.points, _voluntarily_unplayed(outcome))

    scores = {player: score(card) for player, card in cards.items()}
    return {player: [contribution(each, scores[player]) for each in card] for player, card in whole_cards.items()}


def _with_absences(card: Sequence[Outcome], rounds: Sequence[int]) -> list[Outcome]:
    """An absence is a zero-point bye. A game with no round may be a postponed one, so each makes up for one absence.

    An outstanding game counts once its round has a result, so that pairing the next round changes no tie-break.
    """
    present = {outcome.round for outcome in card}
    missed = [number for number in rounds if number not in present]
    without_round = [outcome for outcome in card if outcome.round is None]
    return [
        *(outcome for outcome in card if outcome.round and (outcome.round in rounds or not outcome.outstanding)),
        *(outcome._replace(round=number) for outcome, number in zip(without_round, missed, strict=False)),
        *without_round[len(missed) :],
        *(Outcome(number, None, LOSS, 0, played=False) for number in missed[len(without_round) :]),
    ]


def _voluntarily_unplayed(outcome: Outcome) -> bool:
    """By 16.1, a half- or zero-point bye, an absence and a forfeit loss are voluntarily unplayed."""
    return not outcome.played and outcome.half_points not in (WIN, None)


def _adjusted_score(card: Sequence[Outcome], draw: Hundredths) -> Hundredths:
    """By 16.3, this is the score as an opponent.

    Requested byes after the last round that the player came for count as draws.
    """
    last_attended = max((outcome.round or 0 for outcome in card if not _voluntarily_unplayed(outcome)), default=0)
    return sum(
        draw if outcome.opponent is None and (outcome.round or 0) > last_attended else outcome.points
        for outcome in card
    )


def buchholz(parts: Sequence[Contribution], *, cut_lowest: bool = False, cut_highest: bool = False) -> float:
    scores = [part.opponent_score for part in parts]
    if cut_lowest and scores:
        # 16.5: a round that the player chose to miss is cut before any other.
        scores.remove(min([part.opponent_score for part in parts if part.voluntarily_unplayed] or scores))
    if cut_highest and scores:
        scores.remove(max(scores))
    return sum(scores) / POINT


def sonneborn_berger(parts: Iterable[Contribution]) -> float:
    return sum(part.opponent_score * part.points for part in parts) / POINT**2
