"""A ladder: a winner from below takes the loser's place."""

from collections.abc import Iterable, Sequence

from app.domain.results import HALF_POINTS
from app.standings.records import Meeting


def ladder_places(meetings: Iterable[Meeting], entrants: Sequence[int]) -> list[int]:
    """The places run from the top.

    `meetings` are by date and entry, and `entrants` in the order in which they joined.
    """
    places = list(entrants)
    for meeting in meetings:
        if meeting.black is None or meeting.result is None:
            continue
        for_white, for_black = HALF_POINTS[meeting.result]
        winner, loser = (meeting.white, meeting.black) if for_white > for_black else (meeting.black, meeting.white)
        if for_white != for_black and places.index(winner) > places.index(loser):
            places.remove(winner)
            places.insert(places.index(loser), winner)
    return places
