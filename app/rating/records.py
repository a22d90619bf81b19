"""What the engine reads and gives. These are tuples, because there can be millions."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple, TypeAlias

from app.domain.lists import LISTS, ListName
from app.domain.months import Day, Month


class Game(NamedTuple):
    """A `Game` is what the arithmetic needs of a game that was played and is to be rated."""

    white: int
    black: int
    white_half_points: int
    basis: Month
    event: int | None
    date: Day
    id: int

    def opponent_and_half_points(self, player: int) -> tuple[int, int]:
        if player == self.white:
            return self.black, self.white_half_points
        return self.white, 2 - self.white_half_points


Games: TypeAlias = Mapping[ListName, Sequence[Game]]
"""`Games` are one period's games, by list."""


class Start(NamedTuple):
    """A start is a rating that was brought along or set by hand."""

    list_name: ListName
    player: int
    from_month: Month | None
    """None means from the ledger's beginning."""
    rating: int
    games: int | None
    """None means 30, or a rated player's count if that is more."""


class PoolMonth(NamedTuple):
    """These are the games that one period added to an unrated player's pool.

    The order of the fields is part of the format.
    """

    period: Month
    games: int
    opponents_sum: int
    half_points: int


class RatingRow(NamedTuple):
    """A row is a player on one list, as of the last period that changed anything about them."""

    month: Month
    rating: int | None = None
    change: int | None = None
    games: int = 0
    total_games: int = 0
    k: int | None = None
    provisional: bool = False
    peak: int | None = None
    missed: int | None = None
    """`missed` is the last figure that missed the floor, while the player is unrated."""
    entered_with: int | None = None
    """`entered_with` is the starting rating that first put them on the list. Games from before then use it."""
    was_rated: bool = False
    last_active: Month = 0
    pool: tuple[PoolMonth, ...] = ()
    unpublished: int | None = None
    """`unpublished` is an unrated player's figure, under rules that keep it moving."""
    unpublished_change: int | None = None
    """`unpublished_change` is how far the figure moved, where it was no rating before the period or is none after
    it.
    """

    @property
    def figure(self) -> int | None:
        return self.unpublished if self.rating is None else self.rating


Lists: TypeAlias = Mapping[ListName, Mapping[int, RatingRow]]
NOBODY: Lists = {list_name: {} for list_name in LISTS}


class Juniors(NamedTuple):
    """`Juniors` says who is young enough for the junior K in a period, and in the month after, when its list is in
    force.
    """

    now: Set[int] = frozenset()
    next_month: Set[int] = frozenset()
