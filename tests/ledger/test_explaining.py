"""A member with a pencil must find every figure. They are worked by hand from tables 8.1.1 and 8.1.2."""

import re

import pytest

from tests.club import Club


def squeezed(text):
    return re.sub(" +", " ", text)


def test_a_change_is_shown_game_by_game_down_to_the_rounding(march):
    working = squeezed(march.run("explain", "ada"))
    assert "2026-03-05 Bruno 1600 1800 -200 0.24 1" in working
    assert "K is 20" in working
    assert "20 × 0.76 = +15.2, rounded to +15" in working
    assert "1600 + 15 = 1615" in working


def test_each_game_that_did_not_count_has_its_reason(march):
    march.add_games(["2026-04-01", "Ada", "Clara", "1F-0F"], ["2026-04-02", "Ada", "Newt", "1-0"])
    march.run("game", "add", "Ada", "Bruno", "1-0", "--date", "2026-04-03", "--unrated")
    march.run("game", "add", "Ada", "Bruno", "0-1", "--date", "2026-04-04")
    march.run("game", "void", 5)
    march.run("period", "close", "2026-04")
    lines = {line.split()[1]: line for line in march.run("explain", "ada").splitlines() if " 2026-04-" in line}
    assert "forfeit" in lines["2026-04-01"]
    assert "opponent was unrated" in lines["2026-04-02"]
    assert "unrated" in lines["2026-04-03"]
    assert "void" in lines["2026-04-04"]


def test_the_400_limit_and_the_700_cut_are_named(club):
    club.add_players(Bruno=2100)
    club.run("player", "add", "Ada", "--classical", 1600, "--born", 2012)
    club.add_games(*[[f"2026-03-{day:02}", "Ada", "Bruno", "0-1"] for day in range(1, 21)])
    club.run("period", "close", "2026-03")
    working = squeezed(club.run("explain", "ada"))
    assert "400" in working
    assert "junior" in working
    assert "700" in working
    # 700 // 20 = 35, and each game expects 0.08.
    assert "35 × -1.60 = -56" in working
    assert "1600 - 56 = 1544" in working


@pytest.fixture
def newcomer(march):
    march.add_games(["2026-04-01", "Newt", "Clara", "1-0"], ["2026-04-08", "Newt", "Bruno", "0-1"])
    march.run("period", "close", "2026-04")
    return march


def test_an_unrated_player_sees_the_pool_and_what_is_missing(newcomer):
    working = squeezed(newcomer.run("explain", "newt"))
    assert "Clara 1700 1" in working
    assert "Bruno 1785 0" in working
    assert "Still missing: 3 games" in working


def test_a_first_rating_shows_the_games_of_earlier_months_too(newcomer):
    newcomer.add_games(*[[f"2026-05-0{day}", "Newt", "Ada", "1-0"] for day in (1, 2, 3)])
    newcomer.run("period", "close", "2026-05")
    working = squeezed(newcomer.run("explain", "newt"))
    assert "2026-04-01 Clara 1700 1" in working
    # 1700 + 1785 + 3 × 1615 = 8330. (8330 + 3600) / 7 = 1704.29, and 5 / 7 = 0.71 gives 158.
    assert "(8330 + 2 × 1800) / 7" in working
    assert "First rating: 1862" in working
    assert newcomer.numbers()["Newt"] == 1862


def test_an_open_month_is_explained_as_not_yet_published(march):
    march.add_games(["2026-04-02", "Ada", "Clara", "1-0"])
    working = march.run("explain", "ada", "--period", "2026-04")
    assert "Unpublished" in working
    assert "1615 + 12 = 1627" in working


def test_a_month_outside_the_ledger_is_refused(march):
    assert "--period 2026-03 to" in march.refused("explain", "ada", "--period", "2025-01")


def test_games_too_old_for_the_pool_are_not_counted_among_those_in_hand(club):
    club.add_games(*[[day, "Newt", "Ada", "1-0"] for day in ("2024-01-05", "2024-01-12", "2024-02-05")])
    club.run("period", "close", "2026-01", "--yes")
    assert "Still missing: 2 games" in club.run("explain", "newt")
    club.run("period", "close", "2026-02")
    # March 2026 is 26 periods after January 2024, and 25 after February.
    working = club.run("explain", "newt")
    assert "Too old to count in March 2026: 2 games" in working
    assert "Still missing: 4 games" in working
    assert "Newt: unrated, now 2 of 5" in club.run("game", "add", "newt", "ada", "1-0", "--date", "2026-03-05")


def test_the_exceptions_for_the_strongest_are_named_with_their_figures(club):
    club.run("player", "add", "Ada", "--classical", 2650, "--rapid", 2601)
    club.run("player", "add", "Bruno", "--classical", 2150, "--rapid", 2001)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"], ["2026-03-05", "Ada", "Bruno", "1-0", "rapid"])
    working = squeezed(club.run("explain", "ada"))
    assert "2650 2150 +500 0.96 1" in working
    assert "lifted for a player rated 2650 or more" in working
    assert "600 or more is too wide with a player above 2600, and the opponent had 2001" in working
    assert "lifted" not in club.run("explain", "bruno")


def test_an_exact_half_says_which_way_it_goes(club):
    club.add_players(Ada=2435, Bruno=2400)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1/2-1/2"])
    # A gap of 35 expects 0.55.
    assert "10 × -0.05 = -0.5, rounded to -1, as a half goes away from zero" in club.run("explain", "ada")


def test_a_rating_set_since_the_last_list_is_mentioned(march):
    march.run("player", "rate", "Ada", 1750, "--reason", "national rating")
    assert "From April 2026, a rating of 1750" in march.run("explain", "ada")
    assert "From April" not in march.run("explain", "ada", "--period", "2026-04")


def test_a_late_game_says_where_the_players_own_figure_comes_from(tmp_path):
    club = Club(tmp_path, "fide")
    club.add_players(Ada=1600, Bruno=1800)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0", "rapid"])
    club.run("period", "close", "2026-03")
    club.add_games(["2026-03-06", "Ada", "Bruno", "1-0", "rapid"], options=["--append"])
    working = squeezed(club.run("explain", "ada", "--list", "rapid", "--period", "2026-04"))
    # 1600 + 40 × 0.76 = 1630, but the late game is still 1600 against 1800.
    assert "Rating at the start: 1630" in working
    assert "1600 *1800 -200 0.24 1" in working
    assert "their classical rating stands in: game 2" in working


def test_effective_games_come_with_their_formula(tmp_path):
    club = Club(tmp_path, "uscf-style")
    club.add_players(Ada=1500, Bruno=1500)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"])
    working = club.run("explain", "ada")
    # 50 / sqrt(0.662 + 0.00000739 × 1069²) = 50 / 3.01778.
    assert "800 / (16.5685 + 1)" in working
    assert "Of the 30 games behind it, no more are effective than 50 / √" in working
