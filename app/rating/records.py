"""What the engine reads and gives. These are tuples, because there can be millions."""

from collections.abc import Callable, Mapping, Sequence, Set
from functools import partial
from typing import Any, NamedTuple, TypeAlias, cast

from app.domain.lists import LISTS, ListName
from app.domain.months import Day, Month

Game: TypeAlias = tuple[int, int, int, Month, int | None, Day, int]
"""White, Black, White's half points, basis, event, date, id: a game that was played and is to be rated."""

Games: TypeAlias = Mapping[ListName, Sequence[Game]]
"""One period's, by list."""


class Start(NamedTuple):
    """A rating that was brought along or set by hand."""

    list_name: ListName
    player: int
    from_month: Month | None
    """None: from the ledger's beginning."""
    rating: int
    games: int | None
    """None: 30, or a rated player's count if that is more."""


PoolMonth: TypeAlias = tuple[Month, int, int, int]
"""Period, games, the sum of the opponents' ratings, half points."""


class RatingRow(NamedTuple):
    """A player on one list, as of the last period that changed anything about them."""

    month: Month
    rating: int | None = None
    change: int | None = None
    games: int = 0
    total_games: int = 0
    k: int | None = None
    provisional: bool = False
    peak: int | None = None
    missed: int | None = None
    """The last figure that missed the floor, while the player is unrated."""
    entered_with: int | None = None
    """The starting rating that first put them on the list. Games from before then use it."""
    was_rated: bool = False
    last_active: Month = 0
    pool: tuple[PoolMonth, ...] = ()


standing_from = cast(Callable[[tuple[Any, ...]], RatingRow], partial(tuple.__new__, RatingRow))
"""From all of its fields, at a third of the named constructor's cost."""

Lists: TypeAlias = Mapping[ListName, Mapping[int, RatingRow]]
NOBODY: Lists = {list_name: {} for list_name in LISTS}


class Juniors(NamedTuple):
    """Who is young enough for the junior K in a period, and in the month after, when its list is in force."""

    now: Set[int] = frozenset()
    next_month: Set[int] = frozenset()
