"""A whole month in Chromium, beside the same month on the command line."""

from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.club import Club
from tests.web.visitor import serving

DAY = "2026-03-05"
MEMBERS = [("Ada Marsh", 1600), ("Łukasz Król", 1800), ("Clara Voss", 1700)]
SHEET = [("12/03/2026", "Clara Voss", "Łukasz Król", "1-0"), ("12/03/2026", "Dov Adler", "Ada Marsh", "0-1")]


def on_the_command_line(club, members, sheet):
    club.run("import", "players", members)
    club.run("player", "add", "Dov Adler", "--classical", 1500)
    club.run("player", "add", "Clara Moss", "--classical", 1650)
    for game in (
        ("Ada Marsh", "Łukasz Król", "1-0"),
        ("Clara Voss", "Dov Adler", "1/2-1/2"),
        ("Clara Voss", "Dov Adler", "1/2-1/2", "--again"),
        ("Clara Moss", "Ada Marsh", "0-1"),
    ):
        club.run("game", "add", *game, "--date", DAY, "--event", "Ladder")
    club.run("import", "games", sheet, "--date-order", "dmy")
    club.run("period", "close", "2026-03")
    club.run("game", "edit", 1, "--result", "0-1", "--reason", "misread", "--yes")
    club.run("ratings", "-o", "list.csv")


class Organiser:
    def __init__(self, page):  # noqa: F811
        self.page = page

    def click(self, name):
        with self.page.expect_navigation():
            self.page.get_by_text(name, exact=True).and_(self.page.locator("a:visible, button:visible")).first.click()

    def keys(self, typed, *keys):
        """And waits for the desk's answer."""
        self.page.wait_for_function("() => document.activeElement !== document.body")
        self.page.keyboard.type(typed)
        for key in keys:
            self.page.keyboard.press(key)
        expect(self.page.locator("main[aria-busy]")).to_have_count(0)

    def upload(self, file):
        self.page.set_input_files("input[type=file]", file)
        self.click("Preview")

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)


def club_night(organiser):
    organiser.click("Club night")
    organiser.page.get_by_label("Date").fill(DAY)
    organiser.page.get_by_label("Event").fill("Ladder")
    organiser.keys("\nmar\nluk\n1\n")
    organiser.sees("Ada Marsh: +15.2")
    organiser.page.reload()
    organiser.keys("cl", "Tab", *"dov", "Tab", "=", "Enter")
    organiser.keys("cl\ndov\n=\n")
    organiser.sees("That is already game 2")
    organiser.keys("", "Tab", "Enter")
    organiser.keys("kro\nadl\n0\n")
    organiser.keys("", "Alt+u")
    organiser.sees("Game 4 is void")
    organiser.keys("Clara Moss\nada\n0\n")
    organiser.sees("Did you mean Clara Voss")
    organiser.keys("1650\n")
    expect(organiser.page.get_by_role("combobox", name="White")).to_be_focused()


def is_harmless(message):
    """A refusal, or the browser's remark that a field had the focus before the page gave it to one."""
    return "status of 422" in message.text or message.text.startswith("Autofocus processing")


def test_a_month_at_the_desk_ends_with_the_lists_of_the_command_line(page, tmp_path):  # noqa: F811
    typed, clicked = Club(tmp_path / "typed"), Club(tmp_path / "clicked")
    members = typed.table("members.csv", ("name", "rating"), MEMBERS)
    sheet = typed.table("sheet.csv", ("date", "white", "black", "result"), SHEET)
    on_the_command_line(typed, members, sheet)

    organiser, complaints = Organiser(page), []
    page.on("pageerror", complaints.append)
    page.on("console", lambda message: is_harmless(message) or complaints.append(message.text))
    with serving(clicked) as (_, address):
        page.goto(address)
        organiser.click("Import players")
        organiser.upload(members)
        page.get_by_role("button", name="Import").click()
        organiser.click("Add a member")
        page.get_by_label("Name").fill("Dov Adler")
        page.get_by_label("Classical").fill("1500")
        organiser.click("Add the player")
        club_night(organiser)

        organiser.click("Import")
        organiser.upload(sheet)
        page.get_by_label("Day first").check()
        organiser.click("Continue")
        page.get_by_role("button", name="Import").dblclick()
        organiser.click("Preview the close")
        page.get_by_label("Close only up to").select_option("2026-03")
        organiser.click("Preview again")
        organiser.click("Publish the lists")

        page.locator(".bar summary").click()
        organiser.click("Games")
        organiser.click("1")
        page.get_by_label("Result").select_option("0-1")
        organiser.click("Preview the correction")
        page.get_by_label("Reason", exact=True).fill("misread")
        organiser.click("Confirm")
        organiser.click("download them afresh")
        organiser.click("Classical ratings")
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").first.click()
        assert download.value.path().read_bytes() == (typed.folder / "list.csv").read_bytes()

    assert complaints == []
    assert clicked.games() == typed.games()
    for words in (["--revision", 1], [], ["rapid"], ["blitz"]):
        assert clicked.json("ratings", *words) == typed.json("ratings", *words)
    # Ada lost to 1800 and beat 1650 and 1500: 20 × (2 − 0.24 − 0.43 − 0.64) = 13.8.
    assert clicked.numbers()["Ada Marsh"] == 1614
