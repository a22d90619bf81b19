"""What a list shows of each standing."""

from collections.abc import Mapping
from typing import NamedTuple

from app.domain.months import Month
from app.rating.records import RatingRow

ACTIVE_MONTHS = 12
UNRATED, PROVISIONAL, ESTABLISHED = "unrated", "provisional", "established"


class Shown(NamedTuple):
    rating: int | None
    change: int | None
    games: int
    total_games: int
    k: int | None
    status: str
    below_floor: bool
    active: bool


def shown(standing: RatingRow, month: Month) -> Shown:
    """`month` may be later than the standing's own, and the player has then been idle."""
    rated, idle = standing.rating is not None, standing.month != month
    return Shown(
        rating=standing.rating,
        change=(0 if rated else None) if idle else standing.change,
        games=0 if idle else standing.games,
        total_games=standing.total_games,
        k=standing.k,
        status=(PROVISIONAL if standing.provisional else ESTABLISHED) if rated else UNRATED,
        below_floor=standing.missed is not None,
        active=month - standing.last_active < ACTIVE_MONTHS,
    )


def ranks(rows: Mapping[int, Shown]) -> dict[int, int]:
    """Of the active rated players. Equal ratings share a rank: 1, 2, 2, 4."""
    ratings = {player: row.rating for player, row in rows.items() if row.rating is not None and row.active}
    rank_of_rating: dict[int, int] = {}
    for rank, rating in enumerate(sorted(ratings.values(), reverse=True), 1):
        rank_of_rating.setdefault(rating, rank)
    return {player: rank_of_rating[rating] for player, rating in ratings.items()}
