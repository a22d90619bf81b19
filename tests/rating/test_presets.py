"""Where fide, open and uscf-style differ from club, and what a change of rules does."""

import json
from fractions import Fraction

import pytest

from app.rating.rules import PRESETS, KTier, Rules
from tests.rating.club import Club, listed


def test_fide_borrows_the_classical_rating_for_both_sides():
    club = Club("fide", on="rapid").bring("Ann", 2450, on="classical").bring("Ben", 2450).play("Ann", "Ben", 1)
    # No games and no peak on this list, so K is 40.
    assert club.row("Ann") == listed(2470, None, 1, 1, 10, "provisional", False, True)
    assert (club.rating("Ben"), club.rating("Ann", on="classical")) == (2445, 2450)


def test_club_does_not_borrow():
    assert Club(on="rapid").bring("Ann", 1800, on="classical").meet("Ann", 1800, 1).rating("Ann") is None


def test_a_borrowed_rating_is_published_only_once_a_game_counts():
    club = Club("fide", on="blitz").bring("Ann", 1800, on="classical").play("New", "Ann", 1)
    assert club.row("Ann").status == "unrated"
    assert club.working("New").pool[0][1:] == (1, 1800, 2)


def test_the_borrowed_rating_is_that_of_the_basis():
    club = Club("fide", on="rapid").bring("Ann", 1600, on="classical").bring("Ben", 1600)
    club.meet("Ann", 1600, 1, 1, 1, 1, 1, on="classical").play("Ben", "Ann", 1, month=2, basis=1)
    assert (club.rating("Ben", 2), club.rating("Ann", 2)) == (1610, 1650 - 20)


def test_a_starting_rating_under_the_floor_does_not_end_the_borrowing():
    club = Club("fide", on="rapid").bring("Ann", 1600, on="classical").bring("Ann", 1300).meet("Ann", 1600, 1)
    assert club.row("Ann") == listed(1620, None, 1, 1, 40, "provisional", False, True)


def test_a_fall_under_the_floor_ends_the_borrowing():
    club = Club("fide", on="rapid").bring("Ann", 1410, on="classical").meet("Ann", 1410, 0)
    club.meet("Ann", 1410, 1, month=2)
    assert club.row("Ann", 2) == listed(None, None, 1, 1, None, "unrated", True, True)


def test_open_rates_everyone_from_the_first_game():
    club = Club("open").play("Ann", "Ben", 1).play("Ann", "Ben", 1, month=2)
    assert club.row("Ann") == listed(1020, None, 1, 1, 40, "provisional", False, True)
    assert club.row("Ben", 2).change == -18  # 40 × 1 / (1 + 10^0.1) = 17.7


def test_open_has_the_logistic_curve_and_no_limit():
    working = Club("open").bring("Ann", 1000).meet("Ann", 1800, 1).working("Ann")
    assert working.lines[0].expected == pytest.approx(Fraction(1, 101), abs=1e-12)
    assert working.change.rating == 1020  # 19.8


def test_open_has_no_gap_and_no_k_by_peak_or_age():
    club = Club("open", on="blitz").bring("Ann", 2700).bring("Ben", 1900, born=2015).play("Ann", "Ben", 0)
    assert (club.rating("Ann"), club.rating("Ben")) == (2680, 1920)


def test_open_cuts_k_and_stops_at_100():
    assert Club("open").play("Ann", "Ben", *[1] * 20).rating("Ann") == 1350
    row = Club("open").bring("Ann", 105).meet("Ann", 105, 0).row("Ann")
    assert (row.rating, row.change, row.below_floor) == (100, -5, False)


@pytest.mark.parametrize(
    ("rating", "games", "wins", "change"),
    [
        (1500, 6, 4, 160),  # K = 800 / (6 + 4)
        (1500, 100, 1, 23),  # N* = 50 / √9.107 = 16.57; K = 45.54
        (2300, 40, 10, 80),  # N* = 45.7; K = 800 / 50
        (2356, 100, 30, 150),  # N* = 50; K = 10
        (1500, 0, 10, 400),  # K × games is 800, and is not cut
    ],
)
def test_uscf_style_k(rating, games, wins, change):
    assert Club("uscf-style").bring("Ann", rating, games).meet("Ann", rating, *[1] * wins).row("Ann").change == change


def test_uscf_style_shows_k_for_one_game_and_is_provisional_under_26():
    club = Club("uscf-style").bring("Ann", 1500, 25).bring("Ben", 1500, 26).bring("Cy", 1500, 6)
    rows = [club.row(name) for name in ("Ann", "Ben", "Cy")]
    assert [(row.k, row.status) for row in rows] == [(46, "provisional"), (46, "established"), (114, "provisional")]


def test_uscf_style_first_rating():
    club = Club("uscf-style").play("Ann", "Ben", 1, 1, 1, 1, 1)
    assert (club.rating("Ann"), club.rating("Ben")) == (1900, 1100)
    assert Club("uscf-style").meet("New", 2300, 1, 1, 1, 1, 0.5).rating("New") == 2620
    assert Club("uscf-style").meet("New", 300, 0, 0, 0, 0, 0).rating("New") == 100
    assert Club("uscf-style").meet("New", 1501, 0.5, 0.5, 0.5).meet("New", 1500, 1, 0, 0.5).rating("New") == 1501


def test_uscf_style_pool_expires():
    assert Club("uscf-style").meet("New", 1500, 1, 1, 1, 1).meet("New", 1500, 1, month=27).rating("New", 27) is None


@pytest.mark.parametrize(("rating", "games", "k"), [(1800, 9, 60), (1800, 10, 40), (2100, 0, 16), (2400, 0, 8)])
def test_several_tiers_of_k(rating, games, k):
    club = Club(k_by_games=(KTier(30, 40), KTier(10, 60)), k_by_peak=(KTier(2100, 16), KTier(2400, 8)))
    assert club.bring("Ann", rating, games).row("Ann").k == k


def test_new_rules_apply_from_their_month():
    club = Club().bring("Ann", 1600).meet("Ann", 1600, 1).meet("Ann", 1610, 1, month=2).bring("Idle", 1600)
    club.adopt(2, "club", standard_k=32, established_games=50)
    assert [club.rating("Ann", month) for month in (1, 2)] == [1610, 1626]
    assert club.row("Idle", 2) == listed(1600, 0, 0, 30, 32, "provisional", False, True)


def test_rated_players_under_a_raised_floor_fall_at_that_close_unless_they_play_their_way_over_it():
    club = Club("open").bring("Idle", 1395).bring("Ann", 1395).adopt(2, "club").meet("Ann", 1400, 1, month=2)
    assert club.row("Idle", 2) == listed(None, None, 0, 0, None, "unrated", True, True)
    assert club.rating("Ann", 2) == 1405


def test_under_open_an_unrated_player_starts_at_1000_with_their_next_game():
    club = Club().bring("Low", 1300).meet("New", 1600, 1, 1).adopt(2, "open")
    club.meet("New", 1400, 0.5, month=3)
    assert club.row("Low", 2) == listed(None, None, 0, 0, None, "unrated", True, True)
    assert club.row("New", 3) == listed(1016, None, 1, 1, 40, "provisional", False, True)  # 40 × (1/2 − 1/11)


def test_under_open_a_player_below_the_floor_resumes_from_their_figure():
    club = Club().bring("Low", 1300).adopt(2, "open").bring("Ann", 1300, month=2).play("Low", "Ann", 1, month=3)
    assert club.row("Low", 3) == listed(1320, None, 1, 1, 40, "provisional", False, True)
    assert club.rating("Ann", 3) == 1290


def test_after_a_lowered_floor_a_player_waits_for_their_next_game():
    club = Club().meet("Low", 1450, 0.5, 0, 0, 0, 0).adopt(2, "club", floor=1000).meet("Low", 1450, 1, month=3)
    assert (club.rating("Low", 2), club.rating("Low", 3)) == (None, 1397)


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_rules_come_back_from_storage(rules):
    assert Rules.from_stored(json.loads(json.dumps(rules.as_stored()))) == rules
