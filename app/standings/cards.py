"""Each player's score card: an event's meetings as that player saw them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from app.domain.boards import BLACK, WHITE, Colour
from app.domain.points import USUAL_POINTS, Hundredths, Points
from app.domain.results import HALF_POINTS, PLAYED, Result
from app.standings.records import Meeting

WIN, DRAW, LOSS = 2, 1, 0


class Outcome(NamedTuple):
    round: int | None
    opponent: int | None
    """`opponent` is None for a bye or an absence."""
    half_points: int | None
    """`half_points` is WIN, DRAW or LOSS, whatever the event gives for them, and None while the game is outstanding."""
    points: Hundredths
    played: bool
    colour: Colour | None = None
    opponent_rating: int | None = None
    opponents_first_rating: int | None = None
    """`opponents_first_rating` is their first in the event, which may last for many lists."""

    @property
    def outstanding(self) -> bool:
        return self.half_points is None


Cards: TypeAlias = Mapping[int, Sequence[Outcome]]


def score_cards(meetings: Collection[Meeting], entrants: Iterable[int], points: Points = USUAL_POINTS) -> Cards:
    """The entrants' cards come in their order, then those of anybody else who was paired."""
    cards = defaultdict[int, list[Outcome]](list, {player: [] for player in entrants})
    for player, outcome in outcomes(meetings, points):
        cards[player].append(outcome)
    return dict(cards)


def outcomes(meetings: Collection[Meeting], points: Points = USUAL_POINTS) -> Iterator[tuple[int, Outcome]]:
    """Each comes with the player on whose card it stands."""
    awarded = {result: points.awarded(result) for result in Result}
    first = first_ratings(meetings)
    for each in meetings:
        white, black = each.white, each.black
        half_points = HALF_POINTS[each.result] if each.result else (None, None)
        worth = awarded[each.result] if each.result else (0, 0)
        colours = (WHITE, BLACK) if each.colours_known and black is not None else (None, None)
        played = each.result in PLAYED
        opponents_first = None if black is None else first.get(black)
        yield white, Outcome(
            each.round, black, half_points[0], worth[0], played, colours[0], each.black_rating, opponents_first
        )  # fmt: skip
        if black is not None:
            yield black, Outcome(
                each.round, white, half_points[1], worth[1], played, colours[1], each.white_rating, first.get(white)
            )  # fmt: skip


def rounds_held(meetings: Iterable[Meeting]) -> list[int]:
    """`rounds_held` gives the rounds with a result between two players.

    A bye booked ahead does not make everyone else absent.
    """
    return sorted({each.round for each in meetings if each.round and each.black is not None and each.result})


def score(card: Iterable[Outcome]) -> Hundredths:
    return sum(outcome.points for outcome in card)


def first_ratings(meetings: Iterable[Meeting]) -> dict[int, int]:
    """Each player gets the first rating that they have in these meetings, which are in order of play."""
    first: dict[int, int] = {}
    for each in meetings:
        if each.white_rating is not None:
            first.setdefault(each.white, each.white_rating)
        if each.black is not None and each.black_rating is not None:
            first.setdefault(each.black, each.black_rating)
    return first


def opponents_ratings(card: Iterable[Outcome]) -> tuple[list[int], int]:
    """`opponents_ratings` gives the ratings of the rated opponents met at the board, and the half points taken from
    them.
    """
    ratings, half_points = [], 0
    for outcome in card:
        if outcome.played and outcome.opponent_rating is not None:
            ratings.append(outcome.opponent_rating)
            half_points += outcome.half_points or 0
    return ratings, half_points
