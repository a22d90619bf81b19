"""A card's boards are filled from phones, by typing and from sheets, and its records outlast merges and dumps."""

import pytest

from app.ledger.transaction.ledger import today
from tests.club import Club
from tests.hall.phones import OpenHall
from tests.leagues.league import League
from tests.web.visitor import Visitor


@pytest.fixture
def tonight(league):
    """Ada has White against Vic Away, and Bruno has Black against Wen Away."""
    match = league.add("Harbour", "Nordvik", "--round", 1, "--date", today())
    for number, players in enumerate([("Ada", "Vic Away"), ("Bruno", "Wen Away")], 1):
        league.club.run("match", "board", match, number, *players, "--new", "--rating", 1700)
    return league


def test_games_that_are_typed_or_imported_without_their_league_fill_the_card(tonight):
    tonight.club.run("game", "add", "Ada", "Vic Away", "1/2-1/2")
    tonight.club.add_games([today(), "Wen Away", "Bruno", "0-1"])
    assert (tonight.matches(), len(tonight.club.games())) == ([(1, "Harbour", "Nordvik", 1.5, 0.5)], 2)


def test_a_phone_reports_a_board(tonight):
    hall = OpenHall(tonight.club)
    try:
        [bruno] = hall.arrive("Bruno")
        assert "You have Black against Wen Away" in bruno.get().text
        bruno.get().press("I won")
        hall.desk.get("/hall").press("Accept 0")
    finally:
        hall.control.stop()
    assert tonight.card(1) == [("Ada", None, "Vic Away"), ("Bruno", "1-0", "Wen Away")]


def test_two_who_are_on_one_card_are_not_merged(league):
    league.with_a_card()
    assert league.club.refusal_code("player", "merge", "Vic Away", "Wen Away", "--yes") == "both-on-one-card"


def test_the_desks_remedies_lead_to_the_very_match_and_team(league):
    league.add("Harbour", "Nordvik", "--round", 1)
    desk = Visitor(league.club)
    page = desk.get("/events/1/matches").press("Add the matches", round=1, home_1="Harbour", away_1="Nordvik")
    assert '“<a href="/matches/1">' in page.html
    page = desk.get("/teams/1").press("Save", name="Nordvik")
    assert '“<a href="/teams/1?keep=2' in page.html
    assert '<option value="2" selected' in desk.get("/teams/1?keep=2").html


def test_a_dump_restores_a_league_a_series_and_the_roll(league, tmp_path):
    club = league.club
    league.with_a_card()
    club.run(*league.importing([(1, "", "Ash", "Elm", "2-0")]))
    club.run("team", "edit", "Ash", "--event", "League", "--dock", 1)
    club.run("event", "add", "Prix", "--system", "series", "--best", 1)
    club.add_games(["2026-03-06", "Ada", "Clara", "1-0", "", "Night"], options=("--series", "Prix"))
    club.run("honours", "add", "Cup", "1998", "Edith Crane")
    club.run("dump", "all.json")
    copy = Club(tmp_path / "copy", rules=None)
    copy.run("restore", club.folder / "all.json", "--yes")
    for words in (("standings", "--event", "League"), ("standings", "--event", "Prix"), ("honours", "list")):
        assert copy.json(*words) == club.json(*words)
    assert League(copy).card(1) == league.card(1)
    assert copy.json(*League(copy).importing([(1, "", "Ash", "Elm", "2-0")]))["import"] is None
