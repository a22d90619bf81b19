"""The site in Chromium, opened from its folder."""

# ruff: noqa: F811
from urllib.parse import urldefrag

import pytest

from tests.browser import browser, page  # noqa: F401
from tests.club import Club
from tests.site.pages import Site

PHONE = {"width": 360, "height": 740}
NAMES = ["Bruno Wolfeschlegelsteinhausenbergerdorff", "Łukasz Żak", "Ada Marsh", "Nina New"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """On the newest list: Bruno 1795 (-5), Łukasz 1700, Ada 1605 (+5), and Nina, who is unrated."""
    club = Club(tmp_path_factory.mktemp("club"))
    bruno, lukasz, ada, nina = NAMES
    club.add_players(**{bruno: 1800, lukasz: 1700, ada: 1600})
    club.add_games(["2026-03-05", nina, lukasz, "0-1"], ["2026-04-02", ada, bruno, "1-0", "", "Cup", 1])
    club.run("period", "close", "2026-04")
    club.run("game", "edit", "2", "--result", "1/2-1/2", "--reason", "Misread", "--yes")
    return Site(club)


def names(page):
    return page.locator("[data-tools] td.who").all_text_contents()


def test_a_walk_on_a_phone_reaches_every_file_with_no_error(site, page):
    faults, fetched = [], set()
    page.on("console", lambda message: faults.append(message.text))
    page.on("pageerror", faults.append)
    page.on("requestfailed", faults.append)
    page.on("request", lambda request: fetched.add(request.url))
    page.set_viewport_size(PHONE)
    # A list with no games has no tab, but keeps its address.
    waiting = [(site.folder / start).as_uri() for start in ("index.html", "lists/rapid.html", "lists/blitz.html")]
    linked = set(waiting)
    while waiting:
        page.goto(waiting.pop())
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], page.url
        found = {urldefrag(link).url for link in page.eval_on_selector_all("[href]", "all => all.map(a => a.href)")}
        waiting += [link for link in found - linked if link.endswith(".html")]
        linked |= found
    assert faults == []
    assert linked | fetched == {(site.folder / name).as_uri() for name in site.files() if not name.startswith(".")}


def test_sorting_and_searching(site, page):
    bruno, lukasz, ada, nina = NAMES
    page.goto((site.folder / "lists/classical.html").as_uri())
    assert names(page) == NAMES
    page.get_by_role("button", name="Change").click()
    assert names(page) == [ada, bruno, lukasz, nina]
    page.get_by_role("button", name="Rating").click()
    page.get_by_role("button", name="Rating").press("Enter")
    assert names(page) == [ada, lukasz, bruno, nina]
    page.get_by_role("button", name="Name").click()
    assert names(page) == [ada, bruno, lukasz, nina]
    page.get_by_role("searchbox").fill("zak, LUK")
    assert names(page) == [lukasz]
    assert page.locator("output").text_content() == "1 of 4"
    page.get_by_role("searchbox").fill("")
    assert names(page) == [ada, bruno, lukasz, nina]


def test_without_javascript_a_change_leads_to_its_working(site, browser):
    with browser.new_context(java_script_enabled=False) as context:
        still = context.new_page()
        still.goto((site.folder / "lists/classical.html").as_uri())
        assert names(still) == NAMES
        assert still.get_by_role("searchbox").count() == 0
        still.get_by_role("link", name="+5").click()
        assert "New rating: 1600 + 5 = 1605." in still.locator(":target").text_content()


def test_dates_in_words_are_sorted_as_dates(site, page):
    page.goto((site.folder / "players/index.html").as_uri())
    page.get_by_role("button", name="Last game").click()
    assert page.locator("td.mark").all_inner_texts() == ["5 March 2026"] * 2 + ["2 April 2026"] * 2
