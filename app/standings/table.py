"""The standings: players by points, then by each tie-break in turn."""

from collections.abc import Collection, Mapping, Sequence
from itertools import groupby

from app.domain.points import USUAL_POINTS, Points
from app.rating.performance import fide_performance
from app.standings.cards import DRAW, LOSS, WIN, Cards, Outcome, opponents_ratings, rounds_held, score, score_cards
from app.standings.encounter import split_by_encounter
from app.standings.records import Meeting, StandingsRow, TiebreakValue
from app.standings.settings import TiebreakRules
from app.standings.tiebreaks import tiebreak_values


def standings(
    meetings: Collection[Meeting],
    entrants: Sequence[int],
    rules: TiebreakRules,
    tiebreaks: Sequence[str],
    edition: int,
    points: Points = USUAL_POINTS,
    rounds: Sequence[int] = (),
) -> list[StandingsRow]:
    """The entrants come best first. Those still level share a rank and keep their order.

    Somebody who was paired but is no entrant counts as an opponent, and is not listed.
    """
    cards = score_cards(meetings, entrants, points)
    return ranked(cards, rounds or rounds_held(meetings), entrants, rules, tiebreaks, edition, points)


def ranked(
    cards: Cards,
    rounds: Sequence[int],
    entrants: Sequence[int],
    rules: TiebreakRules,
    tiebreaks: Sequence[str],
    edition: int,
    points: Points = USUAL_POINTS,
) -> list[StandingsRow]:
    """`ranked` is like `standings`.

    Without rounds, it holds only one card at a time, so a long season's need not be in memory.
    """
    rows = {player: _unranked_row(player, cards[player]) for player in entrants}
    own_codes = [code for code in tiebreaks if code != "DE"]
    values = tiebreak_values(own_codes, cards, rounds, rules, edition, points)
    ties = _split_by_value(entrants, {player: row.points for player, row in rows.items()})
    for code in tiebreaks:
        if code == "DE":
            splits = [split_by_encounter(tie, cards, rules, points) for tie in ties]
            values[code] = {
                player: place if len(split) > 1 else None for split in splits for place, player in _places(split)
            }
        else:
            splits = [_split_by_value(tie, values[code]) for tie in ties]
        ties = [tie for split in splits for tie in split]
    return [
        rows[player]._replace(rank=rank, tiebreaks={code: values[code][player] for code in tiebreaks})
        for rank, player in _places(ties)
    ]


def in_this_order(
    ties: Sequence[Sequence[int]], meetings: Collection[Meeting], points: Points = USUAL_POINTS
) -> list[StandingsRow]:
    """`in_this_order` is for a system that has its own order. `ties` are the groups that share a rank, best first."""
    cards = score_cards(meetings, [player for tie in ties for player in tie], points)
    return [_unranked_row(player, cards[player])._replace(rank=rank) for rank, player in _places(ties)]


def _split_by_value(players: Sequence[int], values: Mapping[int, TiebreakValue]) -> list[list[int]]:
    def value(player: int) -> float:
        return values[player] or 0

    return [list(level) for _, level in groupby(sorted(players, key=value, reverse=True), value)]


def _places(ties: Sequence[Sequence[int]]) -> list[tuple[int, int]]:
    """Each player comes with their place, numbered 1, 2, 2, 4."""
    numbered: list[tuple[int, int]] = []
    for tie in ties:
        place = len(numbered) + 1
        numbered += [(place, player) for player in tie]
    return numbered


def _unranked_row(player: int, card: Sequence[Outcome]) -> StandingsRow:
    results = [outcome.half_points for outcome in card if outcome.played]
    opponents, half_points = opponents_ratings(card)
    return StandingsRow(
        rank=0,
        player=player,
        points=score(card),
        games=len(results),
        wins=results.count(WIN),
        draws=results.count(DRAW),
        losses=results.count(LOSS),
        performance=fide_performance(opponents, half_points),
        performance_games=len(opponents),
        tiebreaks={},
    )
