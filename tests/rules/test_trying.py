"""`rules try`."""

import pytest

from app.rating.trial import compare
from tests.club import Club


def candidates(report):
    return {row["rules"]: row for row in report["candidates"]}


@pytest.fixture
def april(march):
    march.add_games(["2026-04-02", "Ada", "Clara", "1/2-1/2"], options=["--append"])
    return march


def test_two_games_by_hand(april):
    before = april.db.read_bytes()
    report = april.json("rules", "try")
    rows = candidates(report)
    assert april.db.read_bytes() == before
    assert list(rows) == [
        "club (yours)",
        "steady",
        "fide",
        "open",
        "uscf-style",
        *(f"K {k} for all" for k in (10, 20, 30, 40)),
    ]
    assert (report["from"], report["to"], report["games"], report["games_compared"]) == ("2026-03", "2026-04", 2, 2)
    assert report["coin_toss"] == (0.5**2 + 0) / 2

    # Ada won at 1600 against 1800, and then drew against 1700: at 1615 with K 20, and at 1630 with K 40.
    assert rows["club (yours)"]["brier"] == pytest.approx((0.76**2 + 0.12**2) / 2)
    assert rows["K 40 for all"]["brier"] == pytest.approx((0.76**2 + 0.10**2) / 2)
    assert rows["open"]["brier"] == pytest.approx((0.7597**2 + 0.1199**2) / 2, abs=1e-4)
    # The changes are 15, 15, 2 and 2, or 30, 30, 4 and 4.
    assert [rows[name]["swing"] for name in ("club (yours)", "K 40 for all")] == [8.5, 17]
    assert rows["K 40 for all"]["movers"] == "Ada +17 to 1634, Bruno -15 to 1770, Clara -2 to 1696"
    assert [rows["club (yours)"][key] for key in ("members_rated", "mean", "drift", "verdict")] == [1, 1700, 0, None]
    assert not report["conclusive"]
    assert "too few games" in april.run("rules", "try")


def test_rules_with_no_figure_for_a_player_get_a_coin_toss(march):
    march.add_games(["2026-04-02", "Clara", "New", "1-0"], options=["--append"])
    report = march.json("rules", "try", "open")
    yours, other = report["candidates"]
    assert (report["games_compared"], yours["predictable"], other["predictable"]) == (2, 1, 2)
    assert (yours["brier"], yours["members_rated"], other["members_rated"]) == (0.4138, 0.75, 1)  # (0.76² + 0.5²) / 2
    assert (yours["without_figure"], other["without_figure"]) == (1, 0)


def test_drift_is_what_unequal_k_adds(club):
    club.run("player", "add", "Ada", "--classical", 1600, "--games", 5)
    club.add_players(Bruno=1600)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"])
    rows = candidates(club.json("rules", "try"))
    assert (rows["club (yours)"]["drift"], rows["K 20 for all"]["drift"]) == ((20 - 10) / 2, 0)


def test_rules_that_rate_nobody_do_not_spoil_the_comparison(tmp_path):
    club = Club(tmp_path, "open")
    club.add_games(["2020-03-05", "Ada", "Bruno", "1-0"])
    report = club.json("rules", "try", "fide")
    assert [(row["brier"], row["members_rated"]) for row in report["candidates"]] == [(0.25, 1), (0.25, 0)]
    assert [row["without_figure"] for row in report["candidates"]] == [0, 2]


def test_a_first_rating_that_ignores_another_list_is_a_jump(club):
    club.add_players(Ada=2062)
    club.add_games(*([f"2026-03-0{day}", "Ada", "New", "1/2-1/2", "blitz"] for day in range(1, 6)))
    yours, steady = club.json("rules", "try", "steady")["candidates"]
    assert yours["largest_jumps"] == "Ada from classical 2062 to 1586 in March 2026 (results: +0)"
    assert steady["jumps"] == 0


def test_a_file_and_rules_that_changed_midway(april, tmp_path):
    (tmp_path / "k40.toml").write_text("standard_k = 40")
    april.run("rules", "set", "open")
    rows = candidates(april.json("rules", "try", "k40.toml"))
    assert list(rows) == ["yours, as they changed", "k40.toml"]
    assert rows["k40.toml"]["brier"] == pytest.approx((0.76**2 + 0.10**2) / 2)


def test_it_names_those_who_would_lose_their_rating(march, tmp_path):
    # Ada's 1600 is under this floor, so Bruno's loss to her does not count.
    (tmp_path / "high.toml").write_text('base = "club"\nfloor = 1650')
    rows = candidates(march.json("rules", "try", "high.toml"))
    assert rows["high.toml"]["movers"] == "Bruno +15 to 1800; Ada would be unrated"


def test_rules_that_predict_alike_are_not_said_to_need_more_games(club, tmp_path):
    club.add_players(Ada=1600, Bruno=1600)
    club.add_games(
        *([f"2026-0{month}-{day:02}", "Ada", "Bruno", "1/2-1/2"] for month in (1, 2, 3, 4) for day in range(1, 26))
    )
    (tmp_path / "later.toml").write_text("established_games = 50")
    assert club.json("rules", "try", "later.toml")["conclusion"].endswith("predict them equally well.")


def test_without_games(march):
    assert "no rated blitz games" in march.refused("rules", "try", "--list", "blitz")


@pytest.mark.parametrize(("games", "verdicts"), [(96, [None] * 3), (400, ["best", "close", "worse"])])
def test_verdicts(games, verdicts):
    # White wins three games in four. Against 0.75, 0.5 is 5 standard errors behind in 400 games, and 0.7 is 1.2.
    comparison = compare([2, 2, 2, 0] * (games // 4), [[chance] * games for chance in (0.75, 0.7, 0.5)])
    assert [score.brier for score in comparison.scores] == pytest.approx([0.1875, 0.19, 0.25])
    assert [score.verdict for score in comparison.scores] == verdicts


def test_no_score_is_called_worse_while_a_poorer_one_is_close():
    steady = [0.749, 0.749, 0.749, 0.751]  # a hair behind in every game
    comparison = compare([2, 2, 2, 0] * 100, [[0.75] * 400, steady * 100, [0.7] * 400])
    assert [score.verdict for score in comparison.scores] == ["best", "close", "close"]
