"""The front page, the close, and what can be looked up and taken away."""

import sqlite3
from contextlib import closing
from datetime import date
from io import BytesIO
from zipfile import ZipFile

from pypdf import PdfReader

from tests.club import Club
from tests.web.visitor import Visitor


def walk(desk):
    """Follows every link to a page, and gives the addresses."""
    seen, waiting = set(), {"/"}
    while waiting:
        seen.add(address := waiting.pop())
        page = desk.get(address)
        assert page.status == 200, address
        waiting |= {link.partition("#")[0] for link in page.links if link.startswith("/") and "." not in link} - seen
    return seen


def test_a_new_ledger_says_what_to_do_and_every_page_opens(club):
    desk = Visitor(club)
    assert "Welcome" in desk.get("/").text and "there are no games yet" in desk.get("/close").text
    assert {"/night", "/publish", "/season", "/rules"} <= walk(desk)


def test_every_link_of_a_club_in_use_leads_to_a_page(desk, march):
    march.run("game", "add", "Ada", "Dov", "1-0", "--date", "2026-04-02", "--event", "Cup", "--round", 1, "--new")
    march.run("game", "bye", "Clara", "--event", "Cup", "--round", 1)
    march.run("game", "edit", 1, "--result", "0-1", "--reason", "misread", "--yes")
    assert {"/games/3", "/players/4/working", "/events/1?crosstable=1"} <= walk(desk)


def test_the_close_is_previewed_and_then_published(desk, march):
    march.add_games(["2026-04-02", "Ada", "Clara", "1-0"])
    assert "Ready to close April 2026" in desk.get("/").text
    preview = desk.get("/close").press("Preview again", period="2026-04")
    assert "Ada +12 (1627)" in preview.text and march.json("ratings")["period"] == "2026-03"
    march.run("game", "edit", 2, "--result", "0-1")
    again = preview.press("Publish")
    assert "has changed since that preview" in again.text and "Ada -8 (1607)" in again.text
    assert "/ratings/classical.pdf?members=1" in again.press("Publish").links
    assert (march.json("ratings")["period"], march.numbers()["Ada"]) == ("2026-04", 1607)


def test_the_current_month_is_closed_only_on_request(club):
    club.run("game", "add", "Ada", "Bruno", "1-0", "--new")
    desk = Visitor(club)
    assert "Publish the lists" not in desk.get("/close").text and "/close?early=1" in desk.get("/close").links
    desk.get("/close?early=1").press("Publish")
    assert club.json("status")["last_closed"] == date.today().isoformat()[:7]


def test_downloads_are_what_the_command_line_writes(desk, march):
    march.run("player", "edit", "Clara", "--guest")
    march.run("ratings", "--live", "-o", "live.csv")
    assert desk.client.get("/ratings/classical.csv?period=live").data == (march.folder / "live.csv").read_bytes()
    march.run("standings", "--to", "2026-03-31", "-o", "season.csv")
    assert desk.client.get("/season.csv?to=2026-03-31").data == (march.folder / "season.csv").read_bytes()
    sheet = PdfReader(BytesIO(desk.client.get("/ratings/classical.pdf").data)).pages[0].extract_text()
    assert "1615" in sheet and "Clara" not in sheet
    march.run("site", "site")
    with ZipFile(BytesIO(desk.client.get("/site.zip").data)) as archive:
        assert archive.read("index.html") == (march.folder / "site" / "index.html").read_bytes()


def test_a_backup_is_a_ledger_and_an_unsound_one_is_said_to_be(desk, march):
    copy = Club(march.folder / "elsewhere", rules=None)
    copy.db.write_bytes(desk.client.get("/backup.db").data)
    assert copy.numbers() == {"Bruno": 1785, "Clara": 1700, "Ada": 1615}
    with closing(sqlite3.connect(march.db)) as other, other:
        other.execute("UPDATE starting_ratings SET rating = 2000")
    page = desk.get("/backup.db")
    assert "does not verify" in page.text and "/backup.db?unsound=1" in page.links
    assert desk.client.get("/backup.db?unsound=1").data.startswith(b"SQLite")


def test_a_search_that_finds_nobody_keeps_its_form(desk):
    page = desk.get("/games").press("Find", player="Adda", period="2026-03")
    assert "Nearest: Ada" in page.text and (page.value("player"), page.value("period")) == ("Adda", "2026-03")


def test_a_season_takes_the_tiebreaks_that_are_typed(desk):
    page = desk.get("/season").press("Show", tiebreaks="WIN")
    assert "WIN" in desk.client.get(next(link for link in page.links if ".csv" in link)).text.splitlines()[0].upper()
    assert page.press("Show", tiebreaks="LUCK").marked == ["tiebreaks"]
