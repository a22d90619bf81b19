"""Somebody at the desk in a real browser, with the desk in the test's own process."""

import logging
from contextlib import contextmanager
from threading import Thread

from playwright.sync_api import expect
from werkzeug.serving import make_server

from tests.web.visitor import Visitor

SLOW, FAST = 700, 0
"""Milliseconds between keys, by the page's own clock."""


class Volunteer:
    def __init__(self, page, address, pause):
        self.page, self.address, self.pause = page, address, pause

    def opens(self, path):
        self.page.goto(self.address + path)

    def types(self, text):
        """A fast typist does not wait for the desk's answers. A slow one finds each before her next key."""
        for key in text:
            self.page.keyboard.type(key)
            if self.pause:
                self.page.clock.run_for(self.pause)
                if key == "\n":
                    self.waits()
        self.waits()

    def presses(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.waits()

    def clicks(self, name, within="main"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).first.click()
        self.waits()

    def goes(self, name):
        """By a link or a button that leads to another page."""
        found = self.page.get_by_role("link", name=name).or_(self.page.get_by_role("button", name=name))
        with self.page.expect_navigation():
            found.first.click()

    def waits(self):
        expect(self.page.locator("main[aria-busy]")).to_have_count(0)

    def sees(self, text):
        expect(self.page.locator("main")).to_contain_text(text)


@contextmanager
def volunteering(page, club, pause=FAST, *, with_ledger=True):
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    application = Visitor(club, with_ledger=with_ledger).application
    server, faults = make_server("127.0.0.1", 0, application, threaded=True), []
    Thread(target=server.serve_forever, args=[0.01]).start()
    page.on("pageerror", faults.append)
    page.clock.install()
    try:
        yield Volunteer(page, f"http://127.0.0.1:{server.port}", pause)
    finally:
        server.shutdown()
    assert faults == []
