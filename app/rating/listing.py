"""What a list shows of each player."""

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
    figure: int | None
    """The figure is the rating or, under rules that keep one moving, an unrated player's number."""
    figure_change: int | None

    def without_figure(self) -> "Shown":
        """`without_figure` is for a club that keeps unrated players' figures off its public lists."""
        return self._replace(figure=self.rating, figure_change=self.change)


def shown(row: RatingRow, month: Month) -> Shown:
    """`month` may be later than the row's own, and the player has then been idle."""
    rated, idle = row.rating is not None, row.month != month
    moved = row.unpublished_change if row.change is None else row.change
    return Shown(
        rating=row.rating,
        change=(0 if rated else None) if idle else row.change,
        games=0 if idle else row.games,
        total_games=row.total_games,
        k=row.k if rated else None,
        status=(PROVISIONAL if row.provisional else ESTABLISHED) if rated else UNRATED,
        below_floor=row.missed is not None,
        active=month - row.last_active < ACTIVE_MONTHS,
        figure=row.figure,
        figure_change=(None if row.figure is None else 0) if idle else moved,
    )


def ranks(rows: Mapping[int, Shown]) -> dict[int, int]:
    """Only active rated players are ranked. Equal ratings share a rank: 1, 2, 2, 4."""
    ratings = {player: row.rating for player, row in rows.items() if row.rating is not None and row.active}
    rank_of_rating: dict[int, int] = {}
    for rank, rating in enumerate(sorted(ratings.values(), reverse=True), 1):
        rank_of_rating.setdefault(rating, rank)
    return {player: rank_of_rating[rating] for player, rating in ratings.items()}
