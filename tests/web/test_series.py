"""A series and one of its nights, played through the desk in Chromium."""

from tests.browser import browser, page  # noqa: F401
from tests.web.volunteer import volunteering


def test_a_series_night(page, club):  # noqa: F811
    club.add_players(Ada=2000, Bruno=1900, Clara=1800, Dov=1700)
    with volunteering(page, club) as she:
        she.opens("/events/new")
        page.get_by_label("Name").fill("Blitz")
        page.get_by_text("Several events add up").click()
        page.get_by_label("How many of the best nights").fill("1")
        page.get_by_label("A night is scored by").select_option("percentage")
        she.goes("Add the event")

        she.goes("Add a night")
        page.get_by_text("A fixed number of rounds").click()
        page.get_by_label("How many rounds?").fill("1")
        page.get_by_label("Enter all members").check()
        page.get_by_text("Points, tie-breaks").click()
        page.get_by_label("first colour").select_option("white")
        she.goes("Add the event")
        she.clicks("Everybody is here")
        she.goes("Pair round 1")
        page.get_by_label("Result of board 1,").focus()
        she.types("1-0\n=\n")
        she.goes("Standings")
        she.sees("Ada won.")
        she.goes("Blitz")
        cells = page.locator(".report tbody tr").evaluate_all("rows => rows.map(row => row.innerText.split('\\t'))")
        assert cells == [
            ["1", "Ada", "100", "100"],
            ["2", "Bruno", "50", "50"],
            ["2", "Dov", "50", "50"],
            ["4", "Clara", "0", "0"],
        ]

        she.goes("Add a night")
        assert page.get_by_label("Name").input_value() == "Blitz, night 2"
        assert page.get_by_label("How many rounds?").input_value() == "1"
        page.go_back()
        she.goes("Finish this event")
        she.opens("/honours")
        assert page.locator(".entries li span").all_inner_texts() == ["Ada"]
