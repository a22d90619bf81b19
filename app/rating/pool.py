"""How a player with no figure collects games towards a first one (7.1.4, 8.2)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from app.domain.months import Month
from app.rating.expectation import counted_difference
from app.rating.first_rating import first_rating
from app.rating.in_force import NO_FIGURE, Figure, Source
from app.rating.period import Period
from app.rating.records import Game, PoolMonth, RatingRow
from app.rating.rules import Rules
from app.rating.tables import divide_half_up
from app.rating.working import GameLine, LeftOut, Working


class PoolGame(NamedTuple):
    game: Game
    opponent_rating: int
    half_points: int


def unexpired(pool: Sequence[PoolMonth], month: Month, rules: Rules) -> list[PoolMonth]:
    return [part for part in pool if month - part.period < rules.pool_months]


def from_first_point(candidates: Sequence[PoolGame]) -> list[PoolGame]:
    """By 8.2.1, these games join an empty pool. Events without a point, before the first with one, do not."""
    events: defaultdict[int | None, list[PoolGame]] = defaultdict(list)
    for candidate in candidates:
        events[candidate.game.event].append(candidate)

    def scored(event: list[PoolGame]) -> bool:
        return any(each.half_points for each in event)

    joining: list[PoolGame] = []
    for event in sorted(events.values(), key=lambda event: (min(each.game.date for each in event), scored(event))):
        if joining or scored(event):
            joining += event
    return joining


class Pools:
    """The pools are those of one period."""

    def __init__(self, period: Period) -> None:
        self._period, self._rules = period, period.rules
        self._event_means: dict[tuple[int | None, Month], Figure | None] = {}

    def row_after(self, player: int, games: Sequence[Game], working: Working | None) -> RatingRow:
        period, rules = self._period, self._rules
        before = period.rows.get(player, period.blank_row)
        candidates = self._candidates(player, games, working)
        if not candidates:
            return period.row_without_counted_games(player, before)

        kept = unexpired(before.pool, period.month, rules)  # 7.1.4
        joining = from_first_point(candidates) if rules.disregard_opening_zero and not kept else candidates  # 8.2.1
        opponents_sum = sum(each.opponent_rating for each in joining)
        added = PoolMonth(period.month, len(joining), opponents_sum, sum(each.half_points for each in joining))
        pool = [*kept, added] if joining else kept
        so_far = first_rating(rules, pool, period.estimates.get(player)) if pool else None  # 8.2.2, 8.2.3
        size, has_scored = (so_far.games, so_far.half_points > 0) if so_far else (0, False)
        first = so_far if size >= rules.first_games and (has_scored or not rules.first_needs_score) else None
        if working:
            disregarded = {each.game.id for each in candidates} - {each.game.id for each in joining}
            working.lines = [
                line._replace(left_out=LeftOut.OPENING_ZERO) if line.game in disregarded else line
                for line in working.lines
            ]
            working.expired = [part for part in before.pool if part not in kept]
            working.pool, working.first = pool, first
            working.running = so_far if rules.estimate_opponents and not first else None

        if first and not rules.drops(first.rating):
            return period.row_with_figure(player, before, first.rating, len(joining), size)
        return RatingRow(
            period.month,
            games=len(joining),
            total_games=size,
            missed=first.rating if first else before.missed,
            entered_with=before.entered_with,
            was_rated=before.was_rated,
            last_active=period.month,
            pool=tuple(pool),
        )

    def _candidates(self, player: int, games: Sequence[Game], working: Working | None) -> list[PoolGame]:
        candidates = []
        for game in games:
            opponent, half_points = game.opponent_and_half_points(player)
            on_basis = self._period.on_basis[game.basis]
            own, theirs = on_basis[player], on_basis[opponent]
            stand_in = self._stand_in(opponent, game) if theirs is None else None
            counts_as = stand_in.rating if stand_in else theirs
            left_out = None
            if counts_as is None:
                left_out = LeftOut.OPPONENT_UNRATED
            elif self._is_mismatch(own, theirs):
                left_out = LeftOut.MISMATCH
            else:
                candidates.append(PoolGame(game, counts_as, half_points))
            if working:
                their_figure = stand_in or on_basis.figure(opponent)
                working.lines.append(GameLine(game.id, working.own, their_figure, half_points, left_out))
        return candidates

    def _is_mismatch(self, own: int | None, theirs: int | None) -> bool:
        """Somebody who has fallen under the floor since the basis had a rating then."""
        if own is None or theirs is None:
            return False
        return counted_difference(self._rules, self._period.list_name, own, theirs) is None

    def _stand_in(self, opponent: int, game: Game) -> Figure:
        """An opponent with no figure counts as the first of these that exists."""
        period, rules = self._period, self._rules
        on_basis = period.on_basis[game.basis]
        if rules.assumed_rating is None and not rules.estimate_opponents:
            return NO_FIGURE
        if (own := on_basis.own_figure(period.list_name, opponent)).source is Source.MISSED:
            return own
        if rules.estimate_opponents:
            row, estimate = on_basis.rows.get(opponent), period.estimates.get(opponent)
            if row and row.pool:
                return Figure(first_rating(rules, row.pool, estimate).rating, Source.RUNNING)
            if estimate is not None:
                return Figure(estimate, Source.ESTIMATE)
            if mean := self._event_mean(game):
                return mean
        return NO_FIGURE if rules.assumed_rating is None else Figure(rules.assumed_rating, Source.ASSUMED)

    def _event_mean(self, game: Game) -> Figure | None:
        key = game.event, game.basis
        if key not in self._event_means:
            on_basis = self._period.on_basis[game.basis]
            figures = [figure for each in self._players_by_event[game.event] if (figure := on_basis[each]) is not None]
            parts = sum(figures), len(figures)
            self._event_means[key] = (
                Figure(divide_half_up(*parts), Source.EVENT_MEAN, mean_of=parts) if figures else None
            )
        return self._event_means[key]

    @cached_property
    def _players_by_event(self) -> Mapping[int | None, set[int]]:
        players: defaultdict[int | None, set[int]] = defaultdict(set)
        for game in self._period.games:
            players[game.event].update((game.white, game.black))
        return players
