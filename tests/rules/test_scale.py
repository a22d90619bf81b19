"""The default rules, and where a new club's scale comes from."""

import pytest

from tests.club import Club
from tests.web.visitor import Visitor


@pytest.fixture
def new(tmp_path):
    """Ada and Bruno have drawn five games, and nobody has a rating."""
    club = Club(tmp_path, rules=None)
    club.run("init")
    club.add_games(*([f"2026-03-0{day}", "Ada", "Bruno", "1/2-1/2"] for day in range(1, 6)))
    return club


def store_official(club, date, **ratings):
    table = club.table("ecf.csv", ("name", "rating"), ratings.items())
    return club.codes("import", "players", table, "--official", "ECF", "--date", date)


def test_a_weak_month_never_lifts_a_player(new):
    others = ["Clara", "Dmitri", "Esme", "Farid", "Greta"]
    new.add_players(Zoe=1390, **dict.fromkeys(others, 1450))
    new.add_games(*(["2026-03-09", "Zoe", *game] for game in zip(others, ["1-0"] * 2 + ["0-1"] * 3, strict=True)))
    assert "no-scale" not in new.codes("period", "close", "2026-03")
    assert (new.ratings()["Zoe"]["rating"], new.ratings()["Zoe"]["figure"]) == (None, 1388)  # 20 × (2 − 5 × 0.42)


def test_a_first_close_leads_to_the_strengths_and_back(new):
    assert "no-scale" in new.codes("period", "close", "2026-03", "--dry-run")
    page = Visitor(new).get("/close?period=2026-03")
    assert page.response.request.path == "/strengths"
    page.press("Save, and preview", estimate_1="2050", rating_2="2050").press("Publish the lists")
    assert new.numbers() == {"Ada": 2050, "Bruno": 2050}
    assert new.json("status")["last_closed"] == "2026-03"


def test_a_club_may_close_without_a_scale(new):
    desk = Visitor(new)
    [onward] = [link for link in desk.get("/close?period=2026-03").links if "unscaled" in link]
    desk.get(onward).press("Publish the lists")
    assert new.numbers() == {"Ada": 1500, "Bruno": 1500}


def test_members_without_a_figure_start_from_the_official_rating_of_the_time(new):
    new.run("player", "rate", "Bruno", 1800, "--reason", "his old club's")
    assert "official-starts-offered" in store_official(new, "2026-02-01", Ada=1800, Bruno=1400)
    store_official(new, "2026-05-01", Ada=1900)
    new.run("player", "start", "ecf", "--yes")
    new.run("period", "close", "2026-03")
    assert new.numbers() == {"Ada": 1800, "Bruno": 1800}
    assert new.refusal_code("player", "start", "ECF", "--yes") == "no-official-starts"


def test_an_official_rating_is_not_put_under_years_of_games(new):
    new.add_games(["2024-03-05", "Clara", "Ada", "1-0"])
    store_official(new, "2026-03-01", Ada=1900)
    assert "1900 from March 2026" in new.run("player", "start", "ECF", "--yes")


def test_the_desk_offers_official_ratings(new):
    store_official(new, "2026-05-01", Ada=1900, Bruno=1900)
    preview = Visitor(new).get("/close?period=2026-03").press("Start them from ECF")
    preview.press("Confirm").press("Publish the lists")
    assert new.numbers() == {"Ada": 1900, "Bruno": 1900}


def test_a_terminal_asks_before_a_first_close_with_no_scale_and_enter_is_no(new, monkeypatch):
    answers = iter(["", "y"])
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
    monkeypatch.setattr("click.termui._readline_prompt", lambda *_, **__: next(answers))
    assert "close-without-scale" in new.codes("period", "close", "2026-03")
    assert new.json("status")["last_closed"] is None
    new.run("period", "close", "2026-03")
    assert new.numbers() == {"Ada": 1500, "Bruno": 1500}


@pytest.fixture
def with_an_archive(new):
    new.add_games(["2025-01-09", "Clara", "Ada", "1-0"], ["2025-08-07", "Clara", "Ada", "1-0"])
    return new


def test_undated_ratings_under_years_of_games_stop_a_first_close(with_an_archive):
    club = with_an_archive
    club.add_players(Ada=1900)
    assert {"needs-a-yes", "ratings-of-that-time"} <= set(club.codes("period", "close", "2025-01"))
    assert club.json("status")["last_closed"] is None
    assert "Are the starting ratings from before" in Visitor(club).get("/close").text
    club.run("period", "close", "2025-01", "--yes")
    club.run("period", "close", "2026-03")


def test_dated_ratings_need_no_question(with_an_archive):
    club = with_an_archive
    club.run("player", "rate", "Ada", 1900, "--from", "2026-03", "--reason", "today's rating")
    club.run("period", "close", "2026-03")
