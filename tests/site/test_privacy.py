"""Birth years and juniors' names."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from app.ledger.public.short_names import Shortener, short_name
from tests.club import Club
from tests.site.pages import Site
from tests.web.visitor import Visitor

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
    juniors.run(
        "game",
        "edit",
        "2",
        "--result",
        "0-1",
        "--reason",
        "WOJCIK, zoe lost; Wójcik's sheet",
        "--publish-reason",
        "--yes",
    )
    juniors.run("player", "edit", "Zoë", "--name", "Zoë Kowal")
    before = juniors.db.read_bytes()
    site = Site(juniors)
    assert site.mentions("w[oó]jcik|kowal") == []
    assert "Reason: Zoë K. lost; W.'s sheet" in site["errata.html"].text
    assert "Zoë K.'s birthday match" in site["events/1.html"].text
    assert {"Zoë K.", "Piotr Nowak"} <= {row["name"] for row in site.csv("lists/classical.csv")}
    assert juniors.db.read_bytes() == before


def test_every_sheet_has_short_names(juniors):
    juniors.run("player", "edit", "Piotr", "--name", "Piotr Nowak")
    juniors.run("event", "add", "Zoë Wójcik Cup", "--system", "keizer")
    juniors.run("event", "enter", "Cup", "Zoë", "Ada", "Bruno", "Clara")
    for day in ("2026-05-07", "2026-05-14"):
        juniors.run("round", "pair", "--event", "Cup", "--date", day)
        juniors.run("round", "result", "--event", "Cup", 1, "1-0")
    juniors.run("period", "close", "2026-05")
    of_the_cup = ("standings", "standings --crosstable", "standings --working Zoë", "round show", "round outstanding")
    commands = ["ratings", "standings", "season", "seeding", "bulletin", "event entrants Cup"]
    for command in commands + [f"{each} --event Cup" for each in of_the_cup]:
        sheet = juniors.run(*command.split(), "--format", "html")
        assert "Zoë W." in sheet and "Wójcik" not in sheet, command
        juniors.run(*command.split(), "--output", "sheet.txt")
        sheet = (juniors.folder / "sheet.txt").read_text("utf-8")
        assert "Zoë W." in sheet and "Wójcik" not in sheet, command
    assert "Zoë Wójcik" in juniors.numbers()


def test_a_juniors_merged_double_is_short_in_earlier_revisions(juniors):
    juniors.add_games(["2026-05-07", "Zoe Voychik", "Clara", "1-0"])
    juniors.run("period", "close", "2026-05")
    juniors.run("player", "merge", "Zoe Voychik", "Zoë Wójcik", "--yes")
    site = Site(juniors)
    assert site.mentions("voychik|zoë wójcik") == []
    assert "Piotr Wójcik" in site["lists/classical.html"].text


def test_juniors_with_one_short_name_are_told_apart(juniors):
    juniors.run("player", "add", "Zoë White", "--born", BORN)
    names = [row[0] for row in Site(juniors)["players/index.html"].rows]
    assert names[-2:] == ["Zoë W. (4)", "Zoë W. (6)"]


def test_a_club_can_choose_full_names_or_shorten_everybodys(juniors):
    juniors.run("club", "public", "--full-junior-names")
    assert "Zoë Wójcik" in Site(juniors)["lists/classical.html"].text
    juniors.run("player", "erase", "Clara", "--yes")
    juniors.run("club", "public", "--short-names")
    site = Site(juniors)
    assert site.mentions("Wójcik|Erased P\\.") == [] and "Piotr W." in site["lists/classical.html"].text


def test_a_school_starts_with_every_name_short_and_names_no_loser(tmp_path):
    school = Club(tmp_path, rules="open")
    school.add_games(*([day, "Ada Marsh", "Bruno Ek", "1-0"] for day in ("2026-03-05", "2026-04-02")))
    school.run("period", "close", "2026-04")
    site = Site(school)
    assert site.mentions(r"Marsh|\bEk\b|Biggest losses") == [] and "Biggest gains" in site["index.html"].text


def test_the_choice_counts_the_members_whom_it_cannot_cover(juniors):
    juniors.run("player", "add", "Gil Guest", "--guest")
    assert "public in full: 3." in juniors.run("club", "public", "--short-junior-names")
    assert all("public in full: 3." in Visitor(juniors).get(page).text for page in ("/public", "/publish"))
    assert "members-without-birth-year" in juniors.codes("club", "public")
    assert "members-without-birth-year" not in juniors.codes("club", "public", "--short-names")


def test_a_child_too_old_for_the_junior_k_still_has_a_short_name(juniors):
    (juniors.folder / "rules.toml").write_text('base = "club"\njunior_age = 8')
    juniors.run("rules", "set", "rules.toml", "--yes")
    assert Site(juniors).mentions("Zoë Wójcik") == []


@pytest.mark.parametrize(("chose_them", "shown"), [(False, "first name and initial"), (True, "public in full.")])
def test_an_upgrade_keeps_full_names_only_where_they_were_chosen(tmp_path, chose_them, shown):
    club = Club(tmp_path, rules=None)
    shutil.copyfile(Path(__file__).parents[1] / "formats/0002/evening.db", club.db)
    with closing(sqlite3.connect(club.db)) as file, file:
        assert file.execute("SELECT value FROM publicity WHERE name = 'short_junior_names'").fetchone() == ("false",)
        deeds = '[{"kind":"public choice made","facts":{"choice":"short_junior_names","value":false}}]'
        if chose_them:
            file.execute(
                "INSERT INTO log (at, action, summary, deeds) SELECT max(at), 'club public', '', ? FROM log", [deeds]
            )
    assert any(line.startswith("Juniors") and shown in line for line in club.run("club", "public").splitlines())
    assert ("Juniors' names are public in full." in [each["summary"] for each in club.json("log")]) == chose_them


def test_the_page_of_downloads_for_members_offers_no_list_with_full_names(juniors):
    links = Visitor(juniors).get("/publish").links
    assert any(".xlsx" in link for link in links) and not any(".csv" in link for link in links)


def test_the_site_does_not_say_when_a_child_plays_next(juniors):
    for event, year, player in (("Family Cup", 2098, "Zoë"), ("Veterans", 2099, "Piotr")):
        days = "--start", f"{year}-01-08", "--end", f"{year}-01-22"
        juniors.run("event", "add", event, "--system", "round-robin", *days)
        juniors.run("event", "enter", event, player, "Ada", "Bruno")
        juniors.run("round", "pair", "--event", event, "--date", f"{year}-01-08")
        juniors.run("round", "date", "--event", event, "--round", 2, f"{year}-01-15", "--every", 7)
    site = Site(juniors)
    assert site.mentions(r"\b2098\b") == []
    assert "Zoë W." in site["events/2.html"].text and "15 January 2099" in site["events/3.html"].text
    assert "15 January 2099" in site["news/2026-04.html"].text
    assert "15 January 2098" in juniors.run("bulletin")
    juniors.run("club", "public", "--full-junior-names")
    assert "15 January 2098" in Site(juniors)["events/2.html"].text


def test_k_is_only_in_the_working(juniors):
    juniors.run("player", "edit", "Piotr", "--born", BORN, "--yes")
    assert "K 20 → 40" in juniors.run("errata") and juniors.ratings()["Zoë Wójcik"]["k"] == 40
    site = Site(juniors)
    assert "k" not in site.csv("lists/classical.csv")[0] and "Piotr" not in site["errata.html"].text
    assert site.mentions(r"K \d+ -|>K<") == ["rules.html"] and "K is 40" in site["players/4/2026.html"].text
    assert "| K |" not in " ".join(juniors.run("ratings", "--format", "md").split())


def test_no_junior_is_among_the_biggest_losses(juniors):
    juniors.add_games(["2026-05-07", "Ada", "Zoë Wójcik", "1-0"], ["2026-05-07", "Bruno", "Piotr Wójcik", "0-1"])
    juniors.run("period", "close", "2026-05")
    assert [row["text"] for row in juniors.json("bulletin")["items"] if row["title"] == "Biggest losses"] == ["Bruno"]


def test_a_surname_that_is_one_of_our_words_leaves_the_errata_whole(juniors):
    juniors.run("player", "add", "Tom Game", "--born", BORN)
    juniors.run("game", "edit", 1, "--result", "0-1", "--reason", "misread", "--yes")
    assert "Game 1 is now: Ada 0-1 Bruno" in Site(juniors)["errata.html"].text


def test_search_engines_are_asked_to_stay_out_unless_invited(juniors):
    def asks():
        return {b"noindex" in page.read_bytes() for page in Site(juniors).folder.rglob("*.html")}

    assert asks() == {True}
    assert all("noindex" in juniors.run(sheet, "--format", "html") for sheet in ("ratings", "bulletin"))
    juniors.run("club", "public", "--search-engines")
    assert asks() == {False}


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
