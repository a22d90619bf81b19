"""A series: each night gives a player a score, and the best of these add up."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.points import POINT, Hundredths, Points, parse_number
from app.domain.results import ZERO_BYE
from app.standings.records import Meeting


class ScoreBy(StrEnum):
    POINTS = "points"
    PERCENTAGE = "percentage"
    PLACES = "places"


USUAL_PLACE_POINTS = "10,8,6,5,4,3,2,1"


class SeriesRules(NamedTuple):
    best: int | None
    """With None, every score counts."""
    score_by: ScoreBy
    place_points: Sequence[Fraction]


class Showing(NamedTuple):
    """How one player did on one night."""

    rank: int
    points: Fraction
    played_for: Fraction


class SeriesRow(NamedTuple):
    total: Fraction
    scores: Mapping[int, Fraction]
    """The key is the night's position, from 0."""
    dropped: Collection[int]


def parse_place_points(text: str) -> list[Fraction]:
    parts = re.findall(r"[^\s,;]+", text)
    numbers = [number for number in map(parse_number, parts) if number is not None]
    if not numbers or len(numbers) < len(parts) or numbers != sorted(numbers, reverse=True):
        raise Refusal(
            "{text!r} is not the points for the places. Begin with the first, as in 10,8,6 or 3,1.5,1.",
            code="not-place-points",
            text=text,
        )
    return numbers


def showings(ranks: Mapping[int, int], meetings: Iterable[Meeting], points: Points) -> dict[int, Showing]:
    """Only those with a result took part. A forfeit or a bye was played for, and a round that was missed was not."""
    won, results = Counter[int](), Counter[int]()
    for meeting in meetings:
        if meeting.result and meeting.result != ZERO_BYE:
            for player, awarded in zip(meeting.players, points.awarded(meeting.result), strict=False):
                won[player] += awarded
                results[player] += 1
    return {
        player: Showing(rank, _whole_points(won[player]), _whole_points(results[player] * points.win))
        for player, rank in ranks.items()
        if player in results
    }


def series_table(nights: Sequence[Mapping[int, Showing]], rules: SeriesRules) -> dict[int, SeriesRow]:
    """Of equal scores, the later one is dropped."""
    scores = defaultdict[int, dict[int, Fraction]](dict)
    for position, night in enumerate(nights):
        for player, score in _scores(night, rules).items():
            scores[player][position] = score
    rows = {}
    for player, own in scores.items():
        counted = sorted(own, key=own.__getitem__, reverse=True)[: rules.best]
        rows[player] = SeriesRow(sum((own[each] for each in counted), Fraction()), own, sorted(own.keys() - counted))
    return rows


def _scores(night: Mapping[int, Showing], rules: SeriesRules) -> dict[int, Fraction]:
    match rules.score_by:
        case ScoreBy.POINTS:
            return {player: each.points for player, each in night.items()}
        case ScoreBy.PERCENTAGE:
            half = Fraction(1, 2)
            return {player: Fraction(int(100 * each.points / each.played_for + half)) for player, each in night.items()}
        case ScoreBy.PLACES:
            worth, ahead = {}, 0
            for rank, sharing in sorted(Counter(each.rank for each in night.values()).items()):
                worth[rank] = sum(rules.place_points[ahead : ahead + sharing], Fraction()) / sharing
                ahead += sharing
            return {player: worth[each.rank] for player, each in night.items()}


def _whole_points(points: Hundredths) -> Fraction:
    return Fraction(points, POINT)
