"""Club night. Ada has 1615, Bruno 1785 and Clara 1700, all with K 20, and March is closed."""

from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path
from runpy import run_path

import pytest
from alembic.migration import MigrationContext
from alembic.operations import Operations
from sqlalchemy import NullPool, create_engine

from tests.storage.helpers import sql
from tests.web.visitor import Visitor

APRIL = "2026-04-02"


def enter(desk, white, black, button="1–0", **more):
    return desk.get("/night").press(button, white=white, black=black, **{"date": APRIL} | more)


def april(club):
    return [game[1:] for game in club.games("--period", "2026-04")]


def test_an_entry_shows_its_worth_and_can_be_undone(desk, march):
    page = enter(desk, "Ada", "Clara")
    # A gap of 85 expects 0.38, and 20 × 0.62 = 12.4.
    assert "Ada: +12.4" in page.text and "Clara: -12.4" in page.text
    page = page.press("Undo")
    assert april(march) == []
    page.press("Bring it back")
    assert april(march) == [("Ada", "Clara", "1-0")]


def test_the_occasion_is_remembered_for_the_night_only(desk, march, monkeypatch):
    march.run("event", "add", "Cup", "--list", "rapid")
    enter(desk, "Ada", "Clara", list="blitz", event="Cup", round="2")
    page = Visitor(march).get("/night")
    assert [page.value(name) for name in ("date", "list", "event", "round", "white")] == [
        APRIL,
        "blitz",
        "Cup",
        "2",
        "",
    ]
    later = datetime.now() + timedelta(days=2)
    monkeypatch.setattr("app.ledger.transaction.ledger.now", lambda: later)
    assert desk.get("/night").value("date") == later.date().isoformat()


def test_a_double_click_records_one_game(desk, march):
    form = desk.get("/night")
    with ThreadPoolExecutor() as pool:
        pages = list(pool.map(lambda _: form.press("1–0", white="Ada", black="Clara", date=APRIL), range(3)))
    assert all(page.status == 200 and "Game 2: Ada 1-0 Clara" in page.text for page in pages)
    assert len(april(march)) == 1


def test_a_real_second_game_is_confirmed_and_recorded_once(desk, march):
    enter(desk, "Ada", "Clara")
    question = enter(desk, "Ada", "Clara")
    assert "That is already game 2" in question.text and "choose “Record a second game”" in question.text
    assert len(april(march)) == 1
    question.press("Record a second game")
    question.press("Record a second game")
    assert len(april(march)) == 2


def test_near_matches_come_before_a_new_player(desk, march):
    question = enter(desk, "Brunno", "Clar")
    assert question.text.index("Did you mean Bruno") < question.text.index("Add as a new member")
    question.press("Bruno").press("Clara")
    assert april(march) == [("Bruno", "Clara", "1-0")] and len(march.json("player", "list")) == 3


def test_the_desk_takes_a_name_by_the_command_lines_rule(desk, march):
    march.run("player", "add", "Ann Leeson")
    assert "Did you mean Ann Leeson" in enter(desk, "Ann Lee", "Ada").text
    enter(desk, "leeson", "Ada")
    assert april(march) == [("Ann Leeson", "Ada", "1-0")]


def test_an_event_that_is_like_another_is_started_only_when_she_says_so(desk, march):
    march.run("event", "add", "Cup")
    question = enter(desk, "Ada", "Clara", event="Cpu")
    assert april(march) == []
    question.press("Start it as a new event")
    assert len(march.games("--event", "Cpu")) == 1


def test_two_new_players_are_added_with_their_game(desk, march):
    slip = enter(desk, "Dov Adler", "Eve Roth", list="rapid").press("Add as a new member", white_rating="15o0")
    assert "'15o0' is not a whole number" in slip.text and slip.value("white-rating") == "15o0"
    second = slip.press("Add as a new member", white_rating="1500")
    assert len(march.json("player", "list")) == 3
    second.press("Add as a guest")
    players = {row["name"]: (row["membership"], row["rapid"]) for row in march.json("player", "list")}
    assert (players["Dov Adler"], players["Eve Roth"]) == (("member", 1500), ("guest", None))
    assert april(march) == [("Dov Adler", "Eve Roth", "1-0")]


def test_namesakes_are_told_apart(desk, march):
    march.run("player", "add", "Ada", "--namesake")
    question = enter(desk, "ada", "Clara")
    assert "Add as a new member" not in question.text
    question.press("Ada (id:4)")
    enter(desk, "Ada (id:1)", "Bruno")
    assert [game["white_id"] for game in march.json("game", "list", "--period", "2026-04")] == [4, 1]


def test_a_refused_entry_keeps_what_was_typed(desk, march):
    page = enter(desk, "Ada", "Clara", date="2999-01-01", event="Cup", unrated="1")
    assert page.status == 422 and "in the future" in page.text and page.marked == ["date"]
    assert [page.value(name) for name in ("white", "black", "event", "unrated")] == ["Ada", "Clara", "Cup", "1"]
    assert march.json("event", "list") == []


def test_an_old_game_is_restated_only_after_a_preview_and_a_reason(desk, march):
    march.run("period", "close", "2026-08")
    preview = enter(desk, "Ada", "Clara").press("Restate closed months")
    assert "1615" in preview.text and "1627" in preview.text and march.numbers()["Ada"] == 1615
    preview.press("Confirm", reason="found the sheet")
    assert march.numbers()["Ada"] == 1627


def test_a_name_that_ends_like_an_id_is_offered_with_its_own(desk, march):
    march.run("player", "add", "Eve (id:1)")
    assert '<option value="Eve (id:1) (id:4)">' in desk.get("/night").html
    enter(desk, "Eve (id:1) (id:4)", "Clara")
    assert april(march) == [("Eve (id:1)", "Clara", "1-0")]


def test_bringing_back_or_editing_into_a_second_game_is_asked_about(desk, march):
    enter(desk, "Ada", "Clara").press("Undo")
    question = enter(desk, "Ada", "Clara").press("Bring it back")
    assert "That is already game 3" in question.text and len(april(march)) == 1
    assert "That is already game 3" in desk.get("/games/2").press("Bring it back").text
    enter(desk, "Ada", "Bruno")
    question = desk.get("/games/4").press("Save", black="Clara")
    assert "That is already game 3" in question.text and april(march).count(("Ada", "Clara", "1-0")) == 1
    question.press("Record a second game")
    assert april(march) == [("Ada", "Clara", "1-0")] * 2


def test_a_second_game_in_a_round_is_asked_about_once(desk, march):
    march.run("event", "add", "Open", "--system", "swiss", "--rounds", 3)
    enter(desk, "Ada", "Clara", event="Open", round="1")
    question = enter(desk, "Bruno", "Ada", event="Open", round="1")
    assert "Ada is already in round 1: game 2" in question.text and question.marked == ["round"]
    assert len(april(march)) == 1
    question.press("Record a second game")
    assert desk.get("/games/3").press("Save", result="0-1").status == 200
    assert "has only 3 rounds" in enter(desk, "Bruno", "Clara", event="Open", round="33").text
    assert april(march) == [("Ada", "Clara", "1-0"), ("Bruno", "Ada", "0-1")]


def test_a_newcomer_goes_and_returns_with_their_only_game(desk, march):
    def players():
        return {row["name"]: row["classical"] for row in march.json("player", "list")}

    page = enter(desk, "Dov Adlre", "Ada").press("Add as a new member", white_rating="1500").press("Undo")
    assert "Dov Adlre" not in players() and "Dov Adlre" not in march.ratings("--live")
    page.press("Bring it back")
    assert players()["Dov Adlre"] == 1500
    enter(desk, "Dov Adlre", "Clara").press("Undo")
    assert "Dov Adlre" in players()
    march.run("verify")


@pytest.mark.parametrize("words", [("edit", "Dov Adler", "--born", 1980), ("rate", "Dov Adler", 1600, "--reason", "x")])
def test_a_newcomer_about_whom_more_is_known_stays(desk, march, words):
    page = enter(desk, "Dov Adler", "Ada").press("Add as a new member")
    march.run("player", *words)
    page.press("Undo")
    assert len(march.json("player", "list")) == 4


def test_the_upgrade_finds_in_the_log_who_came_with_a_game(desk, march):
    enter(desk, "Dov Adlre", "Ada").press("Add as a new member", white_rating="1500").press("Undo")
    enter(desk, "Eve Stone", "Bruno").press("Add as a new member")
    enter(desk, "Finn Young", "Clara").press("Add as a new member")
    march.run("player", "edit", "Finn Young", "--born", 1980)
    query = "SELECT name, json_extract(came_with, '$[0][2]') FROM players WHERE came_with IS NOT NULL"
    assert sql(march.db, query) == [("Dov Adlre", 1500), ("Eve Stone", None)]
    before = sql(march.db, "SELECT * FROM players")
    [migration] = (Path(__file__).parents[2] / "migrations/versions").glob("0003_*.py")
    with create_engine(f"sqlite:///{march.db}", poolclass=NullPool).begin() as connection:
        connection.exec_driver_sql(
            "UPDATE log SET deeds = replace(deeds, 'game added', 'game typed') WHERE actor = 'desk'"
        )
        connection.exec_driver_sql("ALTER TABLE players DROP COLUMN came_with")
        with Operations.context(MigrationContext.configure(connection)):
            run_path(str(migration))["_typed_newcomers"]()
    assert sql(march.db, "SELECT * FROM players") == before


def test_undo_hides_nobody_who_was_added_on_purpose(desk, march):
    march.run("player", "add", "Dov Adler")
    enter(desk, "Dov Adler", "Ada").press("Undo")
    assert len(march.json("player", "list")) == 4


def test_games_hides_voided_games_unless_asked_and_never_counts_them(desk):
    enter(desk, "Ada", "Clara").press("Undo")
    page = desk.get("/games", {"player": "Ada"})
    assert "1 game, newest first" in page.text and "/games/2" not in page.links
    page = page.press("Find", voided="1")
    assert "1 game, newest first" in page.text and "/games/2#void" in page.links
