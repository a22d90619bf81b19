"""Birth years and juniors' names."""

from datetime import date

import pytest

from app.ledger.public.short_names import Shortener, short_name
from tests.site.pages import Site

BORN = date.today().year - 12


@pytest.fixture
def juniors(march):
    """Zoë is player 4, and her father Piotr 5."""
    march.run("player", "add", "Zoë Wójcik", "--born", BORN, "--classical", "1500", "--fide-id", "7654321")
    march.run("player", "add", "Piotr Wójcik", "--born", "1971", "--classical", "1900")
    march.add_games(["2026-04-02", "Zoë Wójcik", "Ada", "1-0", "", "Zoë Wójcik's birthday match"])
    march.run("period", "close", "2026-04")
    return march


def test_no_birth_year_is_shown_or_told_by_the_working(juniors):
    juniors.run("player", "edit", "Zoë", "--born", "1990", "--reason", "She is older", "--yes")
    juniors.run("player", "edit", "Zoë", "--born", BORN, "--yes")
    juniors.run("game", "edit", "2", "--result", "0-1", "--reason", f"It was the Zoë of {BORN}", "--yes")
    juniors.run("game", "edit", "2", "--result", "1-0", "--reason", "The one aged 12", "--yes")
    site = Site(juniors)
    assert site.mentions(rf"\b({BORN}|1990|1971|7654321|born|birth year|junior|older|aged)\b") == []
    assert "K is 40. Change: 40 × 0.66" in site["players/4/2026.html"].text
    assert site["errata.html"].text.count("A player's details were corrected.") == 2


def test_a_short_name_is_short_everywhere(juniors):
    juniors.run("player", "edit", "Piotr", "--name", "Piotr Nowak")
    juniors.run("game", "edit", "2", "--result", "0-1", "--reason", "WOJCIK, zoe lost; Wójcik's sheet", "--yes")
    juniors.run("player", "edit", "Zoë", "--name", "Zoë Kowal")
    assert "players/4.html" in Site(juniors).mentions("Kowal")
    before = juniors.db.read_bytes()
    site = Site(juniors, "--short-junior-names")
    assert site.mentions("w[oó]jcik|kowal") == []
    assert "Reason: Zoë K. lost; W.'s sheet" in site["errata.html"].text
    assert "Zoë K.'s birthday match" in site["events/1.html"].text
    assert {"Zoë K.", "Piotr Nowak"} <= {row["name"] for row in site.csv("lists/classical.csv")}
    assert juniors.db.read_bytes() == before


def test_the_stored_choice_holds_for_every_sheet(juniors):
    juniors.run("player", "edit", "Piotr", "--name", "Piotr Nowak")
    juniors.run("event", "add", "Zoë Wójcik Cup", "--system", "keizer")
    juniors.run("event", "enter", "Cup", "Zoë", "Ada", "Bruno", "Clara")
    for day in ("2026-05-07", "2026-05-14"):
        juniors.run("round", "pair", "--event", "Cup", "--date", day)
        juniors.run("round", "result", "--event", "Cup", 1, "1-0")
    juniors.run("period", "close", "2026-05")
    juniors.run("club", "public", "--short-junior-names")
    of_the_cup = ("standings", "standings --crosstable", "standings --working Zoë", "round show", "round outstanding")
    commands = ["ratings", "standings", "season", "seeding", "bulletin", "event entrants Cup"]
    for command in commands + [f"{each} --event Cup" for each in of_the_cup]:
        sheet = juniors.run(*command.split(), "--format", "html")
        assert "Zoë W." in sheet and "Wójcik" not in sheet, command
    assert "Zoë Wójcik" in juniors.numbers()


def test_a_juniors_merged_double_is_short_in_earlier_revisions(juniors):
    juniors.add_games(["2026-05-07", "Zoe Voychik", "Clara", "1-0"])
    juniors.run("period", "close", "2026-05")
    juniors.run("player", "merge", "Zoe Voychik", "Zoë Wójcik", "--yes")
    site = Site(juniors, "--short-junior-names")
    assert site.mentions("voychik|zoë wójcik") == []
    assert "Piotr Wójcik" in site["lists/classical.html"].text


def test_juniors_with_one_short_name_are_told_apart(juniors):
    juniors.run("player", "add", "Zoë White", "--born", BORN)
    names = [row[0] for row in Site(juniors, "--short-junior-names")["players/index.html"].rows]
    assert names[-2:] == ["Zoë W. (4)", "Zoë W. (6)"]


def test_an_erased_member_is_gone_after_a_rebuild(juniors):
    assert Site(juniors).mentions("Zoë")
    juniors.run("player", "erase", "Zoë", "--yes")
    site = Site(juniors)
    assert site.mentions("Zoë|^players/4") == []
    assert not (site.folder / "players" / "4").exists()
    assert site.broken_links() == []


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ada Marsh", "Ada M."),
        ("Marsh, Ada", "Ada M."),
        ("Marsh,Ada Jane", "Ada M."),
        ("Ada Jane Marsh", "Ada M."),
        ("Ada van der Berg", "Ada B."),
        ("Mei-Lin O'Rourke-Zhao", "Mei-Lin O."),
        ("Ada Marsh (U12)", "Ada M."),
        ("ada marsh", "ada M."),
        ("Илья Морозов", "Илья М."),
        ("A.Marsh", "A. M."),
        ("ada_marsh", "ada M."),
        ("Ada", "Ada"),
        ("Marsh,", "Marsh,"),
    ],
)
def test_short_names(name, short):
    assert short_name(name) == short


def test_an_adult_of_the_same_family_keeps_their_name_and_so_does_a_cup():
    names = Shortener([("Ada Marsh", "Ada M.")], ["Tom Marsh"])
    assert names.prose("Tom Marsh beat Ada Marsh. Marsh agreed, on Marshall's word.") == (
        "Tom Marsh beat Ada M. M. agreed, on Marshall's word."
    )
    assert names.title("Marsh Cup") == "Marsh Cup"
