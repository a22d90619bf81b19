"""Typing a result on club night never stores something else. In Chromium, with Ada, Bruno and Clara."""

import pytest
from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.web.volunteer import FAST, SLOW, volunteering


@pytest.fixture
def she(page, march):  # noqa: F811
    for name in ("Chloe Tan", "Stephen Wright", "Anna Leeson", "Sean O'Neill"):
        march.run("player", "add", name)
    with volunteering(page, march) as volunteer:
        volunteer.opens("/night")
        expect(page.locator("#white")).to_be_focused()
        yield volunteer


def typed(club):
    """Since March, in the order of entry."""
    games = sorted(club.json("game", "list"), key=lambda game: game["id"])
    return [f"{game['white']} {game['result']} {game['black']}" for game in games if game["id"] > 1]


@pytest.mark.parametrize("pause", [SLOW, FAST])
def test_a_result_means_the_same_at_any_speed(she, march, pause):
    she.pause = pause
    she.types("ada\nbru\n1F-0F\nada\ncla\n0F-1F\nbru\ncla\n0-0\nchloe\nada\n1/2\noneill\nada\n0.5\nste\nada\nb\n")
    she.types("anna\nbru\n1\n")
    she.types("anna\nada\nbye\n")
    she.sees("'bye' is not a result")
    expect(she.page.locator("#typed-result")).to_have_attribute("aria-invalid", "true")
    she.types("chloe\tbru\t1\n")
    assert typed(march) == [
        "Ada 1F-0F Bruno",
        "Ada 0F-1F Clara",
        "Bruno 0F-0F Clara",
        "Chloe Tan 1/2-1/2 Ada",
        "Sean O'Neill 1/2-1/2 Ada",
        "Stephen Wright 0-1 Ada",
        "Anna Leeson 1-0 Bruno",
    ]


def test_entries_typed_past_a_question_wait_for_its_answer(she, march):
    held = []
    she.page.route("**/night", lambda route: held.append(route), times=1)
    she.page.keyboard.type("ada\nbrunno\n1\nchloe\ncla\n0\n")
    held[0].continue_()
    she.sees("waiting until this is settled: 1")
    she.presses("Enter")
    assert typed(march) == []
    she.presses("Tab", "Enter")
    assert typed(march) == ["Ada 1-0 Bruno", "Chloe Tan 0-1 Clara"]


@pytest.mark.parametrize(("answer", "first"), [("Confirm", ["Ada 1-0 Clara"]), ("No, go back", [])])
def test_keys_typed_past_a_restatements_preview_are_kept(she, march, answer, first):
    march.run("period", "close", "2026-03", "--yes")
    she.page.evaluate("""() => {
        entryForm().elements.date.value = "2026-03-20";
        document.addEventListener("posting", ({ detail }) => detail.set("restate", 1), { once: true });
    }""")
    she.types("ada\ncla\n1\n")
    she.sees("Members will read")
    she.types("chloe\nbru\n")
    she.page.locator("#reason").fill("found a scoresheet")
    she.clicks(answer)
    she.types("0\n")
    assert typed(march) == [*first, "Chloe Tan 0-1 Bruno"]


def test_the_results_box_takes_results_alone(she, march):
    march.run("player", "add", "Sam White")
    she.opens("/night")
    she.types("ada\nbru\nwhite\nchloe\ncla\n0\n")
    she.types("ada\ncla\nchloe\n")
    she.sees("'chloe' is not a result")
    assert typed(march) == ["Ada 1-0 Bruno", "Chloe Tan 0-1 Clara"]


def test_the_middle_of_a_word_suggests_nobody(she):
    she.types("son")
    expect(she.page.locator("#white-suggestions li")).to_have_text(["Somebody new: son"])


def test_a_half_typed_entry_and_the_keys_after_a_question_are_kept(she, march):
    held = []
    she.page.route("**/night", lambda route: held.append(route), times=1)
    she.page.keyboard.type("ada\nbrunno\n1\nchloe\ncl")
    held[0].continue_()
    she.sees("kept until this is settled: Chloe Tan")
    she.types("a\n0\nste\nada\n=\nann")
    assert typed(march) == []
    she.presses("ArrowDown", "Enter")
    she.types("a\nbru\n1\n")
    assert typed(march) == [
        "Ada 1-0 Bruno",
        "Chloe Tan 0-1 Clara",
        "Stephen Wright 1/2-1/2 Ada",
        "Anna Leeson 1-0 Bruno",
    ]


def test_a_mistyped_event_is_asked_about_once(she, march):
    march.run("event", "add", "Spring Cup")
    she.page.fill("#event", "Sprnig Cup")
    she.types("\nada\nbru\n1\n")
    she.clicks("Spring Cup")
    she.types("chloe\ncla\n1\n")
    assert len(march.json("game", "list", "--event", "Spring Cup")) == 2


def test_undo_drops_the_entry_in_question_and_then_goes_further_back(she, march):
    she.types("ada\nbru\n1\nada\ncla\n1\nbru\ncla\n1\nMary Wright\nada\n1\n")
    she.sees("Is “Mary Wright” new here?")
    she.presses("Alt+u")
    assert len(typed(march)) == 3
    she.page.fill("#round", "4")
    she.presses("Alt+u", "Alt+u")
    assert typed(march) == ["Ada 1-0 Bruno"]
    expect(she.page.locator("#round")).to_have_value("4")


def test_undo_after_a_restated_entry_is_about_that_entry(she, march):
    march.run("period", "close", "2026-08")
    she.types("ada\nbru\n1\n")
    she.page.fill("#date", "2026-04-02")
    she.types("\nada\ncla\n1\n")
    she.clicks("Restate closed months")
    she.page.locator("#reason").fill("found the sheet")
    she.goes("Confirm")
    she.presses("Alt+u")
    she.sees("Game 3 is void: Ada 1-0 Clara")
    she.page.locator("#reason").fill("a slip")
    she.goes("Confirm")
    assert typed(march) == ["Ada 1-0 Bruno"]


def test_somebody_new_is_new_even_after_enter_from_habit(she, march):
    she.types("Mary Wright\nada\n1\n")
    she.types("\n")
    march.run("player", "edit", "Chloe Tan", "--name", "Chloe Berg")
    she.opens("/night")
    she.types("Chloe Tan\nada\n1\n")
    she.types("\n")
    she.sees("“Chloe Tan” was a name of Chloe Berg")
    assert typed(march) == ["Mary Wright 1-0 Ada"]
    she.clicks("Add as a guest")
    assert typed(march) == ["Mary Wright 1-0 Ada", "Chloe Tan 1-0 Ada"]


def test_editing_a_game_asks_who_is_meant(she, march):
    she.types("ada\nbru\n1\n")
    she.opens("/games/2")
    she.page.fill("#white", "Ann Lee")
    she.presses("Escape")
    she.goes("Save")
    she.sees("Is “Ann Lee” new here?")
    assert typed(march) == ["Ada 1-0 Bruno"]
    she.goes("Add as a new member")
    assert typed(march) == ["Ann Lee 1-0 Bruno"]


def test_members_come_first_and_namesakes_are_told_apart(she, march):
    march.run("player", "edit", "Chloe Tan", "--left")
    march.run("player", "add", "Clara", "--namesake", "--born", 2012)
    she.opens("/night")
    she.types("c")
    expect(she.page.locator("#white-suggestions li")).to_have_text(
        ["Clara (id:3) 1700", "Clara (id:8) unrated, born 2012", "Chloe Tan has left", "Somebody new: c"]
    )
