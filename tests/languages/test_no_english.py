"""In a made-up language no English reaches a member, and nothing but English reaches a program."""

import shutil

import pytest

from tests.club import Club
from tests.languages.made_up import PAGES, english_in, in_words, rich_club, speak_made_up


@pytest.fixture(scope="module")
def rich(tmp_path_factory):
    club = rich_club(tmp_path_factory.mktemp("rich"))
    speak_made_up(club)
    return club


def test_no_english_reaches_a_member_and_files_for_programs_do_not_change(rich, tmp_path, home):
    found = english_in((page for pages in PAGES.values() for page in pages(rich)), rich)
    assert not found, in_words(found)

    english = Club(tmp_path, rules=None)
    shutil.copy(rich.db, english.db)
    english.run("club", "language", "en")
    english.run("site", "site")
    own, others = (
        {
            file.relative_to(each.folder): file.suffix == ".csv" and file.read_bytes()
            for file in each.folder.glob("site/**/*")
        }
        for each in (english, rich)
    )
    assert own == others
    for command in ("bulletin", "season", "ratings", "errata"):
        assert rich.json(command) == english.json(command)


@pytest.mark.parametrize("rules", ["club", "fide", "open", "steady", "uscf-style"])
def test_the_rules_and_workings_of_every_preset_are_translated(tmp_path, rules):
    club = Club(tmp_path, rules=rules)
    club.add_players(Ada=1410, Bruno=2300, Clara=1700, Dev="", Emil="")
    games = [("Dev", each, result) for each in ("Ada", "Bruno", "Clara", "Emil") for result in ("1-0", "1/2-1/2")]
    club.add_games(*([f"2026-0{3 + day % 2}-1{day}", *game] for day, game in enumerate(games)))
    club.add_games(["2026-03-20", "Clara", "Ada", "1-0", "blitz"], ["2026-03-21", "Bruno", "Ada", "+/-"])
    club.add_games(["2026-03-22", "Clara", "Ada", "1-0"], ["2026-03-23", "Bruno", "Ada", "1-0"])
    club.run("period", "close", "2026-04", "--yes")
    speak_made_up(club)
    found = english_in(PAGES["site"](club), club)
    assert not found, in_words(found)


def test_english_would_be_found(march):
    assert english_in([("a.html", b'<p title="Won">Ada <b>beat</b> Bruno')], march) == {"a.html": ["Won", "beat"]}
