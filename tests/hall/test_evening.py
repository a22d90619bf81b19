"""One evening for the desk, the hall and the command line, and what a phone shows as it goes on."""

import re
from datetime import date, datetime, time, timedelta

import pytest

from app.domain.actors import Actor
from tests.hall.phones import ADA, BRUNO, PLAYERS

DAY = date.today() + timedelta(days=3)
EVENING, NEXT_DAY = DAY.isoformat(), (DAY + timedelta(days=1)).isoformat()


@pytest.fixture
def clock(monkeypatch):
    """It is set in hours from the start of the evening's day, and begins at eight in the evening."""

    def set_to(hours):
        moment = datetime.combine(DAY, time()) + timedelta(hours=hours)
        monkeypatch.setattr("app.ledger.transaction.ledger.now", lambda: moment)

    set_to(20)
    return set_to


def stored(club):
    return [(game["date"], game["list"]) for game in club.json("game", "list")]


def test_past_midnight_the_desk_pairs_those_who_came_and_phones_see_it(clock, hall):
    ada, _ = hall.arrive("Ada", "Bruno")
    clock(24.5)
    hall.desk.get("/night/players").press("Pair", list="blitz")
    assert "Board 1" in ada.get().text
    hall.phone(Actor.HELPER).get("helper/results").press("1–0")
    hall.desk.get("/night").press("1–0", white="Clara Diaz", black="Dev Rao")
    assert stored(hall.club) == [(EVENING, "blitz")] * 2


def test_the_command_line_shares_the_evening_and_may_still_name_the_calendars_day(clock, hall):
    clock(25)
    hall.club.run("game", "add", "ada", "bruno", "1-0")
    hall.desk.get("/night").press("1–0", white="Clara Diaz", black="Dev Rao", date=NEXT_DAY)
    assert sorted(day for day, _ in stored(hall.club)) == [EVENING, NEXT_DAY]


def test_a_list_that_is_chosen_at_the_desk_is_the_halls(clock, hall):
    ada, _ = hall.arrive("Ada", "Bruno")
    assert "the classical list" in ada.get("game").text
    hall.desk.get("/night").press("1–0", white="Clara Diaz", black="Dev Rao", list="rapid")
    assert "the rapid list" in ada.get("game").text


@pytest.mark.parametrize("how", ["morning comes", "it is ended"])
def test_the_next_evening_begins_afresh(clock, hall, how):
    hall.arrive("Ada", "Bruno")
    hall.desk.get("/hall").press("Change", list="blitz")
    clock(29.9)
    assert hall.desk.get("/night").value("date") == EVENING
    if how == "morning comes":
        clock(30)
    else:
        hall.desk.get("/night").press("End the evening").press("Confirm")
        assert hall.control.opening() is None
    hall.desk.get("/night").press("1–0", white="Ada Marsh", black="Bruno Ek")
    assert stored(hall.club) == [(NEXT_DAY, "classical")]


def test_picking_another_name_offers_to_check_the_first_out(hall):
    [phone] = hall.arrive("Ada")
    page = phone.get("name").press("Bruno").press("No, check Ada Marsh out")
    assert "Ada" not in page.text
    assert "0 here" in hall.phone(Actor.HELPER).get("helper/attendance").text


def test_a_wrong_colour_is_changed_before_the_opponent_answers(hall):
    ada, bruno = hall.arrive("Ada", "Bruno")
    ada.report(BRUNO, "white", "won").press("I had Black, not White")
    bruno.get().press("I agree")
    hall.desk.get("/hall").press("Accept all")
    assert hall.results() == [("Bruno Ek", "Ada Marsh", "0-1")]


def test_a_helper_swaps_the_colours_of_a_casual_game_and_its_winner_stays(hall):
    hall.arrive("Ada", "Bruno")
    page = hall.phone(Actor.HELPER).get("helper/game").press("Record", white=ADA, black=BRUNO, result="1-0")
    for _ in range(2):
        page.press("Ada Marsh had Black")
    assert hall.results() == [("Bruno Ek", "Ada Marsh", "0-1")]


def test_finished_games_fold_away_newest_first(hall):
    ada, *others = hall.arrive("Ada", "Bruno", "Clara", "Dev")
    for opponent, phone in enumerate(others, BRUNO):
        ada.report(opponent, "white", "won")
        phone.get().press("I agree")
        hall.desk.get("/hall").press("Accept all")
    shown, _, folded = ada.get().text.partition("Your finished games (2)")
    assert "Dev Rao" in shown and folded.index("Clara Diaz") < folded.index("Bruno Ek")


def test_finished_casual_boards_fold_away_but_the_newest(hall):
    hall.arrive("Ada", "Bruno", "Clara", "Dev")
    hall.desk.get("/night/players").press("Pair")
    helper = hall.phone(Actor.HELPER)
    first, second = helper.get("boards").html.split('class="number"')[1:]
    for board, html in ((2, second), (1, first)):
        white, black = (list(PLAYERS).index(name) + 1 for name in re.findall('"(?:white|black)">(.*?)<', html))
        helper.post("helper/results", {"board": board, "white": white, "black": black, "result": "1-0"})
    for address in ("boards", "helper/results"):
        shown, _, folded = helper.get(address).html.partition("Finished games (1)")
        assert '"number">1<' in shown and '"number">2<' in folded


@pytest.mark.parametrize("who", ["a helper", "the organiser"])
def test_whoever_took_a_game_back_is_named(hall, who):
    ada, bruno = hall.arrive("Ada", "Bruno")
    ada.report(BRUNO, "white", "won")
    bruno.get().press("I agree")
    hall.desk.get("/hall").press("Accept all")
    if who == "a helper":
        hall.phone(Actor.HELPER).get("helper/results").press("Take the game back")
    else:
        hall.club.run("game", "void", 1)
    assert f"but {who} has since taken" in ada.get().text


def test_one_early_game_of_a_round_robin_brings_only_its_own_board(hall):
    hall.club.run("event", "add", "League", "--system", "round-robin")
    hall.club.run("event", "enter", "League", "--members")
    hall.club.run("round", "pair", "--event", "League")
    hall.club.run("round", "result", "--event", "League", "--round", 3, 1, "1-0")
    round_3 = hall.phone().get("boards").text.partition("League, round 3")[2]
    assert sum(name in round_3 for name in ("Ada", "Bruno", "Clara", "Dev")) == 2


def test_a_phone_finds_names_by_the_beginnings_of_their_words(hall):
    assert "Ada Marsh" in hall.phone().get("name", {"find": "mar"}).text
    assert "Ada Marsh" not in hall.phone().get("name", {"find": "arsh"}).text
