"""A rebuild keeps the pages of months that are as they were, and always ends with the bytes of a first build."""

import random
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from app.reports.site import write_site
from app.reports.site.folder import last_build_in
from app.reports.site.manifest import MANIFEST
from tests.club import Club
from tests.site.pages import files_in

MONTHS = [f"{year}-{month:02}" for year in (2024, 2025, 2026) for month in (1, 4, 8, 11)][:9]
RATINGS = {"Ada Lee": 1600, "Bruno Ek": 1800, "Clara Voss": 1410, "Dev Rao": 1700, "Gil Guest": 1900}
NEXT_GAME = ("game", "add", "Ada Lee", "Dev Rao", "1-0", "--date", "2026-02-05")
CLOSE = ("period", "close", "2026-02")

CHANGES = {
    "one more month": [NEXT_GAME, CLOSE],
    "a first rating from an old pool": [
        *(("game", "add", "Nia New", name, "1-0", "--date", "2026-02-05") for name in RATINGS),
        CLOSE,
    ],
    "a late game is rated": [CLOSE],
    "a late game arrives": [("game", "add", "Clara Voss", "Dev Rao", "1-0", "--date", "2025-11-21")],
    "an old result": [("game", "edit", 4, "--result", "0F-1F", "--reason", "misread")],
    "a rename": [("player", "edit", "Dev Rao", "--name", "Dev Roy")],
    "a namesake": [("player", "add", "Ada Lee", "--namesake")],
    "a junior with the same short name": [("player", "add", "Nia Nash", "--born", 2015)],
    "a member leaves": [("player", "edit", "Bruno Ek", "--left")],
    "a guest joins": [("player", "edit", "Gil Guest", "--member")],
    "a member is merged into a guest": [("player", "add", "G Guest"), ("player", "merge", "G Guest", "Gil Guest")],
    "an erasure": [("player", "erase", "Clara Voss")],
    "the club's name": [("club", "rename", "Other Club")],
    "what is public": [("club", "public", "--full-junior-names", "--season-starts", 1)],
    "search engines": [("club", "public", "--search-engines")],
    "an old event's name": [("event", "edit", "Spring Cup", "--name", "Lee Cup")],
    "an old event's points": [("event", "edit", "Spring Cup", "--points", "3,1,0")],
    "an old event's entrants": [("event", "enter", "Spring Cup", "Nia New")],
    "an old event goes on": [(*NEXT_GAME, "--event", "Spring Cup"), CLOSE],
    "a rating is set": [("player", "rate", "Dev Rao", 1900, "--from", "2025-04", "--reason", "known")],
    "a game before the first close": [
        ("game", "add", "Ada Lee", "Dev Rao", "1-0", "--date", "2023-11-05", "--restate", "--reason", "found")
    ],
    "the name of a league that has only scores": [("event", "edit", "County League", "--name", "Shire League")],
    "an old match": [("match", "add", "--event", "County", "Oak", "Elm", "--date", "2025-04-09", "--score", "2-0")],
    "an old card": [("match", "board", 1, 1, "Una Idle", "-", "1F-0F")],
    "the name of a series": [("event", "edit", "Grand Prix", "--name", "Petit Prix")],
    "a series is finished": [("event", "finish", "Grand Prix")],
    "an earlier winner": [("honours", "add", "Spring Cup", "1998", "Ada Lee")],
    "other rules": [("rules", "set", "steady", "--from", "2025-01")],
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    club, dice = Club(tmp_path_factory.mktemp("built")), random.Random(3)
    club.add_players(**RATINGS)
    club.run("player", "edit", "Gil Guest", "--guest")
    club.run("player", "add", "Nia New", "--born", 2014)
    club.run("club", "public", "--season-starts", 12)
    club.add_games(
        *(
            [f"{month}-{day}", *dice.sample(list(RATINGS), 2), dice.choice(["1-0", "0-1", "1/2-1/2"])]
            for month in MONTHS
            for day in (10, 17, 24)
        ),
        ["2024-04-03", "Ada Lee", "Bruno Ek", "1-0", "rapid", "Spring Cup", 1],
        ["2024-08-03", "Nia New", "Dev Rao", "1-0"],
    )
    club.run("player", "add", "Una Idle")
    club.run("event", "add", "County League", "--system", "league", "--boards", 2)
    club.run("match", "add", "--event", "County", "Elm", "Oak", "--date", "2025-01-09", "--score", "1.5-0.5")
    club.run("event", "add", "Grand Prix", "--system", "series")
    club.run("event", "edit", "Spring Cup", "--series", "Grand Prix")
    club.run("period", "close", "2026-01", "--yes")
    club.run("game", "add", "Clara Voss", "Bruno Ek", "1-0", "--date", "2025-11-20")
    write_site(club.db, club.folder / "site")
    return club


@pytest.fixture
def again(built, tmp_path):
    return Club(shutil.copytree(built.folder, tmp_path / "again"), rules=None)


def bulletins_drawn(club):
    totals = {}
    write_site(club.db, club.folder / "site", progress=lambda step, done, total: totals.update({step: total}))
    return totals["Drawing the bulletins"]


def assert_rebuilt_as_at_first(club):
    for name in ("site", "first"):
        write_site(club.db, club.folder / name)
    assert files_in(club.folder / "site") == files_in(club.folder / "first")


@pytest.mark.parametrize("change", CHANGES)
def test_a_rebuild_has_the_bytes_of_a_first_build(again, change):
    for words in CHANGES[change]:
        again.run(*words, "--yes")
    assert_rebuilt_as_at_first(again)


def test_a_junior_comes_of_age_with_no_change_to_the_ledger(again, monkeypatch):
    monkeypatch.setattr("app.ledger.transaction.ledger.today", lambda: "2035-01-05")
    assert_rebuilt_as_at_first(again)
    assert "Nia New" in (again.folder / "site/news/2024-08.html").read_text("utf-8")


def test_a_new_match_keeps_the_months_before_its_league(again):
    again.run("match", "add", "--event", "County", "Oak", "Elm", "--date", "2026-02-09", "--score", "2-0")
    assert bulletins_drawn(again) == 14  # December 2024 to January 2026.


def test_a_clubs_own_table_of_pictures_does_not_stop_the_site(again):
    with closing(sqlite3.connect(again.db)) as connection:
        connection.executescript("CREATE TABLE photos (small blob, large); INSERT INTO photos VALUES (x'ff', x'ff00')")
    assert_rebuilt_as_at_first(again)


def test_only_the_months_from_the_last_build_on_are_drawn(again):
    again.run(*CLOSE)
    bulletins_drawn(again)
    again.run("player", "add", "Omar Late", "--classical", 1500)
    again.run("game", "add", "Omar Late", "Ada Lee", "1-0", "--date", "2026-03-05")
    again.run("period", "close", "2026-03")
    assert bulletins_drawn(again) == 2  # February now leads to March.


def test_a_years_pages_follow_its_december_and_outlast_it(club):
    club.add_players(Ada=1600, Bruno=1800)
    for month in ("2025-10", "2025-11", "2025-12", "2026-01"):
        club.run("game", "add", "Ada", "Bruno", "1-0", "--date", f"{month}-05")
        club.run("period", "close", month)
        for name in ("site", month):
            write_site(club.db, club.folder / name)
        assert files_in(club.folder / "site") == files_in(club.folder / month)


def test_a_page_that_has_gone_comes_back(again):
    before = files_in(again.folder / "site")
    (again.folder / "site/news/2024-04.html").unlink()
    write_site(again.db, again.folder / "site")
    assert files_in(again.folder / "site") == before


def test_another_release_keeps_no_page(again, monkeypatch):
    monkeypatch.setattr("app.reports.site.manifest._program", lambda: "another")
    assert bulletins_drawn(again) == 25  # January 2024 to January 2026.


def test_the_manifest_cannot_confirm_a_guess_at_the_ledgers_rows(again):
    """Somebody who guessed every row, but lacks the ledger's key, gets other fingerprints."""
    known = last_build_in(again.folder / "site").fingerprints
    with closing(sqlite3.connect(again.db)) as connection, connection:
        connection.execute("UPDATE club SET salt = 'a guess'")
    write_site(again.db, again.folder / "guess")
    guessed = last_build_in(again.folder / "guess").fingerprints
    assert len(guessed) == 25 and set(known.values()).isdisjoint(guessed.values())


def test_an_evening_changes_only_the_pages_that_tell_of_it(again):
    before = files_in(again.folder / "site")
    again.run(*NEXT_GAME)
    write_site(again.db, again.folder / "site")
    changed = {address for address, content in files_in(again.folder / "site").items() if before[address] != content}
    own = {f"players/{player}{page}" for player in (1, 4) for page in (".html", ".csv", "/2026.html")}
    assert changed - {MANIFEST} == {"index.html", "embed/index.html", "players/index.html", *own}


def test_a_finished_leagues_bulletin_outlasts_the_day_of_a_fixture_never_played(again, monkeypatch):
    again.run("match", "add", "--event", "County", "Oak", "Elm", "--date", "2026-04-20")
    again.run("event", "finish", "County League", "--yes")
    monkeypatch.setattr("app.ledger.transaction.ledger.now", lambda: datetime(2026, 4, 19, 20))
    write_site(again.db, again.folder / "site")
    monkeypatch.setattr("app.ledger.transaction.ledger.now", lambda: datetime(2026, 4, 21, 20))
    assert_rebuilt_as_at_first(again)
