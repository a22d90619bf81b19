"""The site leads with what is on, from a club's first round, and its tables can stand in another site."""

import re
from datetime import datetime

import pytest

from tests.site.pages import Site
from tests.web.visitor import Visitor

FOUR = {"Ada Lee": 1900, "Bruno Ek": 1800, "Clara Voss": 1700, "Dev Rao": 1600}


def tabs(site):
    bar = re.search('<nav aria-label="Main">(.*?)</nav>', site.files()["index.html"].decode(), re.S)[1]
    return re.findall(">([^<]+)</a>", bar)


def pair_round_one(club, name, day):
    club.run("event", "add", name, "--system", "swiss", "--rounds", 3)
    club.run("event", "enter", name, *FOUR)
    club.run("round", "pair", "--event", name, "--date", day)


def test_an_empty_club_has_a_whole_site(club):
    site = Site(club)
    assert "No game has been played yet." in site["index.html"].text
    assert site.broken_links() == []


def test_round_one_is_posted_before_any_close_and_no_rating_list_is(club):
    club.add_players(**FOUR)
    pair_round_one(club, "Open", "2026-03-05")
    site = Site(club)
    home = site["index.html"]
    assert "Coming up Open, round 1 5 March 2026" in home.text
    assert [set(row[1:]) for row in home.rows[1:]] == [{"Ada Lee", "Clara Voss"}, {"Bruno Ek", "Dev Rao"}]
    assert tabs(site) == ["Players", "Events", "Rules"]
    assert "No rating list is published yet." in site["lists/classical.html"].text
    assert site.broken_links() == []


def test_the_last_evening_comes_first_and_an_event_that_stopped_long_ago_is_not_running(club):
    club.add_players(**FOUR)
    club.add_games(
        ["2025-10-02", "Ada Lee", "Dev Rao", "1-0", "", "Old Ladder"],
        ["2026-03-05", "Ada Lee", "Bruno Ek", "1-0", "", "Ladder"],
        ["2026-03-12", "Clara Voss", "Ada Lee", "0-1", "", "Ladder"],
        ["2026-03-12", "Bruno Ek", "Dev Rao", "1/2-1/2"],
    )
    site = Site(club)
    home = site["index.html"]
    assert "Latest results 12 March 2026 Ladder" in home.text
    assert (home.rows[1], home.rows[3]) == (["Clara Voss", "0-1", "Ada Lee"], ["Bruno Ek", "½-½", "Dev Rao"])
    assert home.rows[5] == ["1", "Ada Lee", "2", "2"]
    assert home.text.index("Old Ladder") > home.text.index("Earlier events")
    assert site["embed/index.html"].rows == home.rows[:4]


def test_only_a_list_with_games_has_a_tab_and_old_pages_gain_it(club):
    club.add_players(**FOUR)
    club.add_games(["2026-01-08", "Ada Lee", "Bruno Ek", "1-0"])
    club.run("period", "close", "2026-03", "--yes")
    assert tabs(Site(club)) == ["Classical", "Players", "Events", "News", "Archive", "Rules"]
    club.add_games(["2026-04-02", "Ada Lee", "Bruno Ek", "1-0", "blitz"])
    club.run("period", "close", "2026-04", "--yes")
    site = Site(club)
    assert tabs(site)[:3] == ["Classical", "Blitz", "Players"]
    assert "../lists/blitz.html" in site["news/2026-01.html"].links
    assert "lists/rapid.html" in site.files()


def test_a_juniors_name_and_days_stay_off_the_front_page_and_the_bare_ones(club, monkeypatch):
    club.add_players(**FOUR)
    club.run("player", "edit", "Dev Rao", "--born", 2015)
    club.add_games(["2026-03-05", "Dev Rao", "Ada Lee", "1-0"])
    monkeypatch.setattr("app.ledger.transaction.ledger.now", lambda: datetime(2026, 3, 5, 20))
    monkeypatch.setattr("app.ledger.transaction.ledger.today", lambda: "2026-03-05")
    pair_round_one(club, "Dev Rao Cup", "2026-03-12")
    site = Site(club)
    assert "Dev R. Cup, round 1" in site["embed/index.html"].text
    assert site.mentions("Rao|12 March|2026-03-12") == []
    assert "March" not in site["index.html"].text


@pytest.mark.parametrize(
    ("second_round", "shown"),
    [
        # The points are 2, 1, 1 and 0. Bruno and Clara have a win each, so no tie-break parts them.
        ([("Ada Lee", "Clara Voss", "1-0"), ("Bruno Ek", "Dev Rao", "1-0")], []),
        # Ada, Bruno and Dev have 1 each, and only Ada has won a game.
        (
            [("Bruno Ek", "Dev Rao", "1/2-1/2"), ("Dev Rao", "Bruno Ek", "1/2-1/2"), ("Clara Voss", "Ada Lee", "1-0")],
            ["WIN"],
        ),
    ],
)
def test_a_table_shows_the_tiebreaks_that_decided_a_place_and_its_download_has_all(club, second_round, shown):
    club.add_players(**FOUR)
    club.run("event", "add", "Cup", "--tiebreaks", "WIN,WON")
    games = [("Ada Lee", "Bruno Ek", "1-0"), ("Clara Voss", "Dev Rao", "1-0"), *second_round]
    club.add_games(*([f"2026-03-{day:02}", *game, "", "Cup"] for day, game in enumerate(games, 1)))
    site = Site(club)
    for page in ("events/1.html", "embed/events/1.html"):
        assert [title for title in site[page].rows[0] if title in ("WIN", "WON")] == shown
    assert {"WIN", "WON"} <= set(site.csv("events/1.csv")[0])


@pytest.fixture
def cup(club):
    club.add_players(**FOUR)
    club.add_games(
        ["2026-03-05", "Ada Lee", "Bruno Ek", "1-0", "", "Cup", 1],
        ["2026-03-12", "Bruno Ek", "Ada Lee", "1/2-1/2", "", "Cup", 2],
        ["2026-03-19", "Clara Voss", "Ada Lee", "1-0"],
    )
    club.run("period", "close", "2026-03")
    return club


def test_each_table_has_a_bare_page_and_the_line_that_frames_it(cup):
    site = Site(cup)
    for page, bare in {
        "index.html": "embed/index.html",
        "lists/classical.html": "embed/lists/classical.html",
        "events/1.html": "embed/events/1-crosstable.html",
        "events/honours.html": "embed/events/honours.html",
    }.items():
        assert f'<iframe src="https://YOUR-SITE/{bare}"' in site[page].text
        assert "nav" not in site[bare].tags and "iframe" not in site[page].tags
        assert all(row in site[page].rows for row in site[bare].rows)
    assert site["embed/lists/classical.html"].rows[1][:2] == ["1", "Ada Lee"]
    assert site.broken_links() == []


def test_the_line_to_paste_has_the_published_address(cup):
    cup.run("publish", "--to", cup.folder / "host", "--web", "https://club.example/chess/", "--yes")
    assert 'src="https://club.example/chess/embed/events/1.html"' in Site(cup)["events/1.html"].text


def test_wins_and_losses_are_marked_and_no_date_is_in_figures(cup):
    cup.run("game", "edit", 2, "--result", "0-1", "--reason", "Misread", "--yes")
    site = Site(cup)
    tones = re.findall(r"data-tone=(\w+)>([^<\n]+)", site.files()["players/1/2026.html"].decode())
    assert tones == [("won", "1"), ("won", "1"), ("lost", "0")]
    assert "data-tone=lost>1b0" in site.files()["events/1.html"].decode()
    pages = [address for address in site.files() if address.endswith(".html")]
    assert [address for address in pages if re.search(r"\d{4}-\d\d", site[address].text)] == []


def test_official_ratings_stand_beside_the_clubs_only_by_choice(cup):
    cup.run("import", "players", cup.table("ecf.csv", ["name", "rating"], [["Dev Rao", 2011]]), "--official", "ECF")
    assert Site(cup).mentions("2011") == []
    cup.run("club", "public", "--official-ratings")
    site = Site(cup)
    for page in ("lists/classical.html", "embed/lists/classical.html"):
        assert site[page].rows[0][2:4] == ["Rating", "ECF"]
        assert site[page].rows[4][1:4] == ["Dev Rao", "1600", "2011"]


def test_only_a_correction_since_the_last_close_stands_above_the_graph(cup):
    def boxes():
        return Site(cup).files()["players/1.html"].decode().count('class="aside"')

    for result in ("0-1", "1-0"):
        cup.run("game", "edit", 2, "--result", result, "--reason", "Misread", "--yes")
    assert boxes() == 1
    cup.run("period", "close", "2026-04", "--yes")
    assert boxes() == 0
    assert "Earlier corrections (2)" in Site(cup)["players/1.html"].text


def test_a_player_under_the_floor_is_told_why_and_her_sums_come_before_her_games(club):
    club.add_players(**dict.fromkeys(FOUR, 1400))
    club.run("player", "add", "Nia New")
    results = ["1/2-1/2", *["0-1"] * 7]
    days = [f"2026-{month}-{day}" for month in ("03", "04") for day in (11, 12, 13, 14)]
    club.add_games(*([day, "Nia New", name, each] for day, name, each in zip(days, [*FOUR] * 2, results, strict=True)))
    club.run("period", "close", "2026-04", "--yes")
    site = Site(club)
    assert "The club's ratings begin at 1400, and the results so far come to less." in site["players/5.html"].text
    april = site["players/5/2026.html"].text.partition("April 2026, classical")[2]
    assert april.index("Score: ½ from 8 games.") < april.index("The games behind these sums: 8") < april.index("Ada")


def test_two_revisions_are_downloaded_under_two_names(cup):
    cup.run("game", "edit", 2, "--result", "0-1", "--reason", "Misread", "--yes")
    files, desk = Site(cup).files(), Visitor(cup).client
    for number, page, name in ((1, "2026-03-r1", "2026-03.csv"), (2, "2026-03", "2026-03-revision-2.csv")):
        assert f'download="chess-club-classical-{name}"' in files[f"lists/classical/{page}.html"].decode()
        reply = desk.get(f"/ratings/classical.csv?period=2026-03&revision={number}")
        assert reply.headers["Content-Disposition"].endswith(name)
