"""A Swiss and a Keizer, played through the desk in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.web.volunteer import FAST, SLOW, volunteering

RATINGS = {"Ada": 2000, "Bruno": 1900, "Clara": 1800, "Dov": 1700, "Elif": 1600, "Femi": 1500, "Greta": 1450}


@pytest.fixture(params=[SLOW, FAST], ids=["slow", "fast"])
def she(page, club, request):  # noqa: F811
    club.add_players(**RATINGS)
    with volunteering(page, club, request.param) as volunteer:
        volunteer.opens("/")
        volunteer.goes("Start an event")
        volunteer.page.get_by_label("Name").fill("Winter")
        volunteer.page.get_by_label("Enter all members").check()
        yield volunteer


def boards(club, number):
    shown = club.json("round", "show", "--event", "Winter", "--round", number)
    return [(board["white"], board["result"], board["black"]) for board in shown["boards"]]


def table(club, key):
    return {row["name"]: row[key] for row in club.json("standings", "--event", "Winter")["players"]}


def from_the_menu(she, of, choice):
    she.page.get_by_label(f"More for {of}", exact=True).click()
    she.clicks(choice)


def types_results(she, keys):
    she.page.get_by_label("Result of board 1,").focus()
    she.types(keys)


def test_a_swiss(she, club):
    club.run("rules", "set", "steady")
    she.page.get_by_text("A fixed number of rounds").click()
    she.page.get_by_label("How many rounds?").fill("2")
    she.page.get_by_text("Points, tie-breaks").click()
    she.page.get_by_label("first colour").select_option("white")
    she.goes("Add the event")
    she.clicks("Everybody is here")
    she.goes("Pair round 1")
    she.sees("Greta: bye")

    she.page.get_by_text("Pair latecomers").click()
    she.page.get_by_label("Somebody else").focus()
    she.types("Hugo Brandt\n\n")
    she.page.get_by_text("Estimate their strength").click()
    she.page.get_by_label("Estimated strength").select_option("beginner")
    she.clicks("Add as a new member")
    expect(she.page.locator("[aria-invalid]")).to_have_count(0)
    # The top half meets the bottom half, with colours in turn. The latecomer gets the player who had the bye.
    types_results(she, "0-1\n=\np\n1F-0F\n\n")
    she.clicks("1–0", within=".boards > li:first-child")
    assert boards(club, 1) == [
        ("Ada", "1-0", "Dov"),
        ("Elif", "1/2-1/2", "Bruno"),
        ("Clara", None, "Femi"),
        ("Greta", "1F-0F", "Hugo Brandt"),
    ]

    she.goes("Next round")
    from_the_menu(she, "Hugo Brandt", "Withdraw")
    from_the_menu(she, "Dov", "Half-point bye")
    she.sees("6 here of 7 entered")
    she.goes("Pair round 2")
    second = boards(club, 2)
    assert {second[0][0], second[0][2]} == {"Ada", "Greta"} and len(second) == 3
    she.page.get_by_label("Result of board 1,").focus()
    she.presses("=", "=", "ArrowLeft", "=")

    she.opens("/")
    she.goes("1 outstanding game")
    she.clicks("0–1")
    expect(she.page.get_by_role("button", name="0–1")).to_have_attribute("aria-pressed", "true")
    points = {"Ada": 1.5, "Greta": 1.5, "Femi": 1.5, "Bruno": 1, "Elif": 1, "Clara": 0.5, "Dov": 0.5, "Hugo Brandt": 0}
    assert table(club, "points") == points


def test_a_keizer(she, club):
    she.page.get_by_text("A season, and anybody").click()
    she.goes("Add the event")
    she.page.get_by_label("Find or add").focus()
    she.types("ada\nbru\ncla\ndov\neli\n")
    from_the_menu(she, "Greta", "Club duty")
    she.goes("Pair round 1")
    she.sees("Why this pairing: Places 2 and 1")
    she.page.get_by_text("Pair latecomers").click()
    she.page.get_by_role("checkbox", name="Femi").check()
    she.clicks("Pair them")

    screen = she.page.context.new_page()
    screen.goto(f"{she.address}/events/1/screen")
    types_results(she, "1\n0.5\n")
    she.presses("ArrowUp", "ArrowUp", "0", "Enter")
    from_the_menu(she, "board 3", "Postponed")
    # Neighbours meet, and the lower has White.
    assert boards(club, 1) == [("Bruno", "0-1", "Ada"), ("Dov", "1/2-1/2", "Clara"), ("Femi", None, "Elif")]
    screen.clock.run_for(5000)
    expect(screen.locator("main")).to_contain_text("Dov½-½Clara")
    screen.close()

    she.goes("Next round")
    from_the_menu(she, "Dov", "Withdraw")
    she.clicks("Elif")
    she.clicks("Femi")
    she.goes("Pair round 2")
    # Ada leads, and Clara's draw puts her next. Both had Black, so the lower has White.
    assert boards(club, 2) == [("Clara", None, "Ada")]
    she.sees("Bruno: bye")
    she.clicks("0–1")
    she.opens("/outstanding")
    she.page.get_by_label("Result of board 3,").focus()
    she.types("0F-1F\n")
    assert boards(club, 1)[2] == ("Femi", "0F-1F", "Elif") and club.json("round", "outstanding") == []
    she.opens("/events/1")
    she.goes(f"{table(club, 'score')['Ada']:.1f}")
    she.sees("won against Bruno")
    she.sees("won against Clara")
