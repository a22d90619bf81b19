"""Short events and late games use the ratings of an earlier month."""

from app.rating.in_force import Figure, Source
from tests.rating.club import Club


def test_the_difference_comes_from_the_basis_and_the_change_goes_on_the_present_rating():
    club = Club().bring("Ann", 1600).bring("Ben", 1600).play("Ann", "Ben", 1, 1, 1, 1, 1)
    club.play("Ann", "Ben", 1, month=2, basis=1)
    assert (club.rating("Ann", 2), club.rating("Ben", 2)) == (1660, 1540)


def test_games_of_two_bases_are_summed_and_rounded_together():
    club = Club().bring("Ann", 1600).meet("Ann", 1600, 1)
    club.meet("Ann", 1615, 0.5, month=4, basis=1).meet("Ann", 1625, 0.5, month=4)
    assert club.rating("Ann", 4) == 1611  # 0.4 + 0.4


def test_a_late_game_takes_the_k_of_its_period():
    club = Club().bring("Ann", 1600, 29).meet("Ann", 1600, 0.5).meet("Ann", 1600, 1, month=2, basis=1)
    assert club.row("Ann", 2).change == 10


def test_a_player_unrated_on_the_basis_uses_their_present_rating_and_is_unrated_for_the_opponent():
    club = Club().bring("Ann", 1600).meet("New", 1800, 1, 1, 0.5, 0, 0).play("New", "Ann", 1, month=2, basis=1)
    assert club.rating("New", 2) == 1810  # 40 × (1 − 0.76) = 9.6
    assert club.working("New", 2).lines[0].own == Figure(1800, Source.PRESENT)
    assert (club.rating("Ann", 2), club.row("Ann", 2).games) == (1600, 0)


def test_a_player_who_has_fallen_since_still_counts_for_the_opponent_and_pools_the_game():
    club = Club().bring("Ann", 1405).bring("Low", 1405).meet("Low", 1405, 0).play("Low", "Ann", 1, month=2, basis=1)
    assert club.working("Ann", 2).change.rounded == -10
    assert club.working("Low", 2).pool[0][1:] == (1, 1405, 2)


def test_a_starting_rating_holds_for_a_late_game_from_before_it_was_entered():
    club = Club().bring("Ann", 1600).bring("Ben", 1800, month=3).play("Ann", "Ben", 1, month=3, basis=1)
    assert (club.rating("Ann", 3), club.rating("Ben", 3)) == (1615, 1785)


def test_a_replaced_rating_does_not_reach_back_to_the_basis():
    club = Club().bring("Ann", 1600).bring("Ann", 2000, month=2).meet("Ann", 1600, 1, month=2, basis=1)
    assert club.rating("Ann", 2) == 2010


def test_an_event_may_begin_before_the_ledger_does():
    club = Club().bring("Ann", 1600).bring("Ben", 1800).play("Ann", "Ben", 1, month=1, basis=0)
    assert club.rating("Ann") == 1615
