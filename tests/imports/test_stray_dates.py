"""A mistyped year, from the import to the site."""

import pytest

from tests.web.visitor import Visitor

ROWS = [["2026-03-05", "Ann", "Bo", "1-0"], ["2026-03-12", "Bo", "Cy", "0-1"], ["2026-04-02", "Cy", "Ann", "1-0"]]
STRAY = ["2023-03-12", "Bo", "Ann", "1/2-1/2"]


@pytest.fixture
def mistyped(club):
    club.add_players(Ann=1600, Bo=1700, Cy=1800)
    assert "line 5: 2023-03-12" in club.add_games(*ROWS, STRAY)
    return club


def test_dates_that_lie_together_are_not_warned_of(club):
    assert "far from" not in club.add_games(*ROWS, ["2025-12-04", *STRAY[1:]])


def test_a_close_asks_before_years_of_empty_months_even_in_a_script(mistyped):
    assert "Publish 35 empty months" in Visitor(mistyped).get("/close").text
    assert "empty-months" in mistyped.codes("period", "close", "2026-04")
    assert mistyped.json("status")["last_closed"] is None


@pytest.mark.parametrize(("day", "asks"), [("2027-03-03", False), ("2027-04-03", True), ("2036-04-03", True)])
def test_a_wrong_clock_publishes_no_year_of_empty_months(march, monkeypatch, day, asks):
    monkeypatch.setattr("app.ledger.transaction.ledger.today", lambda: day)
    assert ("empty-months" in march.codes("period", "close")) == asks
    assert march.json("status")["last_closed"] == ("2026-03" if asks else "2027-02")


def test_after_the_correction_the_empty_months_keep_only_their_addresses(mistyped):
    mistyped.run("period", "close", "2026-04", "--yes")
    mistyped.add_games(*ROWS, ["2026-03-12", *STRAY[1:]], options=["--replace", "--yes"])
    mistyped.run("site", "out")
    site = mistyped.folder / "out"
    pages = ["lists/index.html", "news/index.html", "players/1.html"]
    assert [page for page in pages if "2024" in (site / page).read_text("utf-8")] == []
    assert list(site.glob("**/2024-01*")) and mistyped.ratings("--period", "2024-01")["Ann"]["rating"] == 1600
    assert "2024" not in Visitor(mistyped).get("/ratings/classical").text
