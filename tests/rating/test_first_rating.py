"""A first rating (7.1.4, 8.2)."""

import pytest

from app.rating.in_force import Figure, Source
from app.rating.listing import Shown
from app.rating.working import LeftOut
from tests.rating.club import Club


def test_five_games_give_a_first_rating():
    club = Club()
    for opponent, score in [(1902, 0.5), (1877, 0.5), (1884, 1), (2012, 0), (1832, 1)]:
        club.meet("New", opponent, score)
    # Ra = 13107 / 7 = 1872.4; p = 4 / 7 = 0.57; dp = 50.
    assert club.row("New") == Shown(1922, None, 5, 5, 40, "provisional", False, True, 1922, None)


def test_the_pool_gathers_over_months():
    club = Club().meet("New", 1600, 1, 0, 0.5, 0.5).meet("New", 1600, 0.5, month=3)
    assert club.row("New", 1) == Shown(None, None, 4, 4, None, "unrated", False, True, None, None)
    assert club.row("New", 2) == Shown(None, None, 0, 4, None, "unrated", False, True, None, None)
    assert club.row("New", 3) == Shown(1657, None, 1, 5, 40, "provisional", False, True, 1657, None)


def test_the_score_and_the_rating_round_halves_up():
    # p = 5 / 8 = 0.625 → 0.63, dp = 95; Ra = (6 × 1602 + 3600) / 8 = 1651.5.
    assert Club().meet("New", 1602, 1, 1, 1, 1, 0, 0).rating("New") == 1747


def test_a_first_rating_is_at_most_2200():
    club = Club().meet("New", 2300, 1, 1, 1, 1, 1)
    assert (club.working("New").first.uncapped, club.rating("New")) == (2157 + 309, 2200)


def test_under_1400_the_player_keeps_the_pool():
    club = Club().meet("New", 1450, 0.5, 0, 0, 0, 0).meet("New", 1450, 1, month=2)
    # 1550 + dp(0.21) = 1320; then 1537.5 + dp(0.31) = 1396.5.
    assert club.row("New", 1) == Shown(None, None, 5, 5, None, "unrated", True, True, None, None)
    assert [club.working("New", month).first.rating for month in (1, 2)] == [1320, 1397]
    club.meet("New", 1450, 1, month=3)
    # 13750 / 9 = 1527.8; dp(0.39) = −80.
    assert club.row("New", 3) == Shown(1448, None, 1, 7, 40, "provisional", False, True, 1448, None)


@pytest.mark.parametrize(("month", "pool", "rating"), [(26, 5, 1657), (27, 1, None)])
def test_games_leave_the_pool_after_25_periods(month, pool, rating):
    row = Club().meet("New", 1600, 0.5, 0.5, 0.5, 0.5).meet("New", 1600, 0.5, month=month).row("New", month)
    assert (row.total_games, row.rating) == (pool, rating)


def test_an_opening_zero_is_disregarded_but_a_later_one_is_not():
    club = Club().meet("New", 1600, 0, 0, 0, 0, 0).meet("New", 1600, 0.5, month=2).meet("New", 1600, 0, 0, month=3)
    assert [club.row("New", month).total_games for month in (1, 2, 3)] == [0, 1, 3]
    assert {line.left_out for line in club.working("New").lines} == {LeftOut.OPENING_ZERO}


def test_a_zero_is_disregarded_again_once_the_pool_has_expired():
    club = Club().meet("New", 1600, 1).meet("New", 1600, 0, month=27)
    assert club.row("New", 27).total_games == 0


@pytest.mark.parametrize(("day_of_zero", "pool"), [(9, 2), (10, 2), (11, 5)])
def test_events_are_taken_by_first_date_and_a_zero_goes_first_on_the_same_date(day_of_zero, pool):
    club = Club().meet("New", 1600, 0, event=1, day=10).meet("New", 1600, 1, event=1, day=20)
    club.meet("New", 1600, 0, 0, 0, event=2, day=day_of_zero)
    assert club.row("New").total_games == pool


def test_games_without_an_event_form_one_group():
    assert Club().meet("New", 1600, 0, 0, day=1).meet("New", 1600, 1, day=28).row("New").total_games == 3


def test_under_fide_an_unrated_opponent_does_not_count():
    club = Club("fide").play("Ann", "Ben", 1, 1, 1, 0, 0)
    assert club.row("Ann") == Shown(None, None, 0, 0, None, "unrated", False, True, None, None)


def test_under_club_an_unrated_opponent_counts_as_1500():
    club = Club().play("Ann", "Ben", 1, 1, 1, 0, 0)
    assert (club.rating("Ann"), club.rating("Ben")) == (1586 + 50, 1586 - 50)  # 11100 / 7 = 1585.7


@pytest.mark.parametrize(
    ("club", "figure"),
    [
        (Club().bring("Low", 1100), 1100),
        (Club().bring("Low", 1405).meet("Low", 1405, 0), 1395),
        (Club().meet("Low", 1450, 0.5, 0, 0, 0, 0), 1320),
    ],
    ids=["starting rating", "fall", "first rating"],
)
def test_under_club_an_opponent_below_the_floor_counts_as_the_figure_that_missed_it(club, figure):
    working = club.play("New", "Low", 1, month=2).working("New", 2)
    assert working.lines[0].opponent == Figure(figure, Source.MISSED)
    assert working.pool[0][1:] == (1, figure, 2)


def test_a_newcomer_counts_for_opponents_only_from_the_month_after_their_first_rating():
    club = Club().bring("Ann", 1800).play("New", "Ann", 1, 1, 0.5, 0, 0).play("New", "Ann", 1, month=2)
    assert (club.rating("New"), club.rating("Ann")) == (1800, 1800)
    assert (club.rating("New", 2), club.rating("Ann", 2)) == (1820, 1790)
