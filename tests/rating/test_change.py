"""A rated player's change (8.3), the floor (7.2.1), and what a list shows."""

from fractions import Fraction

import pytest

from app.rating.listing import ranks
from app.rating.working import LeftOut
from tests.rating.club import Club, listed


def test_a_win_moves_both_players_by_the_table():
    club = Club().bring("Ann", 1600).bring("Ben", 1800).play("Ann", "Ben", 1)
    # 20 × (1 − 0.24) = 15.2
    assert club.row("Ann") == listed(1615, 15, 1, 31, 20, "established", False, True)
    assert club.row("Ben") == listed(1785, -15, 1, 31, 20, "established", False, True)


def test_the_change_is_rounded_once():
    # Each draw is worth 20 × 0.02 = 0.4, which alone would round to nothing.
    club = Club().bring("Ann", 1600).meet("Ann", 1615, 0.5, 0.5, 0.5, 0.5)
    assert club.rating("Ann") == 1602


def test_an_exact_half_rounds_away_from_zero():
    # 10 × (0.5 − 0.45) = 0.5, which floats make 0.4999….
    club = Club().bring("Ann", 2450).bring("Ben", 2485).play("Ann", "Ben", 0.5)
    assert (club.rating("Ann"), club.rating("Ben")) == (2451, 2484)


def test_nothing_moves_within_a_month_and_the_next_month_uses_the_new_list():
    club = Club().bring("Ann", 1600).bring("Ben", 1600).play("Ann", "Ben", 1, 1, 1).play("Ann", "Ben", 1, month=2)
    assert club.rating("Ann") == 1630
    assert club.rating("Ann", 2) == 1638  # 60 ahead expects 0.58; 20 × 0.42 = 8.4


def test_the_lists_are_separate():
    club = Club().bring("Ann", 1600).bring("Ann", 1700, on="blitz").meet("Ann", 1700, 1, on="blitz")
    assert (club.rating("Ann"), club.rating("Ann", on="blitz"), club.row("Ann", on="rapid")) == (1600, 1710, None)


def test_a_game_against_an_unrated_player_does_not_count():
    club = Club().bring("Ann", 1600).play("Ann", "New", 0)
    assert club.row("Ann") == listed(1600, 0, 0, 30, 20, "established", False, True)
    assert club.working("Ann").lines[0].left_out is LeftOut.OPPONENT_UNRATED


def test_a_difference_is_held_within_400_in_every_game():
    club = Club().bring("Ann", 1500).bring("Ben", 2100).play("Ann", "Ben", 1, 1)
    assert (club.rating("Ann"), club.rating("Ben")) == (1537, 2063)  # 20 × 2 × 0.92 = 36.8


@pytest.mark.parametrize(
    ("on", "own", "change"), [("classical", 2649, -9), ("classical", 2650, -10), ("rapid", 2650, -9)]
)
def test_from_2650_a_classical_player_has_no_limit_but_the_opponent_has(on, own, change):
    club = Club(on=on).bring("Ann", own).bring("Ben", 2100).play("Ann", "Ben", 0)
    assert club.row("Ann").change == change  # 10 × −0.92, or 10 × −0.97 at 550 ahead
    assert club.row("Ben").change == 18


@pytest.mark.parametrize(
    ("on", "higher", "lower", "games"),
    [("rapid", 2601, 2001, 0), ("blitz", 2601, 2001, 0), ("blitz", 2601, 2002, 1), ("blitz", 2600, 1900, 1),
     ("classical", 2601, 2001, 1)],
)  # fmt: skip
def test_a_fast_game_600_apart_and_above_2600_counts_for_nobody(on, higher, lower, games):
    club = Club(on=on).bring("Ann", higher).bring("Ben", lower).play("Ann", "Ben", 0)
    assert (club.row("Ann").games, club.row("Ben").games) == (games, games)
    assert club.row("Ben").change == 18 * games


@pytest.mark.parametrize(
    ("rating", "games", "born", "k"),
    [
        (1800, 29, None, 40),
        (1800, 30, None, 20),
        (1800, 200, 2008, 40),
        (1800, 200, 2007, 20),
        (2299, 200, 2010, 40),
        (2300, 200, 2010, 20),
        (2300, 10, 2010, 40),
        (2399, 200, None, 20),
        (2400, 200, None, 10),
        (2400, 10, 2010, 10),
    ],
)
def test_k_is_the_first_line_that_applies(rating, games, born, k):
    club = Club().bring("Ann", rating, games, born=born).meet("Ann", rating, 1)
    assert club.row("Ann").change == k // 2


def test_k_stays_10_after_falling_from_2400():
    club = Club().bring("Ann", 2395).meet("Ann", 2395, 1).meet("Ann", 2405, 0, 0, month=2)
    club.meet("Ann", 2395, 1, month=3)
    assert [club.rating("Ann", month) for month in (1, 2, 3)] == [2405, 2395, 2400]
    assert club.row("Ann", 2).k == 10


def test_a_junior_who_has_had_2300_does_not_get_40_back():
    club = Club().bring("Ann", 2300, born=2012).meet("Ann", 2300, 0)
    assert (club.rating("Ann"), club.row("Ann").k) == (2290, 20)


def test_k_is_fixed_for_the_month_in_which_the_30th_game_falls():
    club = Club().bring("Ann", 1800, 28).meet("Ann", 1800, 1, 1, 1, 1)
    assert club.row("Ann") == listed(1880, 80, 4, 32, 20, "established", False, True)


def test_decembers_list_shows_the_k_of_january():
    club = Club().bring("Ann", 1800, born=2008).meet("Ann", 1800, 1, month=12).bring("Idle", 1800, born=2008)
    assert (club.row("Ann", 12).change, club.row("Ann", 12).k) == (20, 20)
    assert [club.row("Idle", month).k for month in (11, 12)] == [40, 20]


@pytest.mark.parametrize(("games", "change"), [(17, 340), (18, 342), (35, 350), (36, 342)])
def test_k_times_games_is_cut_to_700(games, change):
    # K is 40, 38, 20 and 19.
    club = Club().bring("Ann", 1600, 0, born=2015).meet("Ann", 1600, *[1] * games)
    assert (club.row("Ann").change, club.row("Ann").k) == (change, 40)


def test_games_that_do_not_count_do_not_cut_k():
    club = Club().bring("Ann", 1600, 0).meet("Ann", 1600, *[1] * 17).play("Ann", "New", 1)
    assert club.row("Ann").change == 340


def test_the_working_is_the_arithmetic():
    working = Club().bring("Ann", 1500, 10).meet("Ann", 2000, 0.5).meet("Ann", 1400, 1).working("Ann")
    assert [(line.difference, line.expected * 100) for line in working.lines] == [(-400, 8), (100, 64)]
    assert working.change == ((40, "games", 30), 40, 10, 2, Fraction(78, 100), 31, 1531)


def test_1400_is_rated_and_1399_is_not():
    club = Club().bring("Ann", 1410).meet("Ann", 1410, 0).bring("Ben", 1409).meet("Ben", 1409, 0)
    assert club.rating("Ann") == 1400
    assert club.row("Ben") == listed(None, None, 1, 0, None, "unrated", True, True)


def test_after_a_fall_a_player_starts_again_as_a_newcomer():
    club = Club().bring("Ann", 2400).bring("Ann", 1405, month=2).meet("Ann", 1405, 0, 0, month=2)
    club.meet("Ann", 1600, 1, 1, 0.5, 0, 0, month=3)
    assert club.rating("Ann", 2) is None
    # (5 × 1600 + 3600) / 7 = 1657.1. The peak of 2400 is gone, so K is 40.
    assert club.row("Ann", 3) == listed(1657, None, 5, 5, 40, "provisional", False, True)


def test_a_starting_rating_under_the_floor_leaves_the_player_unrated():
    assert Club().bring("Ann", 1399).row("Ann") == listed(None, None, 0, 0, None, "unrated", True, True)


@pytest.mark.parametrize(("games_so_far", "games_after"), [(12, 31), (50, 51)])
def test_a_later_rating_applies_from_its_month_with_at_least_30_games(games_so_far, games_after):
    club = Club().bring("Ann", 1600, games_so_far).bring("Ann", 1900, month=3).meet("Ann", 1900, 1, month=3)
    assert club.rating("Ann", 2) == 1600
    assert club.row("Ann", 3) == listed(1910, 10, 1, games_after, 20, "established", False, True)


def test_a_player_is_not_on_a_list_from_before_they_came():
    club = Club().bring("Ann", 1600, month=2)
    assert (club.row("Ann", 1), club.rating("Ann", 2)) == (None, 1600)


def test_a_player_is_active_for_twelve_periods():
    club = Club().bring("Ann", 1600).bring("Ben", 1600).play("Ben", "New", 1, month=3)
    assert [club.row("Ann", month).active for month in (12, 13)] == [True, False]
    assert [club.row("Ben", month).active for month in (14, 15)] == [True, False]


def test_an_idle_month_shows_no_change_and_no_games():
    club = Club().bring("Ann", 1600).meet("Ann", 1600, 1)
    assert club.row("Ann", 2) == listed(1610, 0, 0, 31, 20, "established", False, True)
    assert club.months(2)[-1].changed["classical"] == {}


def test_equal_ratings_share_a_rank_among_the_active():
    def row(rating, active=True):
        return listed(rating, 0, 0, 30, 20, "established", False, active)

    rows = {1: row(1900), 2: row(1800), 3: row(1800), 4: row(1700), 5: row(2000, active=False), 6: row(None)}
    assert ranks(rows) == {1: 1, 2: 2, 3: 2, 4: 4}
