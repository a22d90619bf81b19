"""How a month's games move a figure (8.3)."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from app.rating.expectation import CURVES, HALF_POINT, POINT, counted_difference
from app.rating.in_force import Figure, Source
from app.rating.period import Period
from app.rating.records import Game, RatingRow
from app.rating.tables import divide_half_away
from app.rating.working import GameLine, LeftOut, RatingChange, Working


def row_after_change(
    period: Period, player: int, figure: int, games: Sequence[Game], gained: Mapping[int, int], working: Working | None
) -> RatingRow:
    """`gained` holds the first figures of this period that already count for their opponents."""
    rules, before = period.rules, period.rows.get(player, period.blank_row)
    curve = CURVES[rules.curve]
    surplus = counted = 0
    for game in games:
        opponent, half_points = game.opponent_and_half_points(player)
        on_basis = period.on_basis[game.basis]
        own, theirs = on_basis[player], on_basis[opponent]
        if own is None:  # 8.2.4: still unrated on the basis, they use their present rating.
            own = figure
        if theirs is None:
            theirs = gained.get(opponent)
        # 8.3.1: a game counts against a rated opponent, with the difference held within the limit.
        difference = None if theirs is None else counted_difference(rules, period.list_name, own, theirs)
        if difference is not None:  # 8.3.2
            surplus += half_points * HALF_POINT - curve(difference)
            counted += 1
        if working:
            working.lines.append(_line(period, player, game, own, theirs, difference))
    if not counted:
        return period.row_without_counted_games(player, before)

    games_before = before.total_games if before.rating is not None else _games_behind_a_figure(period, before)
    choice = period.k_factors.choose(figure, games_before, before.peak, player in period.juniors.now, counted)  # 8.3.3
    k = period.k_factors.cut(choice.k, counted)
    change = divide_half_away(k.numerator * surplus, k.denominator * POINT)  # 8.3.4: rounded once.
    moved = figure + change
    if moved < rules.lowest_rating:
        # A kept figure that began under the lowest is not lifted to it by losing.
        moved = max(moved, min(figure, rules.lowest_rating)) if rules.keep_figures else rules.lowest_rating
    if working:
        working.change = RatingChange(choice, k, games_before, counted, Fraction(surplus, POINT), change, moved)
    return period.row_with_figure(player, before, moved, counted, games_before + counted)


def _games_behind_a_figure(period: Period, unrated: RatingRow) -> int:
    """FIDE's borrowed rating and a newcomer's have none. A figure borrowed from any list keeps the pool's games."""
    return unrated.total_games if unrated.unpublished is not None or period.rules.borrow_any_list else 0


def _line(period: Period, player: int, game: Game, own: int, theirs: int | None, difference: int | None) -> GameLine:
    opponent, half_points = game.opponent_and_half_points(player)
    on_basis = period.on_basis[game.basis]
    own_figure = Figure(own, Source.PRESENT) if on_basis[player] is None else on_basis.figure(player)
    their_figure = on_basis.figure(opponent) if on_basis[opponent] == theirs else Figure(theirs, Source.GAINED)
    if difference is None:
        no_number = LeftOut.NO_FIGURE if period.rules.keep_figures else LeftOut.OPPONENT_UNRATED
        left_out = no_number if theirs is None else LeftOut.MISMATCH
        return GameLine(game.id, own_figure, their_figure, half_points, left_out)
    expected = Fraction(CURVES[period.rules.curve](difference), POINT)
    return GameLine(game.id, own_figure, their_figure, half_points, None, difference, expected)
