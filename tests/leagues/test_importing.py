"""Tables of matches, and tables of games that are cards."""

import pytest

from tests.leagues.league import League
from tests.web.visitor import Visitor

FIRST = [
    (1, "2026-03-05", "Ash", "Elm", "2-0"),
    (1, "2026-03-05", "Fir", "Oak", "1-1"),
    (2, "2026-03-12", "Elm", "Fir", ""),
]
STORED = [(1, "Ash", "Elm", 2, 0), (1, "Fir", "Oak", 1, 1), (2, "Elm", "Fir", None, None)]


@pytest.fixture
def division(league):
    league.club.run(*league.importing(FIRST))
    return league


def test_a_growing_table_asks_nothing_and_is_undone_step_by_step(division):
    club = division.club
    assert club.json(*division.importing(FIRST))["import"] is None
    grown = [*FIRST[:2], (*FIRST[2][:4], "½-1½"), (2, "2026-03-12", "Oak", "Ash", "0-2")]
    assert club.json(*division.importing(grown)) | {"file": ""} == {
        "import": 3, "file": "", "added": 1, "already_there": 2, "changed": 1, "removed": 0,
    }  # fmt: skip
    club.run("import", "undo", 3, "--yes")
    assert division.matches() == STORED
    club.run("import", "undo", 2, "--yes")
    assert division.matches() == []
    club.run("event", "remove", "League", "--yes")


def test_corrections_and_removals_by_hand_outlast_the_file(division):
    division.club.run("match", "edit", 1, "--score", "0-2", "--date", "2026-03-06")
    division.club.run("match", "remove", 2, "--yes")
    division.club.run(*division.importing(FIRST))
    assert division.matches() == [(1, "Ash", "Elm", 0, 2), STORED[2]]


def test_a_changed_score_is_asked_about_once_and_an_old_file_changes_nothing(division):
    club, changed = division.club, [(*FIRST[0][:4], "1-1"), *FIRST[1:]]
    assert "changed-match" in club.codes(*division.importing(changed))
    assert division.matches() == STORED
    club.run(*division.importing(changed, "--replace"))
    assert "earlier-version" in club.codes(*division.importing(FIRST))
    assert division.matches()[0] == (1, "Ash", "Elm", 1, 1)
    again = [(*FIRST[0][:4], "0-2"), *FIRST[1:]]
    club.run(*division.importing(again, "--leave-line", 2))
    club.run(*division.importing(again))
    assert division.matches()[0] == (1, "Ash", "Elm", 1, 1)


def test_a_respelt_team_is_asked_about(division):
    club, respelt = division.club, [(1, "2026-03-05", "Ashford", "Elm", "2-0"), *FIRST[1:]]
    assert "rename" in club.codes(*division.importing(respelt))
    club.run(*division.importing(respelt, "--replace"))
    assert division.matches() == [(1, "Ashford", "Elm", 2, 0), *STORED[1:]]
    club.run("import", "undo", 3, "--yes")
    assert division.matches() == STORED


def test_rows_that_have_gone_stay_unless_that_is_asked_for(division):
    assert "matches-gone" in division.club.codes(*division.importing(FIRST[1:]))
    assert division.matches() == STORED
    division.club.run(*division.importing(FIRST[1:], "--void-missing"))
    assert division.matches() == STORED[1:]


def test_a_table_finds_the_match_that_has_a_card(league):
    league.with_a_card()
    league.club.run(*league.importing([(1, "", "Harbour", "Nordvik", "1.5-0.5")]))
    assert league.matches() == [(1, "Harbour", "Nordvik", 1.5, 0.5)]


@pytest.mark.parametrize(
    "row", [(3, "", "Ash", "ash", ""), (3, "", "Ash", "Oak", "3-1"), (3, "", "Ash", "Oak", "won"), FIRST[0]]
)
def test_a_bad_row_stops_the_file(league, row):
    assert league.club.refusal_code(*league.importing([*FIRST, row])) == "bad-rows"


@pytest.mark.parametrize(
    "text",
    [
        "Round;Date;Home team;Away team;Home score;Away score\n1;15.03.2026;Ash;Elm;1,5;0,5\n;;Oak;bye;;\n",
        "Division 2\nHome\tResult\tAway\nRound 1, 15 March 2026\nAsh\t1½ - ½\tElm\n",
        "Rd,Team,Score,Score,Team,Date\n1,Ash,1.5,0.5,Elm,15/03/2026\n",
    ],
)
def test_tables_as_leagues_write_them(league, text):
    (league.club.folder / "table.txt").write_text(text, "utf-8")
    league.club.run("import", "matches", "table.txt", "--event", "League")
    assert league.matches() == [(1, "Ash", "Elm", 1.5, 0.5)]
    assert league.club.json("match", "list")[0]["date"] == "2026-03-15"


COLUMNS = ("date", "round", "home team", "away team", "board", "white", "black", "result")
BOARDS = [
    ("2026-03-05", 1, "Harbour", "Nordvik", 1, "Vic Away", "Ada", "0-1"),
    ("2026-03-05", 1, "Harbour", "Nordvik", 2, "Bruno", "Wen Away", "1/2-1/2"),
    ("2026-03-12", 2, "Elm", "Harbour", 1, "Ada", "Xan Away", "0-1"),
    ("2026-03-12", 2, "Elm", "Harbour", 2, "default", "Bruno", "0-1"),
]


def test_a_table_of_games_with_teams_becomes_cards(club):
    """The away team has White on board 1 here, which Ada's two matches show."""
    club.add_players(Ada=1600, Bruno=1600)
    words = "import", "games", club.table("cards.csv", COLUMNS, BOARDS), "--event", "League"
    club.run(*words)
    assert club.json(*words)["files"][0]["import"] is None

    def scores():
        return [(each["home"], each["home_score"], each["away_score"]) for each in club.json("match", "list")]

    assert scores() == [("Harbour", 1.5, 0.5), ("Elm", 1, 1)]
    assert {each["name"] for each in club.json("player", "list") if each["membership"] == "member"} == {"Ada", "Bruno"}
    club.table("cards.csv", COLUMNS, [(*BOARDS[0][:7], "1-0"), *BOARDS[1:]])
    club.run(*words, "--replace")
    assert scores()[0] == ("Harbour", 0.5, 1.5)
    for import_id in (3, 2):
        club.run("import", "undo", import_id, "--yes")
    assert (scores(), club.json("event", "list")) == ([], [])


def test_cards_may_name_the_home_and_away_players(league):
    columns = (
        "date",
        "home team",
        "away team",
        "board",
        "home player",
        "home rating",
        "away player",
        "away rating",
        "result",
    )
    rows = [
        ("2026-03-05", "Harbour", "Nordvik", 1, "Ada", 1650, "Vic Away", 1800, "1-0"),
        ("2026-03-05", "", "", 2, "Bruno", "", "Wen Away", 1700, "1-0"),
    ]
    league.club.run("import", "games", league.club.table("cards.csv", columns, rows), "--event", "League")
    assert league.matches() == [(None, "Harbour", "Nordvik", 2, 0)]
    first = league.club.json("match", "show", 1)["boards"][0]
    assert (first["home_rating"], first["away_rating"]) == (1600, 1800)


def test_an_event_that_was_imported_without_its_teams_becomes_a_league(club):
    club.add_players(Ada=1600, Bruno=1600)
    bare = [(*row[:2], *row[5:]) for row in BOARDS]
    club.run("import", "games", club.table("cards.csv", (*COLUMNS[:2], *COLUMNS[5:]), bare), "--event", "League")
    club.run("import", "games", club.table("cards.csv", COLUMNS, BOARDS), "--event", "League")
    assert ([each["home_score"] for each in club.json("match", "list")], len(club.games())) == ([1.5, 1], 3)


ONE_CARD = BOARDS[:2]


def test_whose_player_somebody_is_is_asked_where_nothing_shows_it(league):
    club = league.club
    words = "import", "games", club.table("cards.csv", COLUMNS, ONE_CARD), "--event", "League"
    assert "whose-player" in club.codes(*words)
    assert league.matches() == []
    club.run("event", "edit", "League", "--first-colour", "black")
    club.run(*words)
    club.run("event", "edit", "League", "--first-colour", "white")
    club.run(*words)
    assert league.matches() == [(1, "Harbour", "Nordvik", 1.5, 0.5)]


@pytest.mark.parametrize(("team", "score"), [("home", (0.5, 1.5)), ("away", (1.5, 0.5))])
def test_an_answer_gives_the_sides_and_is_remembered(league, home, team, score):
    path = league.club.table("League.csv", COLUMNS, ONE_CARD)
    asked = Visitor(league.club).upload(path.name, path.read_text("utf-8"))
    assert "Whose player is Vic Away?" in asked.text
    asked.press("Continue", answer_sides_4_2=team).press("Import")
    league.club.run("import", "games", path)
    assert league.matches() == [(1, "Harbour", "Nordvik", *score)]


@pytest.mark.parametrize("cells", [("default", "default", "0-0"), ("", "", "0F-0F"), ("-", "-", "-:-")])
def test_a_board_that_both_teams_default_is_on_the_card(club, cells):
    club.add_players(Ada=1600, Bruno=1600)
    rows = [BOARDS[0], (*BOARDS[1][:5], *cells), *BOARDS[2:]]
    words = "import", "games", club.table("cards.csv", COLUMNS, rows), "--event", "League"
    club.run(*words)
    assert club.json(*words)["files"][0]["import"] is None
    assert League(club).matches() == [(1, "Harbour", "Nordvik", 1, 0), (2, "Elm", "Harbour", 1, 1)]
    assert League(club).card(1)[1] == (None, "0F-0F", None)
    club.run("import", "undo", 2, "--yes")
    assert League(club).matches() == []


def test_an_imported_default_that_is_corrected_leaves_no_bye(league):
    club = league.club
    club.run("import", "games", club.table("cards.csv", COLUMNS, BOARDS), "--event", "League")
    club.run("match", "board", 2, 2, "Yan Away", "Bruno", "1-0", "--new", "--yes")
    assert [game for game in club.games() if game[0] == "2026-03-12"] == [
        *(("2026-03-12", "Ada", "Xan Away", "0-1"), ("2026-03-12", "Bruno", "Yan Away", "0-1"))
    ]


@pytest.mark.parametrize(("options", "membership"), [((), "member"), (("--guests",), "guest")])
def test_a_new_name_in_our_own_team_is_a_member(league, options, membership):
    rows = [*BOARDS[:3], (*BOARDS[3][:5], "Yan Away", "Dev New", "0-1")]
    words = "import", "games", league.club.table("cards.csv", COLUMNS, rows), "--event", "League"
    league.club.run(*words, *options)
    found = {each["name"]: each["membership"] for each in league.club.json("player", "list")}
    assert (found["Dev New"], found["Yan Away"]) == (membership, "guest")
    league.club.run("import", "undo", 2, "--yes")
    assert "Dev New" not in league.club.run("player", "list")


@pytest.mark.parametrize("score", ["2-0 (def)", "2:0 kl.", "2-0*", "2+-0-", "2F-0F", "2 - 0 w/o"])
def test_an_awarded_score_may_be_marked(league, score):
    league.club.run(*league.importing([(1, "", "Ash", "Elm", score)]))
    assert league.matches() == [(1, "Ash", "Elm", 2, 0)]
