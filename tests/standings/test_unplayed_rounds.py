import pytest

from tests.standings.events import event, values


@pytest.mark.parametrize(
    ("second", "third", "adjusted"),
    [
        ("", "", 1),
        ("B bye-zero", "B bye-half", 1),
        ("B bye-zero", "B E 0F-1F", 0.5),
        ("B E 0F-1F", "", 0.5),
        ("B E 0F-0F", "B F 0F-1F", 0),
        ("", "B E 0-1", 0),
        ("B bye-half", "B E 0-1", 0.5),
        ("", "B E 1F-0F", 1),
        ("", "B bye-pairing", 1),
        ("B bye-full", "", 1.5),
    ],
)
def test_only_requested_byes_at_the_end_count_as_draws_for_an_opponent(second, third, adjusted):
    # A beats B, C and D. The last two end on no points with nothing to adjust, so A's Buchholz is B's adjusted score.
    meetings = event("A B 1-0", f"A C 1-0,{second}", f"A D 1-0, X C 1-0,{third}")
    assert values(meetings, "BH")["A"] == adjusted


# A 3, B 1½, C 1, D 1½. Nobody has a score to adjust.
WITH_A_BYE = event("A bye-pairing, B C 1-0", "A B 1-0, C D 0-1", "A C 1-0, B D =, C E 1-0")


@pytest.mark.parametrize(("edition", "dummy"), [(2024, 3), (2026, 1.5)])
def test_a_bye_is_a_game_against_a_dummy(edition, dummy):
    assert values(WITH_A_BYE, "BH", edition=edition)["A"] == dummy + 1.5 + 1
    assert values(WITH_A_BYE, "SB", edition=edition)["A"] == dummy + 1.5 + 1


def test_a_bye_that_was_not_asked_for_is_not_cut_first():
    assert values(WITH_A_BYE, "BH-C1")["A"] == 3 + 1.5


@pytest.mark.parametrize(("edition", "dummy"), [(2024, 2), (2026, 0.5)])
def test_in_2026_a_forfeits_dummy_is_held_to_the_opponents_adjusted_score(edition, dummy):
    # B never comes back: no points, adjusted to ½. C has 1.
    meetings = event("A B 1F-0F, C D 1-0", "A C 1-0")
    assert values(meetings, "BH", edition=edition)["A"] == dummy + 1


def test_a_voluntary_unplayed_round_is_cut_before_a_lower_opponent():
    # A has 2½ and meets a dummy of 2½, then B with 1 and C with 0.
    meetings = event("A bye-half, B C 1-0", "A B 1-0, C D 0-1", "A C 1-0, B D 0-1")
    assert values(meetings, "BH")["A"] == 3.5
    assert values(meetings, "BH-C1")["A"] == 1
    assert values(meetings, "BH-M1")["A"] == 0
    assert values(meetings, "SB")["A"] == 1.25 + 1


def test_in_a_round_robin_a_forfeit_is_a_game_and_a_free_round_is_nothing():
    meetings = event("A B 1F-0F", "B C 1-0", "C A =")
    assert values(meetings, "SB", system="round-robin") == {"A": 1 + 0.25, "B": 0.5, "C": 0.75}


def test_without_a_system_only_played_games_add_to_buchholz():
    meetings = event(loose="A B 1F-0F, B C 1-0, C A =, C A 1-0")
    assert values(meetings, "BH", system="free") == {"A": 1.5 + 1.5, "B": 1.5, "C": 1 + 1.5 + 1.5}


def test_a_bye_booked_ahead_makes_nobody_else_absent():
    assert values(event("A B 1-0, C D =", "C bye-half"), "BH")["A"] == 0


def test_a_game_with_no_round_makes_up_for_an_absence():
    postponed = event("A B 1-0, C D 1-0", "B D =", loose="A C 1-0")
    assert values(postponed, "BH") == {"A": 1.5, "B": 2.5, "C": 2.5, "D": 1.5}
    assert values(postponed, "PS")["A"] == 1 + 2


def test_every_game_of_a_double_round_counts():
    meetings = event("A B 1-0, B A =", "A B 1-0, B A 1-0")
    assert values(meetings, "BH") == {"A": 4 * 1.5, "B": 4 * 2.5}
    assert values(meetings, "PS") == {"A": 1.5 + 2.5, "B": 0.5 + 1.5}
