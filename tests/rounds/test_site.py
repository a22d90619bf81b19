"""Every system on the public site."""

from pypdf import PdfReader

from tests.rounds.event import DAY, Event


def event_page(club):
    club.run("period", "close", "2026-03")
    club.run("site", "out")
    return (club.folder / "out" / "events" / "1.html").read_text("utf-8")


def test_a_keizers_page_has_its_working_its_outstanding_game_and_its_coming_round(club):
    event = Event(club, 5, "keizer")
    event.pair()
    event.results("1-0", "postponed")
    event.do("date", "--round", 2, "2099-01-08")
    page = event_page(club)
    assert all(words in page for words in ("won against Ada", "still to play Clara", "postponed", "8 January 2099"))


def test_a_bracket_keeps_a_name_as_text_on_the_site_and_in_a_pdf(club):
    event = Event(club, 3, "knockout")
    club.run("player", "edit", "Ada", "--name", "Ada <b>&amp;")
    event.pair(date=DAY)
    event.results("0-1")
    assert event_page(club).count(">Ada &lt;b&gt;&amp;amp;</text>") == 2
    club.run("standings", "--event", "Test", "-o", "cup.pdf")
    assert "Ada <b>&amp;" in PdfReader(club.folder / "cup.pdf").pages[0].extract_text()
