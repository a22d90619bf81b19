"""What a club sees under the steady rules: lists, workings, estimates and the site."""

import pypdf
import pytest

from tests.club import Club

FIVE = ["Ada", "Bruno", "Clara", "Dmitri", "Esme"]


def five_games(player, results, day="2026-03-05"):
    return [[day, player, opponent, result] for opponent, result in zip(FIVE, results, strict=True)]


@pytest.fixture
def steady(tmp_path):
    """Edge falls from 1405 to 1396 in January, and to 1388 in February."""
    club = Club(tmp_path, "steady")
    club.add_players(Edge=1405, **dict.fromkeys(FIVE, 1450))
    club.add_games(["2026-01-08", "Edge", "Ada", "0-1"], ["2026-02-05", "Edge", "Bruno", "0-1"])
    club.run("period", "close", "2026-02")
    return club


def site_text(club, pattern):
    club.run("site", "out")
    return " ".join(page.read_text() for page in (club.folder / "out").glob(pattern))


def test_the_list_of_players_shows_people_a_figure_and_programs_no_rating(steady):
    assert "(1388)" in steady.run("player", "list")
    edge = next(row for row in steady.json("player", "list") if row["name"] == "Edge")
    assert edge["classical"] is None and not any("figure" in key for key in edge)


def test_those_under_the_floor_stand_apart_with_their_figure(steady):
    row = steady.ratings()["Edge"]
    assert [row[key] for key in ("rank", "rating", "change", "figure", "figure_change")] == [None] * 3 + [1388, -8]
    steady.run("ratings", "-o", "list.pdf")
    printed = pypdf.PdfReader(steady.folder / "list.pdf").pages[0].extract_text().replace("−", "-")
    for text in (
        steady.run("ratings"),
        steady.run("ratings", "--format", "md"),
        printed,
        site_text(steady, "**/classical.html"),
    ):
        rated, unrated = text.split("Unrated players", 1)
        assert "Ada" in rated
        assert all(each in unrated for each in ("Edge", "1388", "-8", "unrated"))
    assert "From 1396 on 1 February 2026 to 1388 on 1 March 2026." in site_text(steady, "players/1.html")
    assert "sound" in steady.run("verify")


def test_a_club_can_hide_the_figures_from_its_public_lists(steady):
    steady.run("club", "public", "--hide-figures")
    steady.run("site", "out")
    holding = [page for page in (steady.folder / "out").rglob("*.*") if "1388" in page.read_text()]
    assert holding
    assert all("class=working" in page.read_text() for page in holding)
    assert "1388" not in steady.run("ratings", "--format", "html")
    assert "1388" in steady.run("ratings")


def test_the_working_of_a_figure(steady):
    working = steady.run("explain", "Edge")
    assert "Unrated at the start, with the figure: 1396, with 31 games behind it." in working
    assert "New figure: 1396 - 8 = 1388." in working
    assert "start again" not in working


def test_a_close_of_several_months_does_not_call_somebody_unrated_who_has_risen_since(steady):
    steady.run("player", "add", "New", "--estimate", "casual")
    march, april = five_games("New", ["1/2-1/2"] * 5), five_games("New", ["1-0"] * 5, "2026-04-02")
    steady.add_games(*march, *april, options=["--append"])
    news = steady.run("period", "close", "2026-04")
    assert "Now rated: New" in news and "still unrated" not in news


def test_an_estimate_enters_the_working_and_changing_it_restates(steady):
    steady.run("player", "add", "New", "--estimate", "casual")
    steady.add_games(*five_games("New", ["1/2-1/2"] * 5), options=["--append"])
    assert "First figures, still unrated: New 1381" in steady.run("period", "close", "2026-03")
    # Ada has 1459 and Bruno 1458: (7267 + 2 × 1200) / 7.
    assert "2 imaginary draws against their estimate of 1200" in steady.run("explain", "New")
    # Clara's working needs games that are not hers: 20 × (0.5 − 0.60).
    assert steady.json("explain", "Clara")["lists"][0]["rating"] == steady.numbers()["Clara"] == 1448
    assert "unrated (1381)" in steady.run("player", "edit", "New", "--estimate", "1900", "--yes")
    assert steady.numbers()["New"] == 1581
    steady.run("player", "erase", "New", "--yes")
    assert "sound" in steady.run("verify")


def test_estimates_come_in_a_members_list_and_go_with_its_undoing(steady):
    steady.run("import", "players", steady.table("m.csv", ("Name", "Estimate"), [("Bea", "Beginner"), ("Ada", 1350)]))
    assert [steady.json("player", "show", name)["estimate"] for name in ("Bea", "Ada")] == [800, 1350]
    steady.run("import", "undo", 3, "--yes")
    assert steady.json("player", "show", "Ada")["estimate"] is None
    steady.run("player", "edit", "Ada", "--estimate", 900)
    again = steady.run("import", "players", steady.table("n.csv", ("Name", "Estimate"), [("Ada", 1350)]))
    assert "These stay: Ada (900)." in again
    assert steady.refusal_code("player", "add", "Cy", "--estimate", "good") == "not-an-estimate"


def test_a_merge_hands_an_estimate_over_and_back(steady):
    steady.run("player", "add", "Nova Lind")
    steady.run("player", "add", "Other Entry", "--estimate", 900)
    steady.add_games(*five_games("Nova Lind", ["1/2-1/2"] * 5), options=["--append"])
    steady.run("period", "close", "2026-03")
    steady.run("player", "merge", "Other Entry", "Nova Lind", "--yes")
    assert steady.ratings()["Nova Lind"]["figure"] == 1295  # (7267 + 1800) / 7
    steady.run("player", "unmerge", "Other Entry", "--yes")
    assert steady.ratings()["Nova Lind"]["figure"] == 1453  # 7267 / 5


def test_calc(club):
    results = ["1600:1"] * 3 + ["1600:0"] * 2
    assert club.json("calc", *results)["rating"] == 1650
    low = club.json("calc", "--estimate", 550, *results)
    assert (low["figure"], low["rating"]) == (1350, None)
    assert "Still missing: half a point." in club.run("calc", *["1600:0"] * 5)


@pytest.fixture
def lifted(club):
    """Under the club rules, Edge falls to 1396 and scores 2 out of 5."""
    club.add_players(Edge=1405, **dict.fromkeys([*FIVE, "Other"], 1450))
    february = five_games("Edge", ["1-0", "1-0", "0-1", "0-1", "0-1"], "2026-02-05")
    club.add_games(["2026-01-08", "Edge", "Other", "0-1"], *february)
    return club


def test_a_close_that_lifts_a_fallen_player_says_so_and_names_the_way_out(lifted):
    said = lifted.run("period", "close", "2026-02")
    assert "Edge 1396 to 1500" in said  # (7250 + 3600) / 7 − 50
    assert "`clubledger rules set steady` adopts them, and with --from beginning" in said
    preview = lifted.run("rules", "set", "steady", "--from", "beginning", "--yes")
    assert "keeps a figure that goes on moving, and does not start again." in preview
    assert lifted.ratings()["Edge"]["figure"] == 1394  # 20 × (2 − 5 × 0.42)


def test_a_change_of_rules_names_those_who_take_or_lose_a_figure(lifted):
    lifted.run("period", "close", "2026-01")
    assert "go on from their last figure: Edge (classical 1396)." in lifted.run("rules", "set", "steady")
    lifted.run("period", "close", "2026-02")
    back = lifted.run("rules", "set", "club")
    # The fall under the club rules cleared his games, so K is 40: 40 × (2 − 5 × 0.42).
    assert "these lose their figure and start as newcomers: Edge (classical 1392)." in back
    assert "A first rating no longer waits for half a point." in back


def test_a_move_that_falls_short_of_the_results_is_no_jump(club):
    club.add_players(Ada=1900)
    club.add_games(*(["2026-03-05", "Ada", f"New {n}", "1-0", "blitz"] for n in "ABCDEFGHIJ"), options=["--append"])
    # Her first blitz rating is (15000 + 3600) / 12 + 401 = 1951, and ten wins against equals are worth 200.
    assert club.json("rules", "try", "steady")["candidates"][0]["jumps"] == 0


def test_a_working_gives_the_origin_of_each_stand_in(steady):
    games = [["2026-03-05", "New", opponent, "1-0", "blitz"] for opponent in ("Clara", "Dmitri", "Other")]
    steady.add_games(*games, options=["--append"])
    working = steady.run("explain", "New")
    assert "counts at that of another: games 3, 4 (classical)." in working
    assert "or outside any: game 5 (2900 / 2)." in working


def test_a_pool_keeps_what_an_opponent_counted_as_under_earlier_rules(club):
    club.add_games(["2026-01-08", "New", "Other", "1-0"], ["2026-02-05", "New", "Other", "1-0"])
    club.run("period", "close", "2026-01")
    club.run("rules", "set", "fide")
    assert "An unrated opponent counts as 1500." in club.run("explain", "New", "--period", "2026-02")


def test_a_trial_names_the_jump(lifted):
    own, other = lifted.json("rules", "try", "steady")["candidates"]
    assert own["largest_jumps"] == "Edge from 1396 to 1500 in February 2026 (results: -4)"  # 40 × (2 − 5 × 0.42)
    assert (own["jumps"], other["jumps"]) == (1, 0)


def test_a_rating_that_is_set_takes_its_interval_along(march):
    march.run("player", "rate", "Ada", 2100, "--reason", "national rating")
    [row] = march.json("player", "show", "Ada")["lists"]
    assert row["rating"] == 2100 == (row["low"] + row["high"]) / 2


def test_the_warning_of_ratings_under_old_games_comes_once(club):
    club.add_players(Ada=1600, Bruno=1800)
    assert "counts twice" in club.add_games(["2020-03-05", "Ada", "Bruno", "1-0"])
    assert "counts twice" not in club.add_games(["2020-04-05", "Ada", "Clara", "1-0"], options=["--append"])
    assert "counts twice" not in club.add_players(Dmitri=1500)


def test_a_performance_says_how_many_games_it_rests_on_and_aro_takes_first_ratings(club):
    club.add_players(Ada=1600, Bruno=1800)
    games = [("2026-01-08", "Bruno", "1-0"), ("2026-03-05", "Bruno", "0-1"), ("2026-03-12", "New", "1-0")]
    club.add_games(*([day, "Ada", opponent, result, "classical", "League"] for day, opponent, result in games))
    words = "standings", "--event", "League", "--tiebreaks", "ARO"
    ada = club.json(*words)["players"][0]
    # Bruno had 1800 in January, and 1785 in March.
    assert (ada["tiebreaks"]["ARO"], ada["performance"], ada["performance_games"]) == (1800, 1793, 2)
    assert "1793 (2)" in club.run(*words)
    assert "Unrated here: New." in club.run(*words)
