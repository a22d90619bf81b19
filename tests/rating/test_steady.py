"""The steady rules, worked by hand, and what holds for any history under them."""

from dataclasses import replace

import pytest

from app.rating.in_force import Figure, Source
from tests.rating.club import Club
from tests.rating.test_properties import MONTHS, PLAYERS, random_club


def state(club, player, month=1, on=None):
    row = club.row(player, month, on)
    return row.figure, row.figure_change, row.rating, row.change, row.below_floor, row.total_games


def test_a_figure_moves_through_the_floor_and_back():
    club = Club("steady").bring("Edge", 1405).meet("Edge", 1450, 0).meet("Edge", 1450, 1, month=3)
    assert state(club, "Edge", 1) == (1396, -9, None, None, True, 31)  # 20 × −0.44
    assert state(club, "Edge", 2) == (1396, 0, None, None, True, 31)
    assert state(club, "Edge", 3) == (1408, 12, 1408, None, False, 32)  # 20 × (1 − 0.42)
    assert [club.row("Edge", month).k for month in (1, 3)] == [None, 20]


def test_a_starting_rating_is_a_figure_however_low_and_counts_for_the_opponent():
    club = Club("steady").bring("Low", 900).bring("Ann", 1500).play("Low", "Ann", 1)
    assert state(club, "Low") == (918, 18, None, None, True, 31)  # 20 × (1 − 0.08), the gap held at 400
    assert club.rating("Ann") == 1482


@pytest.mark.parametrize(("brought", "figure"), [(105, 100), (60, 60)])
def test_a_figure_stops_at_100_and_a_loss_never_lifts_it_there(brought, figure):
    assert Club("steady").bring("Low", brought).meet("Low", brought, 0).row("Low").figure == figure


def test_the_imaginary_draws_are_against_the_estimate_or_the_unrounded_average():
    club = Club("steady").meet("Plain", 1600, 1, 1, 1, 0).meet("Plain", 1603, 0).meet("Guessed", 1600, 1, 1, 1, 0, 0)
    club.estimates["Guessed"] = 1250
    assert club.rating("Plain") == 1651  # 1600.6 + dp(4/7 = 0.57)
    assert club.rating("Guessed") == 1550  # (8000 + 2500) / 7 + 50


def test_a_first_figure_waits_for_half_a_point_and_forgets_no_loss():
    club = Club("steady").meet("New", 1900, 0, 0, 0, 0, 0).meet("New", 1900, 0.5, month=2)
    assert state(club, "New", 1) == (None, None, None, None, False, 5)
    assert state(club, "New", 2) == (1649, None, 1649, None, False, 6)  # 1900 + dp(1.5/8 = 0.19)


def test_a_first_figure_counts_for_the_opponent_at_once_even_in_an_event_that_began_earlier():
    club = Club("steady").bring("Ann", 1600).play("New", "Ann", 1, 1, 1, 0, 0, month=2, basis=1)
    assert club.working("Ann", 2).lines[0].opponent == Figure(1650, Source.GAINED)
    assert club.rating("Ann", 2) == 1597  # 20 × (2 − 5 × 0.43)


def test_an_opponent_who_had_no_figure_on_the_basis_has_none_in_a_late_game():
    club = Club("steady").bring("Ann", 1600).meet("New", 1800, 1, 1, 0.5, 0, 0).play("New", "Ann", 1, month=2, basis=1)
    assert (club.rating("New", 2), club.rating("Ann", 2)) == (1810, 1600)  # 40 × (1 − 0.76)


def test_what_a_newcomer_counts_as_for_another():
    club = Club("steady").meet("Running", 1300, 1).bring("Ann", 1700).bring("Bo", 1401, on="rapid")
    club.estimates.update(Running=1000, Guessed=900)
    club.play("Ann", "Bo", 1, 1, month=2, event=1).play("Ann", "Other", 1, month=2, event=1)
    for opponent, event in (("Running", 1), ("Guessed", 1), ("Unknown", 1), ("Unknown", 2)):
        club.play("New", opponent, 1, month=2, event=event)
    assert [line.opponent for line in club.working("New", 2).lines] == [
        Figure(1225, Source.RUNNING),  # (1300 + 2 × 1000) / 3 + dp(2/3 = 0.67)
        Figure(900, Source.ESTIMATE),
        Figure(1551, Source.EVENT_MEAN, mean_of=(3101, 2)),  # Ann once, and Bo's borrowed 1401.
        Figure(1500, Source.ASSUMED),
    ]


def test_any_list_lends_its_figure_and_the_pool_stays_in_the_count():
    club = Club("steady").meet("Ann", 1500, 0, 0).bring("Ann", 2350, on="blitz", month=2)
    club.bring("Ann", 1800, on="rapid", month=2).meet("Ann", 1800, 1, month=2).meet("Ann", 1820, 0.5, 0.5, month=3)
    assert state(club, "Ann", 2) == (1820, None, None, None, False, 3)  # From rapid, with K 40.
    assert state(club, "Ann", 3) == (1820, 0, 1820, None, False, 5)


def test_a_change_of_rules_gives_a_fallen_player_their_figure_and_takes_it_again():
    club = Club().bring("Edge", 1405).meet("Edge", 1450, 0).adopt(2, "steady").adopt(4, "club")
    club.meet("Edge", 1396, 0, month=3)
    assert state(club, "Edge", 1) == (None, None, None, None, True, 0)
    assert state(club, "Edge", 2) == (1396, 0, None, None, True, 0)
    assert state(club, "Edge", 3) == (1376, -20, None, None, True, 1)
    assert state(club, "Edge", 4) == (None, None, None, None, True, 0)


def steady_club(seed, **settings):
    club = random_club("steady", seed)
    club.versions = [(None, replace(club.versions[0][1], **settings))]
    return club


@pytest.mark.parametrize("seed", range(12))
def test_a_figure_never_rises_in_a_month_whose_score_was_below_expectation(seed):
    poor_months = 0
    for rated in steady_club(seed).months(MONTHS, asked=PLAYERS):
        for working in rated.workings.values():
            counted = [line for line in working.lines if line.expected is not None]
            if working.own.rating is not None and sum(line.score - line.expected for line in counted) < 0:
                poor_months += 1
                assert working.after.figure <= working.own.rating
            if working.before and working.before.figure is not None:
                assert working.after.figure is not None
    assert poor_months > 20


@pytest.mark.parametrize("seed", range(12))
def test_the_floor_changes_no_figure(seed):
    def figures(floor):
        return [
            {
                (name, player): (row.figure, row.total_games)
                for name, rows in rated.after.items()
                for player, row in rows.items()
            }
            for rated in steady_club(seed, floor=floor).months(MONTHS)
        ]

    assert figures(None) == figures(1000) == figures(1400) == figures(1900)
