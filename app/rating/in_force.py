"""Which figure a player has during a month."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from app.domain.lists import CLASSICAL, LISTS, ListName
from app.domain.months import Month
from app.rating.records import Lists, RatingRow, Start
from app.rating.rules import Rules

GAMES_BEHIND_A_STARTING_RATING = 30


def lists_in_force(month: Month, rules: Rules, carried: Lists, starts: Sequence[Start]) -> Lists:
    """`lists_in_force` gives the lists of the month before, under this month's rules and with the starting ratings that
    apply from it.
    """
    lists = {list_name: dict(rows) for list_name, rows in carried.items()}
    for list_name, rows in carried.items():
        for player, row in rows.items():
            if row.missed is not None or row.unpublished is not None:
                lists[list_name][player] = under_rules(row, month, rules)
    for start in starts:
        on_list = lists[start.list_name]
        on_list[start.player] = after_start(on_list.get(start.player), start, month, rules)
    return lists


def under_rules(row: RatingRow, month: Month, rules: Rules) -> RatingRow:
    """`under_rules` gives an unrated player's row.

    It changes only where the rules begin to keep figures, or cease to.
    """
    if rules.keep_figures and row.unpublished is None and row.missed is not None:
        return _given(row._replace(month=month, games=0), row.missed, row.total_games, rules)
    if not rules.keep_figures and row.unpublished is not None:
        return _given(row._replace(month=month, games=0), row.unpublished, row.total_games, rules)
    return row


def after_start(before: RatingRow | None, start: Start, month: Month, rules: Rules) -> RatingRow:
    before = (before or RatingRow(month, entered_with=start.rating, last_active=month))._replace(month=month, games=0)
    games = start.games
    if games is None:
        games = max(GAMES_BEHIND_A_STARTING_RATING, 0 if before.figure is None else before.total_games)
    return _given(before, start.rating, games, rules)


def _given(row: RatingRow, figure: int, games: int, rules: Rules) -> RatingRow:
    """The row gets a figure that no game of this month gave it."""
    pooled = row.total_games if row.figure is None else 0
    missed = figure if rules.is_under_floor(figure) else None
    row = row._replace(rating=None, change=None, missed=missed, unpublished=None, unpublished_change=None)
    if rules.drops(figure):
        return row._replace(total_games=pooled, k=None, provisional=False, peak=None)
    row = row._replace(total_games=games, peak=max(figure, row.peak or 0), was_rated=True, pool=())
    if rules.publishes(figure, games):
        return row._replace(rating=figure, change=0)
    return row._replace(unpublished=figure, unpublished_change=0)


class Source(Enum):
    LIST = auto()
    """`LIST` is their own figure on the list, or the starting rating with which they entered it later."""
    BORROWED = auto()
    NEWCOMER = auto()
    """`NEWCOMER` is the rating at which the rules start everybody."""
    MISSED = auto()
    """`MISSED` is the last figure that missed the floor."""
    PRESENT = auto()
    """`PRESENT` is their figure in the period, as they had none on the game's basis."""
    GAINED = auto()
    """`GAINED` is the first figure that they gain in this same period."""
    RUNNING = auto()
    ESTIMATE = auto()
    EVENT_MEAN = auto()
    ASSUMED = auto()
    NONE = auto()


class Figure(NamedTuple):
    """A figure is the number that stands for a player in somebody's arithmetic, and where it comes from."""

    rating: int | None
    source: Source
    borrowed_from: ListName | None = None
    mean_of: tuple[int, int] | None = None
    """`mean_of` are the sum and the number of the figures behind an event's mean."""


NO_FIGURE = Figure(None, Source.NONE)


class RatingsOnBasis(dict[int, int | None]):
    """`RatingsOnBasis` gives everybody's figure on one list for the games of one basis, or None for those who have
    none.
    """

    def __init__(self, rules: Rules, list_name: ListName, then: Lists, now: Lists) -> None:
        self._rules, self._list_name, self._then, self._now = rules, list_name, then, now
        self.rows = then[list_name]

    def __missing__(self, player: int) -> int | None:
        row = self.rows.get(player)
        rating = self[player] = (row and row.rating) or self.figure(player).rating
        return rating

    def figure(self, player: int) -> Figure:
        own = self.own_figure(self._list_name, player)
        if own.source is Source.LIST:
            return own
        for lender in self._lenders(player):
            if (lent := self.own_figure(lender, player)).source is Source.LIST:
                return Figure(lent.rating, Source.BORROWED, lender)
        if self._rules.newcomer_rating is not None:
            return own if own.source is Source.MISSED else Figure(self._rules.newcomer_rating, Source.NEWCOMER)
        return NO_FIGURE

    def own_figure(self, list_name: ListName, player: int) -> Figure:
        if row := self._then[list_name].get(player):
            if row.figure is not None:
                return Figure(row.figure, Source.LIST)
            return NO_FIGURE if row.missed is None else Figure(row.missed, Source.MISSED)
        row = self._now[list_name].get(player)
        if row is None or row.entered_with is None:
            return NO_FIGURE
        return Figure(row.entered_with, Source.MISSED if self._rules.drops(row.entered_with) else Source.LIST)

    def _lenders(self, player: int) -> Sequence[ListName]:
        if self._rules.borrow_any_list:
            return LISTS
        row = self.rows.get(player)
        return [CLASSICAL] if self._rules.borrow_classical and not (row and row.was_rated) else []
