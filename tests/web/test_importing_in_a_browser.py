"""What only a browser shows of an import: the controls that are in sight, and Back."""

from tests.browser import browser, page  # noqa: F401
from tests.web.volunteer import volunteering


def test_a_clean_file_has_one_button_and_back_tells_the_truth(page, march):  # noqa: F811
    with volunteering(page, march) as organiser:
        organiser.opens("/import")
        page.fill("#pasted", "Ada - Dov Adler 1-0")
        page.fill("#date", "2026-04-02")
        organiser.goes("Preview")
        organiser.sees("1 new player: Dov Adler")
        assert page.locator("main :is(button, input, select):visible").evaluate_all(
            "controls => controls.map((each) => each.name || each.textContent)"
        ) == ["version-of", "Import", "Cancel"]
        page.get_by_text("More options").click()
        page.select_option("#list", "blitz")
        organiser.goes("Preview again")
        with page.expect_navigation():
            page.get_by_role("button", name="Import").click()
        for _ in range(2):
            page.go_back()
            organiser.sees("has been done")
    assert march.games("--list", "blitz") == [("2026-04-02", "Ada", "Dov Adler", "1-0")]
