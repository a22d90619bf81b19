"""Which rating a player has during a month."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Month
from app.rating.records import Lists, RatingRow, Start
from app.rating.rules import Rules

GAMES_BEHIND_A_STARTING_RATING = 30


def lists_in_force(month: Month, rules: Rules, carried: Lists, starts: Sequence[Start]) -> Lists:
    """The lists of the month before, with the starting ratings that apply from this one."""
    if not starts:
        return carried
    lists = {list_name: dict(standings) for list_name, standings in carried.items()}
    for start in starts:
        standings = lists[start.list_name]
        standings[start.player] = after_start(standings.get(start.player), start, month, rules)
    return lists


def after_start(before: RatingRow | None, start: Start, month: Month, rules: Rules) -> RatingRow:
    before = (before or RatingRow(month, entered_with=start.rating, last_active=month))._replace(month=month, games=0)
    if rules.is_under_floor(start.rating):
        pooled = before.total_games if before.rating is None else 0
        return before._replace(
            rating=None, change=None, total_games=pooled, k=None, provisional=False, peak=None, missed=start.rating
        )
    games = start.games
    if games is None:
        games = max(GAMES_BEHIND_A_STARTING_RATING, 0 if before.rating is None else before.total_games)
    peak = max(start.rating, before.peak or 0)
    return before._replace(
        rating=start.rating, change=0, total_games=games, peak=peak, missed=None, was_rated=True, pool=()
    )


class Figure(NamedTuple):
    """The number that stands for a player in somebody's arithmetic, and where it comes from."""

    rating: int | None
    source: Literal["list", "starting", "classical", "newcomer", "missed", "assumed", "present", "unrated"]


_UNRATED = Figure(None, "unrated")


class RatingsOnBasis(dict[int, int | None]):
    """Everybody's rating on one list for the games of one basis, or None for the unrated."""

    def __init__(self, rules: Rules, list_name: ListName, then: Lists, now: Lists) -> None:
        self._rules, self._list_name, self._then, self._now = rules, list_name, then, now

    def __missing__(self, player: int) -> int | None:
        listed = self._then[self._list_name].get(player)
        rating = self[player] = (listed and listed.rating) or self.figure(player).rating
        return rating

    def figure(self, player: int) -> Figure:
        own = self._on_list(self._list_name, player)
        if own.source in ("list", "starting"):
            return own
        if self._rules.borrow_classical and self._list_name != CLASSICAL:
            standing = self._then[self._list_name].get(player)
            classical = self._on_list(CLASSICAL, player)
            if classical.source in ("list", "starting") and not (standing and standing.was_rated):
                return Figure(classical.rating, "classical")
        if self._rules.newcomer_rating is not None:
            return own if own.source == "missed" else Figure(self._rules.newcomer_rating, "newcomer")
        return _UNRATED

    def stand_in(self, player: int) -> Figure:
        """What an unrated opponent is worth towards a first rating."""
        if self._rules.assumed_rating is None:
            return _UNRATED
        own = self._on_list(self._list_name, player)
        return own if own.source == "missed" else Figure(self._rules.assumed_rating, "assumed")

    def _on_list(self, list_name: ListName, player: int) -> Figure:
        if standing := self._then[list_name].get(player):
            if standing.rating is not None:
                return Figure(standing.rating, "list")
            return _UNRATED if standing.missed is None else Figure(standing.missed, "missed")
        standing = self._now[list_name].get(player)
        if standing is None or standing.entered_with is None:
            return _UNRATED
        under_floor = self._rules.is_under_floor(standing.entered_with)
        return Figure(standing.entered_with, "missed" if under_floor else "starting")
