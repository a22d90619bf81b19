"""`seeding`, and the intervals behind it.

A rating brought with 30 games has the variance 1 / (1/250² + 30 × 0.15 × q²) = 6056, and a month adds 15².
"""

import pytest

from app.domain.months import parse_month
from app.ledger.ratings.intervals import current_intervals, interval_history
from app.ledger.transaction.ledger import reading
from app.rating.listing import ESTABLISHED, PROVISIONAL
from app.rating.uncertainty import WIDEST, variance_after
from tests.benchmarks.coverage import AWAY, FEW_GAMES, ORDINARY, SEEDS, measure
from tests.club import Club


def seeds(club, *words, keys=("name",)):
    return [tuple(row[key] for key in keys) for row in club.json("seeding", *words)["players"]]


def reach(club, name):
    ((rating, high),) = seeds(club, name, keys=("rating", "high"))
    return high - rating


def test_three_players_by_hand(march):
    # Clara: 1.2816 × √6281 = 102. The others' game takes 2.04% off the error and adds 20² × 0.1825: √6101.
    # Neighbours are 85 apart, and the deviation of their difference is 111: Φ(0.76) = 0.78.
    assert seeds(march, keys=("seed", "name", "low", "high", "chance_over_next", "in_doubt")) == [
        (1, "Bruno", 1685, 1885, 0.78, True),
        (2, "Clara", 1598, 1802, 0.78, True),
        (3, "Ada", 1515, 1715, None, None),
    ]
    assert "78% ?" in march.run("seeding")


def test_named_players_are_compared_with_each_other(march):
    march.run("player", "add", "Zed")
    found = seeds(march, "zed", "ada", "bruno", "Ada", keys=("name", "low", "chance_over_next", "in_doubt"))
    assert found == [("Bruno", 1685, 0.94, False), ("Ada", 1515, None, None), ("Zed", None, None, None)]
    assert "Bruno" in march.refused("seeding", "Brunno")


def test_the_cautious_order_drops_a_rating_with_few_games(march):
    march.run("player", "add", "Dev", "--classical", 1750, "--games", 6)
    assert reach(march, "Dev") == 189  # 1.2816 × √21823
    assert seeds(march, keys=("name", "cautious_seed")) == [("Bruno", 1), ("Dev", 3), ("Clara", 2), ("Ada", 4)]
    assert seeds(march, "--cautious", keys=("name", "rating_seed")) == [
        ("Bruno", 1),
        ("Clara", 3),
        ("Dev", 2),
        ("Ada", 4),
    ]


def test_who_is_seeded_without_names(march):
    march.run("player", "edit", "Ada", "--left")
    march.run("player", "edit", "Clara", "--guest")
    assert seeds(march) == [("Bruno",), ("Clara",)]
    assert seeds(march, "--members") == [("Bruno",)]
    assert "Nobody is active" in march.run("seeding", "--list", "blitz")


def test_absence_widens_an_interval_and_ends_activity(club):
    club.add_players(Ada=1600, Bruno=1800, Clara=1700)
    club.add_games(["2020-01-05", "Ada", "Bruno", "1-0"])
    club.run("period", "close", "2024-12", "--yes")
    assert reach(club, "Clara") == 179  # 1.2816 × √(6056 + 60 × 225)
    assert seeds(club) == []


def test_a_first_rating_is_wide(club):
    club.add_games(*([f"2026-03-0{day}", "Ada", "Bruno", "1/2-1/2"] for day in range(1, 7)))
    club.run("period", "close", "2026-03")
    assert reach(club, "Ada") == 189


def test_one_game_under_open_says_next_to_nothing(tmp_path):
    club = Club(tmp_path, "open")
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"])
    club.run("period", "close", "2026-03")
    assert reach(club, "Ada") == 275  # 220 × (1 − 40 × 0.15 × q × 0.82) = 213.8, with luck of 15.5


def test_hundreds_of_games_narrow_it_to_the_noise_of_k():
    variance = WIDEST
    for _ in range(100):
        variance = variance_after(variance, 20, 4, [0] * 4)
    assert variance == pytest.approx(20**2 / (1 - (1 - 20 * 0.005756 * 0.99) ** 2), rel=0.01)


def test_before_any_close_it_uses_the_live_list(club):
    club.add_players(Ada=1600, Bruno=1610)
    club.run("game", "add", "Ada", "Bruno", "1-0")
    assert not club.json("seeding")["published"]
    assert seeds(club, keys=("name", "rating")) == [("Ada", 1610), ("Bruno", 1600)]


def test_one_players_interval_is_that_of_the_whole_history(march):
    march.add_games(
        ["2026-04-02", "Ada", "Clara", "1-0"], ["2026-05-02", "Bruno", "Clara", "0-1"], options=["--append"]
    )
    march.run("player", "rate", "Clara", 2100, "--from", "2026-05", "--reason", "national rating")
    march.run("period", "close", "2026-05")
    with reading(march.db) as ledger:
        assert interval_history(ledger, "classical", [2]) == {2: interval_history(ledger, "classical")[2]}
        history = interval_history(ledger, "classical")
        singly = {player: current_intervals(ledger, "classical", [player])[player] for player in history}
    assert len(singly) == 3
    assert singly == {player: by_month[parse_month("2026-05")] for player, by_month in history.items()}


@pytest.mark.parametrize("group", [PROVISIONAL, ESTABLISHED, FEW_GAMES, AWAY])
def test_the_interval_covers_the_truth_four_times_in_five(group, coverage):
    assert 0.75 <= coverage[group][0] <= 0.85


@pytest.fixture(scope="module")
def coverage():
    return measure(next(each for each in ORDINARY if each.preset == "club"), SEEDS[:25])
