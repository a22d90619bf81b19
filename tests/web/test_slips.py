"""What a hurried organiser does in a real browser."""

from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser import browser, page  # noqa: F401
from tests.web.visitor import serving


@pytest.fixture
def tab(page, march):  # noqa: F811
    march.run("player", "add", "Anna Leeson")
    page.clock.install()
    with serving(march) as (_, address):
        page.goto(f"{address}night")
        expect(page.locator("#white")).to_be_focused()
        yield page


def test_a_newcomer_is_not_taken_for_a_longer_name(tab):
    for typed, taken in [("ann lee", "Anna Leeson"), ("Leeson, Anna", "Anna Leeson"), ("Ann Lee", "Ann Lee")]:
        tab.fill("#white", typed)
        tab.keyboard.press("Enter")
        expect(tab.locator("#white")).to_have_value(taken)
    tab.keyboard.type("bru\n1\n")
    tab.get_by_role("button", name="Add as a guest").click()
    expect(tab.get_by_role("status")).to_contain_text("Ann Lee 1-0 Bruno")


def test_a_page_left_open_for_a_week_does_not_keep_its_date(tab):
    today = tab.input_value("#date")
    tab.fill("#date", "2026-04-02")
    tab.clock.run_for(5000)
    expect(tab.locator("#date")).to_have_value("2026-04-02")
    with tab.expect_navigation():
        tab.clock.set_system_time(datetime.now() + timedelta(days=7))
    expect(tab.locator("#date")).to_have_value(today)


def test_choosing_fewer_months_stops_the_publishing_of_them_all(tab):
    tab.get_by_role("link", name="Close", exact=True).click()
    tab.wait_for_load_state()
    tab.get_by_label("Close only up to").select_option("2026-04")
    expect(tab.get_by_role("button", name="Publish the lists")).to_be_disabled()
