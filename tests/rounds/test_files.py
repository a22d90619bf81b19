"""Boards, points and tie-breaks in the files that come and go."""

import json
import subprocess
import sys

import pytest

from tests.club import Club
from tests.imports.reports import entrant, report
from tests.rounds.event import DAY, TEST, Event, swiss

PLAYED = [DAY, "Ada", "Bruno", "1-0", "", "Test", 1]


def unplayed(white, black, number=1, date=""):
    return [date, white, black, "tbc", "", "Test", number]


def outstanding(club):
    return [
        tuple(each[key] for key in ("round", "board", "white", "black")) for each in club.json("round", "outstanding")
    ]


def with_head(path, *lines):
    path.write_text("\n".join([*lines, path.read_text("utf-8")]), "utf-8")
    return path


def test_an_unplayed_row_waits_for_its_result_and_is_imported_once(club):
    assert "1 outstanding board" in club.add_games(PLAYED, unplayed("Clara", "Dmitri"))
    club.add_games(PLAYED, unplayed("Clara", "Dmitri"))
    assert (outstanding(club), len(club.json("import", "list"))) == ([(1, 2, "Clara", "Dmitri")], 1)
    club.add_games(PLAYED, ["2026-04-09", "Dmitri", "Clara", "1-0", "", "Test"])
    assert (outstanding(club), [game["round"] for game in club.json("game", "list")]) == ([], [1, 1])
    club.run("import", "undo", 2, "--yes")
    assert outstanding(club) == [(1, 2, "Clara", "Dmitri")]
    assert "1 board" in club.run("import", "undo", 1, "--yes")
    assert (outstanding(club), club.json("player", "list"), club.json("event", "list")) == ([], [], [])


def test_a_postponed_game_noted_under_a_later_round_fills_its_board(club):
    second = [["2026-03-12", "Ada", "Clara", "1-0", "", "Test", 2]]
    club.add_games(PLAYED, unplayed("Clara", "Dmitri"))
    sheet = [PLAYED, *second, ["2026-03-13", "Dmitri", "Clara", "1-0", "", "Test", 2]]
    said = club.add_games(*sheet)
    assert "outstanding game of round 1" in said and "twice" not in said
    club.add_games(*sheet, ["2026-03-13", "Bruno", "Dmitri", "0-1", "", "Test", 2])
    rounds = [game["round"] for game in sorted(club.json("game", "list"), key=lambda game: game["id"])]
    assert (outstanding(club), rounds) == ([], [1, 2, 1, 2])


def test_two_who_meet_again_keep_a_board_that_the_sheet_still_lists(club):
    club.add_games(PLAYED, unplayed("Clara", "Dmitri"))
    club.add_games(PLAYED, unplayed("Clara", "Dmitri"), ["2026-04-16", "Dmitri", "Clara", "1-0", "", "Test", 7])
    assert outstanding(club) == [(1, 2, "Clara", "Dmitri")]


def test_a_fixture_that_the_sheet_pairs_anew_is_replaced_until_that_is_undone(club):
    club.add_games(PLAYED, unplayed("Ada", "Clara", 2, "2099-01-08"))
    assert "replaced" in club.add_games(PLAYED, unplayed("Bruno", "Clara", 2, "2099-01-15"))
    assert (outstanding(club), club.json("round", "outstanding")[0]["date"]) == (
        [(2, 1, "Bruno", "Clara")],
        "2099-01-15",
    )
    club.run("import", "undo", 2, "--yes")
    assert (outstanding(club), club.json("round", "outstanding")[0]["date"]) == ([(2, 1, "Ada", "Clara")], "2099-01-08")


@pytest.mark.parametrize(
    ("rounds", "system", "order"),
    [
        (["AH BG CF DE", "AD CB", "CA"], "knockout", "CABD"),
        (["AH BG CF DE", "AD CB", "CA DB"], "knockout", "CABD"),
        (["EF CD", "AE CB", "CA"], "knockout", "CABE"),
        (["AD BC", "AB CD", "AC BD"], "round-robin", "ABCD"),
        (["AF BE CD", "AB CE DF", "AC BD", "AD BC EF", "AE BF"], "round-robin", "ABCD"),
        (["AD BE CF", "AB CD EF", "AC BF DE", "AE BC DF"], None, ""),
        (["AE BF CG DH", "AB CD EF GH", "AC BD EG FH"], None, ""),
        (["AD BC"], None, ""),
    ],
)
def test_rounds_that_look_like_another_system_are_pointed_out(club, rounds, system, order):
    """The first of two wins."""
    rows = [[DAY, *pair, "1-0", "", "Test", number] for number, held in enumerate(rounds, 1) for pair in held.split()]
    said = club.add_games(*rows)
    assert (f"`clubledger event edit Test --system {system}`" in said) == ("look like" in said) == bool(system)
    if system:
        club.run("event", "edit", "Test", "--system", system)
        assert "".join(row["name"] for row in club.json("standings", *TEST)["players"][:4]) == order


def test_an_import_warns_of_two_games_in_one_swiss_round(club):
    assert "Ada in round 1" in club.add_games(PLAYED, [DAY, "Ada", "Clara", "1-0", "", "Test", 1])


@pytest.mark.parametrize(
    "head",
    [
        ["162  W 3.0    D 1.0    L 0.0    P 1.0", "212 PTS,WIN,KS,BH/C1"],
        ["BBW  3.0", "BBD  1.0", "BBU  1.0", "202 WIN KS BH/C1"],
    ],
)
def test_a_reports_points_tiebreaks_and_unknown_results_are_read(club, head):
    lines = entrant(1, "Ada", "2 w 1, 3 b ?"), entrant(2, "Bruno", "1 b 0, 0 - H"), entrant(3, "Clara", "0 - U, 1 w ?")
    said = club.run("import", "games", with_head(club.folder / report(club, *lines), *head), *TEST)
    table = club.json("standings", *TEST)
    assert {row["name"]: row["points"] for row in table["players"]} == {"Ada": 3, "Bruno": 1, "Clara": 1}
    assert (table["tiebreaks"], outstanding(club)) == (["WIN", "BH-C1"], [(2, 1, "Clara", "Ada")])
    assert "left out: KS" in said


def test_line_240_gives_byes_and_those_of_a_coming_round_are_booked(club):
    lines = entrant(1, "Ada", "2 w 1, 0 - H"), entrant(2, "Bruno", "1 b 0"), entrant(3, "Clara", "0 - Z")[:89] + "\n"
    head = "240 H   1    3", "240 F   3    2", "299 W  2.0"
    said = " ".join(club.run("import", "games", with_head(club.folder / report(club, *lines), *head), *TEST).split())
    assert {row["name"]: row["points"] for row in club.json("standings", *TEST)["players"]}["Clara"] == 0.5
    assert "rounds to come" not in said and "Line 3 (299)" in said
    club.run("export", "trf", *TEST, "-o", "out.trf")
    written = [line for line in (club.folder / "out.trf").read_text("utf-8").splitlines() if line.startswith("001")]
    assert [line[99:].split()[2:] for line in written] == [["H"], ["F"], []]
    assert checked(club.folder / "out.trf", "pairingchecker")["status"]["code"] == 0
    club.run("event", "edit", "Test", "--rounds", 3)
    club.run("round", "pair", *TEST)
    assert outstanding(club) == [(2, 1, "Bruno", "Clara")]
    assert {row["name"]: row["points"] for row in club.json("standings", *TEST)["players"]}["Ada"] == 1.5


def test_a_knockouts_replays_go_out_as_rounds_and_come_back_as_replays(club, tmp_path):
    event = Event(club, 6, "knockout")
    event.pair()
    event.results("1/2-1/2", "0-1")
    event.do("result", 3, "1-0", "--date", "2026-03-09")
    event.pair(date="2026-03-12")
    event.results("0-1", "1/2-1/2")
    club.run("export", "trf", *TEST, "-o", "test.trf")
    [dmitri] = [line for line in (club.folder / "test.trf").read_text("utf-8").splitlines() if "Dmitri" in line]
    assert dmitri[91:].split() == ["5", "b", "=", "5", "w", "1", "1", "w", "0", "0000", "-", "Z"]
    games = club.games()
    club.run("import", "games", "test.trf")
    other = Club(tmp_path / "other")
    other.run("import", "games", club.folder / "test.trf")
    assert club.games() == other.games() == games
    ranks = {row["name"]: row["rank"] for row in other.json("standings", *TEST)["players"]}
    assert ranks == {"Ada": 1, "Bruno": 2, "Clara": 2, "Dmitri": 4, "Esme": 5, "Farid": 5}
    assert outstanding(other) == outstanding(club)


def checked(path, checker):
    command = [sys.executable, "-m", f"gacrux.{checker}", "-i", path, "-c", "-b", "utf-8"]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def test_gacrux_accepts_a_round_robin_with_free_rounds(club):
    event = Event(club, 5, "round-robin")
    event.pair()
    event.do("result", 1, "1-0", "--round", 1)
    club.run("export", "trf", *TEST, "-o", "test.trf")
    assert checked(club.folder / "test.trf", "pairingchecker")["pairingResult"]["check"]
    assert "\n162" not in (club.folder / "test.trf").read_text("utf-8")


def test_gacrux_accepts_an_export_and_another_ledger_pairs_on_from_it(club, tmp_path):
    event = swiss(club, 7, "--points", "3,1,0", "--bye-points", 1)
    event.pair()
    event.results("1-0", "postponed", "1F-0F")
    event.pair("--half-bye", "Dmitri", date="2026-03-12")
    event.results("1/2-1/2", "1-0", "0-1")
    assert "1 game to come as drawn" in club.run("export", "trf", *TEST, "-o", "test.trf")
    verdict = checked(club.folder / "test.trf", "pairingchecker")
    assert (verdict["status"]["code"], verdict["pairingResult"]["check"]) == (0, True)

    other = Club(tmp_path / "other")
    assert "Warning" not in other.run("import", "games", club.folder / "test.trf")
    for each in (club, other):
        each.run("round", "pair", *TEST, "--date", "2026-03-12")
    pairs, points = (
        [[(row[one], row[two]) for row in each.json(*command, *TEST)[rows]] for each in (club, other)]
        for command, rows, one, two in [
            (["round", "show"], "boards", "white", "black"),
            (["standings"], "players", "name", "points"),
        ]
    )
    assert pairs[0] == pairs[1] and points[0] == points[1]


@pytest.mark.parametrize(("bye", "points"), [("H", "0.5"), ("F", "1.0")])
def test_a_reports_ranks_count_the_booked_bye_that_its_points_count(club, bye, points):
    cards = {"Ada": "3 w 1", "Bruno": "4 b 1", "Clara": "1 b 0", "Dmitri": f"2 w 0, 0 - {bye}"}
    lines = [entrant(number, name, card) for number, (name, card) in enumerate(cards.items(), 1)]
    club.run("import", "games", with_head(club.folder / report(club, *lines), "142 2"), *TEST)
    club.run("export", "trf", *TEST, "-o", "out.trf")
    written = [line for line in (club.folder / "out.trf").read_text("utf-8").splitlines() if line.startswith("001")]
    assert (written[2][80:89].split(), written[3][80:84].strip()) == (["0.0", "4"], points)
    assert checked(club.folder / "out.trf", "tiebreakchecker")["status"]["code"] == 0
