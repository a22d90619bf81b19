"""A TRF is one event, with its entrants and the ratings that they brought."""

import pytest

from tests.imports.reports import entrant, report

ANN, BO, CY = "Lee, Ann", "Ek, Bo", "Dow, Cy"
ROUND_ONE = [entrant(1, ANN, "2 w 1", 1600), entrant(2, BO, "1 b 0", 1800), entrant(3, CY, "0 - U", 1700)]
BOTH_ROUNDS = [
    entrant(1, ANN, "2 w 1, 3 b +", 1600),
    entrant(2, BO, "1 b 0, 0 - H", 1800),
    entrant(3, CY, "0 - U, 1 w -", 1700),
]


def test_starting_ratings_are_in_force_and_unplayed_games_touch_nothing(club):
    club.run("import", "games", report(club, *BOTH_ROUNDS))
    club.run("period", "close", "2026-03")
    # 200 points down, Ann expects 0.24: 20 × 0.76 = 15.2.
    assert {name: (row["rating"], row["games"]) for name, row in club.ratings().items()} == {
        ANN: (1615, 1),
        BO: (1785, 1),
        CY: (1700, 0),
    }
    table = club.json("standings", "--event", "Open")["players"]
    assert [(row["start"], row["points"]) for row in table] == [(1, 2), (3, 1), (2, 0.5)]


def test_no_ratings(club):
    club.run("import", "games", report(club, *ROUND_ONE), "--no-ratings")
    assert set(club.numbers().values()) == {None}


def test_a_rating_or_a_game_on_the_list_stops_the_files_rating(club):
    club.run("player", "add", "Ann Lee", "--classical", 2000)
    club.run("player", "add", "Cy Dow", "--blitz", 2000)
    club.add_games(["2026-02-01", "Bo Ek", "Di Fox", "1-0"])
    assert "1 starting rating" in club.run("import", "games", report(club, *ROUND_ONE))
    assert club.numbers() == {"Ann Lee": 2000, "Cy Dow": 1700, "Bo Ek": None, "Di Fox": None}


def test_the_earliest_events_rating_wins(club):
    later = [entrant(1, CY, "2 w +", 1900), entrant(2, BO, "1 b -")]
    may = report(club, *later, name="may.trf", days=["26/05/01"], _012="May", _042="2026/05/01", _052="2026/05/01")
    club.run("import", "games", may, report(club, *ROUND_ONE))
    assert club.numbers()[CY] == 1700


def test_a_pgns_ratings_are_taken_only_on_request(club):
    tags = {"Date": "2026.03.05", "White": ANN, "Black": BO, "Result": "1-0", "WhiteElo": 1600, "BlackElo": 1800}
    (club.folder / "x.pgn").write_text("".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()))
    assert "starting rating" not in club.run("import", "games", "x.pgn", "--dry-run")
    club.run("import", "games", "x.pgn", "--ratings")
    assert club.numbers() == {ANN: 1615, BO: 1785}


def test_a_later_export_adds_its_new_rounds_whatever_their_dates(club):
    club.run("import", "games", report(club, *ROUND_ONE, days=[]))
    assert "1 forfeit, 1 bye added; 2 already there" in club.run("import", "games", report(club, *BOTH_ROUNDS))
    assert [game[0] for game in club.games()] == ["2026-03-12", "2026-03-12"]
    club.run("import", "games", "open.trf", "--replace")
    assert [game[0] for game in club.games()] == ["2026-03-05", "2026-03-12"]
    assert "0 games added" in club.run("import", "games", report(club, *ROUND_ONE))


def test_a_changed_result_is_a_conflict(club):
    club.run("import", "games", report(club, *ROUND_ONE))
    changed = report(club, entrant(1, ANN, "2 w ="), entrant(2, BO, "1 b ="), ROUND_ONE[2])
    assert "--replace" in club.refused("import", "games", changed)
    club.run("import", "games", changed, "--replace")
    assert club.games() == [("2026-03-05", ANN, BO, "1/2-1/2")]


def test_a_bye_taken_back_is_a_conflict(club):
    club.run("import", "games", report(club, *ROUND_ONE))
    assert "--replace" in club.refused("import", "games", report(club, *ROUND_ONE[:2], entrant(3, CY, "0 - Z")))


def test_next_years_championship_is_a_new_event(club):
    club.run("import", "games", report(club, *ROUND_ONE, days=["25/03/05"], _042="2025/03/05", _052="2025/03/12"))
    club.run("import", "games", report(club, *ROUND_ONE), "--separate")
    club.run("import", "games", "open.trf")
    assert sorted((each["name"], each["start"], each["end"], each["games"]) for each in club.json("event", "list")) == [
        ("Open", "2025-03-05", "2025-03-12", 1),
        ("Open (2026-03-05)", "2026-03-05", "2026-03-12", 1),
    ]


def test_two_start_numbers_with_one_name_are_two_players(club):
    for _ in range(2):
        club.run("import", "games", report(club, entrant(1, ANN, "2 w 1"), entrant(2, ANN, "1 b 0")))
    assert [(game["white_id"], game["black_id"]) for game in club.json("game", "list")] == [(1, 2)]


@pytest.mark.parametrize(("born", "players"), [("1990/00/00", 2), ("2012/00/00", 3)])
def test_another_fide_id_is_another_player_unless_the_birth_years_agree(club, born, players):
    club.run("player", "add", "Ann Lee", "--fide-id", 111, "--born", 1990)
    club.run("import", "games", report(club, entrant(1, ANN, "2 w 1", fide_id=222, born=born), ROUND_ONE[1]))
    assert len(club.json("player", "list")) == players


def test_a_game_typed_on_the_night_is_the_reports_game(club):
    club.run("game", "add", "Ann Lee", "Bo Ek", "1-0", "--date", "2026-03-05", "--new")
    club.run("import", "games", report(club, *ROUND_ONE, days=[]), "--replace")
    assert [(game["date"], game["event"]) for game in club.json("game", "list")] == [("2026-03-05", "Open")]


@pytest.mark.parametrize("report_first", [True, False])
def test_a_seasons_undated_report_and_a_sheet_hold_one_game(club, report_first):
    season = report(club, *ROUND_ONE, days=(), _042="2025/09/01", _052="2026/03/12")
    sheet = club.table("games.csv", ["date", "white", "black", "result"], [["2025-09-04", ANN, BO, "1-0"]])
    first, second = (season, sheet) if report_first else (sheet, season)
    club.run("import", "games", first)
    club.refused("import", "games", second)
    club.run("import", "games", second, "--event", "Open", "--replace")
    assert [game[0] for game in club.games()] == ["2025-09-04"]


def test_another_section_under_the_same_name_is_another_event(club):
    club.run("import", "games", report(club, *ROUND_ONE))
    club.run("import", "games", report(club, entrant(1, "Di", "2 w 1"), entrant(2, "Ed", "1 b 0"), name="minor.trf"))
    assert sorted(each["name"] for each in club.json("event", "list")) == ["Open", "Open (2026-03-05)"]
