"""A club's life in a real browser, from no ledger to a successor."""

import re
import shutil

from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.desktop.icon import opened

MEMBERS = "name,rating\nAda Marsh,1600\nBruno Keller,1800\n"
RESULTS = "date,white,black,result\n2026-03-05,Ada Marsh,Bruno Keller,1-0\n"


def press(page, name):  # noqa: F811
    page.get_by_role("button", name=name).first.click()


def take_the_next_step(page):  # noqa: F811
    page.locator(".next .button").click()


def import_text(page, text):  # noqa: F811
    page.locator("[type=file]").set_input_files({"name": "old.csv", "mimeType": "text/csv", "buffer": text.encode()})
    press(page, "Preview")
    press(page, "Import")


def classical_list(page):  # noqa: F811
    page.get_by_role("link", name="Ratings", exact=True).click()
    return page.locator("main table").inner_text()


def test_from_no_ledger_to_a_published_list_and_from_its_handover_to_the_same(page, home, tmp_path):  # noqa: F811
    with opened(tmp_path) as (process, address):
        page.goto(address)
        page.get_by_role("link", name="Start a club").click()
        page.get_by_label("The club's name").fill("Hilltop: Juniors & Seniors")
        press(page, "Start the club")
        for text in (MEMBERS, RESULTS):
            take_the_next_step(page)
            import_text(page, text)
        take_the_next_step(page)
        press(page, "Publish the lists")
        published = classical_list(page)
        # 200 points down, Ada was expected to score 0.24, and K is 20.
        assert re.search(r"Bruno Keller\D+1785.*Ada Marsh\D+1615", published, re.DOTALL)

        page.locator(".bar summary").click()
        page.get_by_role("link", name="Club", exact=True).click()
        expect(page.locator("main")).to_contain_text(f"{home}/clubledger clubs/Hilltop Juniors & Seniors/club.db")
        with page.expect_download() as download:
            page.get_by_role("link", name="Hand over").click()
        download.value.save_as(tmp_path / "handover.zip")
        press(page, "Quit")
        expect(page.get_by_role("heading", name="The desk is closed")).to_be_visible()
        assert process.wait() == 0

    for folder in ("clubledger clubs", "data/clubledger"):
        shutil.rmtree(home / folder)
    with opened(tmp_path) as (_, address):
        page.goto(address)
        page.locator("[type=file]").set_input_files(tmp_path / "handover.zip")
        press(page, "Check it")
        expect(page.locator("main")).to_contain_text("2 players, 1 game")
        page.get_by_role("button", name="Open this club").dblclick()
        expect(page.locator("main")).to_contain_text("The club is open")
        assert classical_list(page) == published
    assert len(list(home.glob("clubledger clubs/*"))) == 1
