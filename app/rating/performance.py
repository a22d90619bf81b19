"""The rating that a set of results is worth."""

from collections.abc import Sequence

from app.rating.tables import difference_for_score, divide_half_up


def score_hundredths(half_points: int, games: int) -> int:
    return divide_half_up(50 * half_points, games)


def fide_performance(opponents: Sequence[int], half_points: int) -> int | None:
    """The performance is the opponents' average plus the difference that table 8.1.1 gives for the score."""
    if not opponents:
        return None
    games = len(opponents)
    return divide_half_up(sum(opponents), games) + difference_for_score(score_hundredths(half_points, games))


def rating_of_400(games: int, opponents_sum: int, half_points: int) -> int:
    """Each win counts as the opponent's rating plus 400, each loss as 400 less."""
    wins_less_losses = half_points - games
    return divide_half_up(opponents_sum + 400 * wins_less_losses, games)
