"""On a phone, the figure that a table is for is never off screen."""

# ruff: noqa: F811
import json

import pytest

from tests.browser import browser, page  # noqa: F401
from tests.club import Club
from tests.firefox import firefox
from tests.site.pages import Site

BRUNO, TAMSIN = "Bruno Wolfeschlegelsteinhausenbergerdorff", "Tamsin O'Rourke-Émery"
CHIEF_COLUMNS = {
    "index.html": ["Rating", "Change", "At the top"],
    "lists/classical.html": ["Rating", "Change"],
    "lists/classical/2026-04.html": ["Now", "By"],
    "lists/index.html": ["Classical"],
    "players/index.html": ["Classical", "Rapid", "Blitz"],
    "players/2.html": ["Rating", "Change", "Score", "Points", "Won", "Drawn", "Lost"],
    "players/2/2026.html": ["Gap", "Expected", "Score", "Not counted"],
    "errata.html": ["Was", "Now", "By"],
    "events/1.html": ["No.", "Points"],
    "events/2.html": ["No.", "Score", "Adds"],
    "seasons/2025-classical.html": ["Before", "After", "Gain"],
    "news/2026-04.html": [],
    "rules.html": ["Lower", "Gives"],
}
# A cell is in view if it is the thing on top at both its ends. A crosstable is tried scrolled to either end.
HIDDEN_CELLS = """(titles => {
  for (const folded of document.querySelectorAll("details")) folded.open = true;
  const width = document.documentElement.clientWidth, seen = new Set();
  const faults = document.documentElement.scrollWidth > width ? ["the page is too wide"] : [];
  for (const table of document.querySelectorAll("table")) {
    [...table.rows[0].cells].forEach((head, index) => {
      const title = head.textContent.trim();
      if (!titles.includes(title)) return;
      seen.add(title);
      const cells = [...table.tBodies[0].rows].map(row => row.cells[index]).filter(cell => cell.textContent.trim());
      for (const scrolled of table.closest(".crosstable") ? [0, 9999] : [0]) {
        for (const cell of cells) {
          window.scrollBy(0, cell.getBoundingClientRect().top - 100);
          table.parentElement.scrollLeft = scrolled;
          const text = document.createRange();
          text.selectNodeContents(cell);
          const { left, right, top } = text.getBoundingClientRect();
          const onTop = [left + 1, right - 1].map(x => document.elementFromPoint(x, top + 6));
          if (!onTop.every(each => cell.contains(each))) faults.push(title);
        }
      }
    });
  }
  return [...new Set(faults), ...titles.filter(title => !seen.has(title)).map(title => `no column ${title}`)];
})(%s)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Tamsin, who is player 2, has a plain month and one with a forfeit and a gap of over 400."""
    club = Club(tmp_path_factory.mktemp("club"))
    others = [f"Player Number{letter}" for letter in "ABCDEFG"]
    club.add_players(**{BRUNO: 2100, TAMSIN: 1600}, **dict.fromkeys(others, 1700))
    rounds = [["2026-04-09", BRUNO, other, "1-0", "", "Cup", number] for number, other in enumerate(others, 1)]
    club.add_games(
        ["2026-03-05", TAMSIN, BRUNO, "0-1"],
        ["2026-04-02", TAMSIN, BRUNO, "1-0"],
        ["2026-04-03", TAMSIN, others[0], "1F-0F"],
        *rounds,
    )
    club.add_games(["2026-04-16", "Nina New", others[1], "1-0"], ["2026-04-23", "Nina New", others[2], "1-0"])
    club.run("period", "close", "2026-04")
    club.run("game", "void", "11", "--reason", "Never played", "--yes")
    club.run("game", "edit", "2", "--result", "1/2-1/2", "--reason", "Misread", "--yes")
    club.run("event", "add", "Winter", "--system", "keizer")
    club.run("game", "add", TAMSIN, BRUNO, "1-0", "--date", "2026-05-07", "--event", "Winter", "--round", 1)
    return Site(club)


def faults_on_phones(site, evaluate_at):
    return {
        (address, width): faults
        for address, titles in CHIEF_COLUMNS.items()
        for width in (320, 390)
        if (faults := evaluate_at(width, (site.folder / address).as_uri(), HIDDEN_CELLS % json.dumps(titles)))
    }


def test_the_chief_figures_are_in_view_in_chromium(site, page):
    def evaluate_at(width, address, expression):
        page.set_viewport_size({"width": width, "height": 740})
        page.goto(address)
        return page.evaluate(expression)

    assert faults_on_phones(site, evaluate_at) == {}


def test_the_chief_figures_are_in_view_in_firefox(site, tmp_path):
    with firefox(tmp_path) as running:
        assert faults_on_phones(site, running.evaluate_at) == {}


@pytest.mark.parametrize("typed", ["orourke", "O’Rourke emery"])
def test_the_front_page_finds_a_name_whatever_its_apostrophes_and_accents(site, page, typed):
    page.goto((site.folder / "index.html").as_uri())
    assert page.locator(".found a:visible").count() == 0
    page.get_by_role("searchbox").fill(typed)
    assert page.locator(".found span").all_text_contents() == [TAMSIN]
    page.get_by_role("searchbox").press("Enter")
    page.wait_for_url("**/players/2.html")
