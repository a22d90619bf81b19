"""A helper marks attendance and enters tonight's results directly."""

import pytest

from app.domain.actors import Actor
from tests.hall.phones import ADA, BRUNO, CLARA, board_fields


@pytest.fixture
def helper(hall):
    return hall.phone(Actor.HELPER)


def test_attendance_is_what_the_round_is_paired_from(hall, helper):
    page = helper.get("helper/attendance")
    for name in ("Ada", "Ada", "Bruno", "Clara"):
        page.press(name)
    assert "2 here" in helper.post("helper/attendance", {"left": CLARA}).text
    hall.pair()
    assert "1 Bruno Ek Ada Marsh" in helper.get("boards").text and "Clara" not in helper.get("boards").text
    assert [entry["actor"] for entry in hall.club.json("log")[-5:-1]] == ["helper"] * 4


def test_a_result_is_entered_once_changed_and_cleared(hall, paired, helper):
    page = helper.get("helper/results")
    page.press("1–0")
    page = page.press("1–0")
    assert hall.results() == [("Bruno Ek", "Ada Marsh", "1-0")]
    page = page.press("0F–1F")
    assert "Recorded: you won by forfeit" in paired[0].get().text
    page.press("No result yet")
    assert hall.results() == []


def test_a_result_that_the_helper_has_not_seen_is_not_overwritten(hall, paired, helper):
    page = helper.get("helper/results")
    hall.club.run("round", "result", "--event", "Winter", 1, "0-1")
    assert "Somebody else has just changed" in page.press("1–0").text
    assert hall.results() == [("Bruno Ek", "Ada Marsh", "0-1")]


def test_a_casual_game_sent_twice_is_asked_about_and_can_be_corrected(hall, helper):
    hall.arrive("Ada", "Bruno")
    form = helper.get("helper/game")
    form.press("Record", white=ADA, black=BRUNO, result="1-0")
    question = form.press("Record", white=ADA, black=BRUNO, result="1-0")
    assert len(hall.results()) == 1
    for _ in range(2):
        question.press("It is another game")
    assert len(hall.results()) == 2
    helper.get("helper/results").press("Take the game back").press("0–1")
    assert hall.results() == [("Ada Marsh", "Bruno Ek", "0-1")]


def test_another_days_games_are_out_of_reach(hall, helper):
    hall.club.run("game", "add", "Ada", "Bruno", "1-0", "--date", "2026-03-04")
    hall.club.run("round", "pair", "--event", "Winter", "--date", "2026-03-05")
    board = board_fields(1, BRUNO, ADA) | {"result": "0-1"}
    assert "not one of tonight's" in helper.post("helper/results", board).text
    hall.club.run("round", "result", "--event", "Winter", 1, "1-0")
    hall.arrive("Ada", "Bruno")
    assert "not one of tonight's" in helper.post("helper/results", board | {"seen": "1-0"}).text
    assert "not one of tonight's" in helper.post("helper/correction", {"game": 1, "seen": "1-0", "clear": 1}).text
    assert [result for *_, result in hall.results()] == ["1-0", "1-0"]
