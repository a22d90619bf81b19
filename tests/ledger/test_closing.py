"""Closing months. Expected scores are from table 8.1.2, and first ratings from table 8.1.1."""

from datetime import date

import pytest

from tests.club import Club

THIS_MONTH = date.today().strftime("%Y-%m")


def test_the_published_list_has_every_field(march):
    published = march.json("ratings")
    assert (published["list"], published["period"], published["revision"]) == ("classical", "2026-03", 1)
    fields = ("rank", "name", "rating", "change", "games", "total_games", "k", "status", "below_floor", "active")
    assert [tuple(row[field] for field in fields) for row in published["players"]] == [
        (1, "Bruno", 1785, -15, 1, 31, 20, "established", False, True),
        (2, "Clara", 1700, 0, 0, 30, 20, "established", False, True),
        (3, "Ada", 1615, 15, 1, 31, 20, "established", False, True),
    ]


def test_a_close_reports_what_an_organiser_would_announce(club):
    club.add_players(Ada=1600, Percy=1405)
    club.run("player", "add", "Bruno", "--classical", 1600, "--games", 29)
    club.add_games(
        *[[f"2026-03-0{day}", "Newt", "Ada", "1/2-1/2"] for day in range(1, 6)], ["2026-03-09", "Bruno", "Percy", "1-0"]
    )
    told = club.run("period", "close", "2026-03")
    assert "6 games" in told
    # (5 × 1600 + 2 × 1800) / 7 = 1657.1, with half of the points.
    assert "First ratings: Newt 1657" in told
    # A gap of 195 expects 0.75: 40 × 0.25 for Bruno, and 20 × -0.25 for Percy, who lands on the floor itself.
    assert "Now established: Bruno" in told
    assert "Biggest gains: Bruno +10 (1610)" in told
    assert "Biggest losses: Percy -5 (1400)" in told
    club.add_games(["2026-04-09", "Ada", "Percy", "1-0"])
    # A gap of 200 expects 0.24: 20 × -0.24 = -4.8.
    assert "Fell under 1400: Percy 1395" in club.run("period", "close", "2026-04")


@pytest.mark.parametrize(
    ("rules", "result", "why"),
    [("club", "1-0", "takes 5 counted games"), ("fide", "1-0", "nobody is rated yet"), ("club", "1F-0F", "Forfeits")],
)
def test_a_close_that_rates_nobody_says_why(tmp_path, rules, result, why):
    club = Club(tmp_path, rules)
    club.add_games(["2026-03-05", "Ada", "Bruno", result])
    told = club.run("period", "close", "2026-03")
    assert "Nobody was rated" in told
    assert why in told


def test_with_nothing_to_close_it_says_so_and_succeeds(march):
    before = march.db.read_bytes()
    assert "Nothing to close" in march.run("period", "close", "2026-03")
    assert march.db.read_bytes() == before


def test_a_dry_run_shows_the_close_and_changes_nothing(march):
    march.add_games(["2026-04-02", "Ada", "Clara", "1-0"])
    before = march.db.read_bytes()
    # A gap of 85 expects 0.38: 20 × 0.62 = 12.4.
    assert "Ada +12 (1627)" in march.run("period", "close", "2026-04", "--dry-run")
    assert march.db.read_bytes() == before


def test_the_current_month_needs_early_and_a_yes(march):
    assert "--early" in march.refused("period", "close", THIS_MONTH)
    assert "--yes" in march.refused("period", "close", THIS_MONTH, "--early")
    assert march.refusal_code("period", "close", "2999-01", "--early", "--yes") == "month-not-begun"
    march.run("period", "close", THIS_MONTH, "--early", "--yes")
    assert march.json("ratings")["period"] == THIS_MONTH


def test_a_year_of_empty_months_suggests_a_mistyped_date(club):
    club.add_games(["2024-03-05", "Ada", "Bruno", "1-0"], ["2026-03-05", "Ada", "Clara", "1-0"])
    assert "game list --period 2024-03" in club.run("period", "close", "2026-03", "--dry-run")


def test_a_late_game_is_rated_in_the_open_month_from_its_own_months_ratings(march):
    march.run("game", "add", "Ada", "Clara", "1-0", "--date", "2026-03-20")
    march.run("period", "close", "2026-04")
    # 1600 against 1700 expects 0.36: 20 × 0.64 = 12.8, added to April's 1615.
    assert march.numbers() == {"Bruno": 1785, "Clara": 1687, "Ada": 1628}
    assert march.json("ratings", "--period", "2026-03")["revision"] == 1


def test_a_game_older_than_three_closed_months_needs_restate(march):
    march.run("period", "close", "2026-06")
    assert "--restate" in march.refused("game", "add", "Ada", "Clara", "1-0", "--date", "2026-03-31")
    march.run("game", "add", "Ada", "Clara", "1-0", "--date", "2026-04-01")
    assert march.json("game", "list", "--player", "Clara")[0]["period"] == "2026-07"


def test_a_short_event_is_rated_when_it_ends_from_the_ratings_at_its_start(club):
    club.add_players(Ada=1600, Bruno=1800, Clara=1700)
    club.run("event", "add", "Easter", "--start", "2026-03-30", "--end", "2026-04-02")
    club.add_games(
        ["2026-03-05", "Ada", "Bruno", "1-0"],
        ["2026-03-30", "Ada", "Clara", "1-0", "", "Easter"],
        ["2026-04-02", "Clara", "Ada", "0-1", "", "Easter"],
    )
    club.run("period", "close", "2026-04")
    assert club.numbers("--period", "2026-03") == {"Bruno": 1785, "Clara": 1700, "Ada": 1615}
    # Twice 1600 against 1700: 20 × 2 × 0.64 = 25.6.
    assert club.numbers() == {"Bruno": 1785, "Clara": 1674, "Ada": 1641}


def test_a_player_added_later_is_not_on_an_earlier_list(march):
    march.run("player", "add", "Dora", "--classical", 2000)
    march.run("period", "close", "2026-04")
    assert "Dora" not in march.ratings("--period", "2026-03")
    assert march.ratings()["Dora"]["rank"] == 1


def test_a_year_without_games_makes_a_player_inactive_and_unranked(club):
    club.add_players(Ada=1600, Bruno=1800, Clara=1700)
    club.add_games(["2025-01-05", "Ada", "Bruno", "1-0"], ["2025-02-05", "Ada", "Clara", "1/2-1/2"])
    club.run("period", "close", "2026-01")
    assert club.ratings("--period", "2025-12")["Bruno"]["rank"] == 1
    assert [(name, row["rank"]) for name, row in club.ratings().items()] == [("Clara", 1), ("Ada", 2), ("Bruno", None)]
    assert list(club.ratings("--active")) == ["Clara", "Ada"]


def test_the_members_list_is_numbered_afresh(march):
    march.run("player", "edit", "Bruno", "--guest")
    assert {name: row["rank"] for name, row in march.ratings("--members").items()} == {"Clara": 1, "Ada": 2}


def test_before_the_first_close_the_list_is_marked_as_unpublished(club):
    club.add_players(Ada=1600, Bruno=1800)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"])
    assert "Unpublished" in club.run("ratings")
    assert club.json("ratings")["revision"] is None


def test_status_says_what_is_waiting_and_what_to_do(march):
    march.add_games(["2026-04-02", "Ada", "Clara", "1-0"])
    told = march.run("status")
    assert "2026-04" in told
    assert "clubledger period close" in told


@pytest.mark.parametrize("month", ["2025-12", "2099-12"])
def test_a_live_list_outside_the_open_months_is_refused(march, month):
    assert "The open months are 2026-04 to" in march.refused("ratings", "--live", "--period", month)


def test_a_fall_from_a_borrowed_rating_is_announced(tmp_path):
    club = Club(tmp_path, "fide")
    club.add_players(Ada=1405, Bruno=1405)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0", "rapid"])
    told = club.run("period", "close", "2026-03")
    # 40 × 0.5 either way.
    assert "First ratings: Ada 1425" in told
    assert "Fell under 1400: Bruno 1385" in told


def test_a_first_rating_that_misses_the_floor_is_announced(club):
    club.add_players(Ada=1400)
    club.add_games(*[["2026-03-05", "Newt", "Ada", result] for result in ["1/2-1/2"] + ["0-1"] * 4])
    told = club.run("period", "close", "2026-03")
    # (7000 + 3600) / 7 = 1514.29, and 1.5 / 7 = 0.21 takes off 230.
    assert "Still unrated, with a first figure under 1400: Newt 1284" in told
    assert "Every first rating came out under the floor" in told
    club.add_games(["2026-04-05", "Olga", "Ada", "1-0"])
    assert "the most that any of these players has is 1" in club.run("period", "close", "2026-04")


def test_under_fide_a_close_says_that_games_between_the_unrated_are_no_help(tmp_path):
    club = Club(tmp_path, "fide")
    club.add_players(Ada=1600)
    club.add_games(["2026-03-05", "Newt", "Olga", "1-0"])
    assert "only games against rated players count" in club.run("period", "close", "2026-03")


def test_closing_a_year_past_the_last_game_says_why_nobody_is_ranked(club):
    club.add_games(["2025-03-05", "Ada", "Bruno", "1-0"])
    assert "inactive" not in club.run("period", "close", "2026-02", "--dry-run")
    assert "ratings --period 2025-03" in club.run("period", "close", "2026-03", "--yes")


def test_a_close_of_several_months_gives_a_first_rating_with_the_one_now_listed(club):
    club.add_players(Ada=1600)
    club.add_games(*[["2026-03-05", "Newt", "Ada", "1/2-1/2"]] * 5, ["2026-04-05", "Newt", "Ada", "1-0"])
    # (8000 + 3600) / 7 = 1657. Then a gap of 57 expects 0.58: 40 × 0.42 = 16.8.
    assert "First ratings: Newt 1657 (now 1674)" in club.run("period", "close", "2026-04")


def test_the_close_and_the_bulletin_name_all_who_share_the_last_place(club):
    winners, losers = ["Abe", "Bea", "Cy", "Di"], ["Wim", "Xavier", "Yolanda", "Zeno"]
    club.add_players(**dict.fromkeys(winners + losers, 1500))
    club.add_games(*(["2026-03-05", winner, loser, "1-0"] for winner, loser in zip(winners, losers, strict=True)))
    told, bulletin = club.run("period", "close", "2026-03"), club.run("bulletin")
    assert "Biggest gains: Abe +10 (1510), Bea +10 (1510), Cy +10 (1510), Di +10 (1510)" in told
    assert "Biggest gains\n" + "".join(f"- {name}: +10 (now 1510)\n" for name in winners) in bulletin
