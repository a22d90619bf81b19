"""One month on one list: what holds throughout it, and the row that a figure gets at its end."""

from collections.abc import Mapping, Sequence

from app.domain.lists import ListName
from app.domain.months import Month
from app.rating.in_force import RatingsOnBasis
from app.rating.k_factor import KFactors
from app.rating.records import Game, Juniors, Lists, RatingRow
from app.rating.rules import Rules


class Period:
    def __init__(
        self,
        month: Month,
        rules: Rules,
        list_name: ListName,
        games: Sequence[Game],
        bases: Mapping[Month, Lists],
        juniors: Juniors,
        estimates: Mapping[int, int],
    ) -> None:
        """`bases` holds the lists in force in this month, and in every other that a game has as its basis."""
        self.month, self.rules, self.list_name, self.games = month, rules, list_name, games
        self.juniors, self.estimates = juniors, estimates
        self.on_basis = {basis: RatingsOnBasis(rules, list_name, then, bases[month]) for basis, then in bases.items()}
        self.present = self.on_basis[month]
        self.rows = self.present.rows
        self.blank_row = RatingRow(month)
        self.k_factors = KFactors(rules)

    def row_with_figure(self, player: int, before: RatingRow, figure: int, games: int, total_games: int) -> RatingRow:
        rules, month = self.rules, self.month
        if rules.drops(figure):  # 7.2.1
            return RatingRow(
                month, games=games, missed=figure, entered_with=before.entered_with, was_rated=True, last_active=month
            )
        old_figure, peak = before.figure, before.peak
        if peak is None or figure > peak:
            peak = figure
        moved = None if old_figure is None else figure - old_figure
        k = self.k_factors.shown(figure, total_games, peak, player in self.juniors.next_month)
        provisional = total_games < rules.established_games
        row = RatingRow(
            month, figure, moved, games, total_games, k, provisional, peak, None, before.entered_with, True, month
        )
        if not rules.keep_figures:
            return row
        if not rules.publishes(figure, total_games):
            missed = figure if rules.is_under_floor(figure) else None
            return row._replace(rating=None, change=None, missed=missed, unpublished=figure, unpublished_change=moved)
        return row._replace(change=None, unpublished_change=moved) if before.rating is None else row

    def row_without_counted_games(self, player: int, before: RatingRow) -> RatingRow:
        """They played, and so stay active. A borrowed or a newcomer's rating becomes theirs only once a game counts."""
        if before.figure is None:
            return before._replace(month=self.month, games=0, last_active=self.month)
        return self.row_with_figure(player, before, before.figure, 0, before.total_games)

    def idle_row(self, player: int, before: RatingRow) -> RatingRow | None:
        """Without a game, a starting rating, a birthday or new rules can still alter a row.

        None means that nothing did.
        """
        is_new = before.month == self.month
        if before.figure is None:
            return before if is_new else None
        row = self.row_with_figure(player, before, before.figure, 0, before.total_games)
        if is_new or _state(row) != _state(before):
            return row._replace(last_active=before.last_active)
        return None


def _state(row: RatingRow) -> tuple[object, ...]:
    return row.rating, row.missed, row.k, row.provisional
