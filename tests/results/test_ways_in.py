"""What the door asks, and what becomes of reports when the boards change."""

import pytest

from tests.club import GAME_COLUMNS
from tests.results.evening import DAY, Game
from tests.rounds.event import TEST, Event
from tests.storage.helpers import sql

OPEN = ("--event", "Open")
ADA_WON = (1, 3, "1-0", DAY, "rapid", 1, 1)


def test_a_game_typed_without_its_event_fills_tonights_board(evening):
    assert "fills-a-board" in evening.club.codes("game", "add", "Ada", "Clara", "1-0")
    evening.club.run("round", "result", *OPEN, 1, "1-0")
    assert evening.club.refusal_code("game", "add", "Ada", "Clara", "1-0") == "already-stored"
    assert evening.stored() == [ADA_WON]


@pytest.mark.parametrize(
    "words", [["Clara", "Ada", "0-1"], ["Ada", "Clara", "1-0", "--list", "blitz"], ["Ada", "Clara", "0-1"]]
)
def test_other_colours_another_list_or_a_report_that_differs_make_it_a_question(evening, words):
    evening.report(evening.on_board(0, "1-0"))
    assert evening.club.refusal_code("game", "add", *words) == "which-board"
    evening.club.run("game", "add", *words, "--on-board")
    assert [game[3:] for game in evening.stored()] == [ADA_WON[3:]]


@pytest.mark.parametrize(("answer", "games"), [("--same-game", 1), ("--again", 2)])
def test_a_board_asks_about_a_like_game_that_is_stored_beside_it(evening, answer, games):
    evening.club.run("game", "add", "Ada", "Clara", "1-0", "--no-board")
    assert evening.club.refusal_code("round", "result", *OPEN, 1, "1-0") == "stored-beside-its-board"
    evening.club.run("round", "result", *OPEN, 1, "1-0", answer)
    assert evening.boards()[0].game.id == len(evening.club.games()) == games
    assert evening.boards()[0].game.list_name == "rapid" and evening.club.json("game", "duplicates") == []


@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize("way", ["desk", "helper", "report"])
def test_the_desk_a_helper_and_a_report_can_move_that_game_onto_its_board(evening, way, place):
    game = evening.on_board(place, "0-1")
    evening.club.run("game", "add", *game.names, "0-1", "--no-board")
    if way == "desk":
        evening.desk.get("/night/round" if place else "/events/1/round").press("0–1").press("It is the same game")
    elif way == "helper":
        fields = game.seat | {"white": game.white, "black": game.black, "result": "0-1"}
        evening.helper.post("helper/results", fields).press("That is it")
    else:
        evening.report(game)
        evening.desk.get("/hall").press("Accept all that are agreed (0)").press("The same game")
    assert evening.stored() == [game.as_stored] and evening.boards()[place].result == "0-1"


def test_a_sheet_fills_boards_comes_again_without_new_games_and_is_undone(evening):
    games = [evening.on_board(0, "1-0"), evening.on_board(2, "0-1")]
    sheet = evening.club.table("night.csv", GAME_COLUMNS, [[DAY, *game.names, game.result] for game in games])
    for _ in range(3):
        evening.club.run("import", "games", sheet)
        assert evening.stored() == [game.as_stored for game in games]
    _members, night = evening.club.json("import", "list")
    evening.club.run("import", "undo", night["id"], "--yes")
    assert evening.stored() == [] and not any(board.game for board in evening.boards())


def test_two_rows_that_could_each_be_the_boards_game_are_asked_about(evening):
    game = evening.on_board(2, "0-1")
    sheet = evening.club.table("night.csv", GAME_COLUMNS, [[DAY, *game.names, each] for each in ("1-0", "0-1")])
    assert "which-board" in evening.club.codes("import", "games", sheet)
    evening.club.run("import", "games", sheet, "--keep-line", 2, "--replace-line", 3)
    assert evening.boards()[2].result == "0-1" and len(evening.stored()) == 2


def test_a_sheet_without_dates_that_is_imported_next_day_does_not_double_a_report(evening):
    game = evening.on_board(2, "1-0")
    evening.report(game)
    evening.pass_midnight()
    sheet = evening.club.table("night.csv", ("white", "black", "result"), [[*game.names, "1-0"]])
    evening.club.run("import", "games", sheet, "--date", "2026-04-01")
    evening.accept()
    assert evening.stored() == [game.as_stored]


def test_a_double_that_an_earlier_release_stored_is_listed_and_the_boards_game_stays(evening):
    evening.club.run("game", "add", "Ada", "Clara", "1-0", "--no-board")
    evening.club.run("round", "result", *OPEN, 1, "1-0", "--again")
    sql(evening.club.db, "DELETE FROM judged_doubles")
    evening.club.run("game", "duplicates", "--void-all", "--yes")
    assert evening.stored() == [ADA_WON]


def test_swapping_colours_asks_and_keeps_the_winner(evening):
    evening.report(evening.on_board(0, "1-0"))
    assert "board-is-reported" in evening.club.codes("round", "swap", *OPEN, "Ada", "Clara")
    assert evening.boards()[0].white == 1
    evening.desk.get("/events/1/round").press("Swap colours").press("Confirm")
    assert "Reported, agreed: 0–1" in evening.desk.get("/events/1/round").text
    evening.desk.get("/hall").press("Accept all")
    assert evening.stored() == [(3, 1, "0-1", *ADA_WON[3:])]


@pytest.mark.parametrize("is_paired_again", [True, False])
def test_unpairing_asks_and_keeps_an_agreed_report(evening, is_paired_again):
    evening.report(evening.on_board(0, "1-0"))
    assert evening.club.refusal_code("round", "unpair", *OPEN) == "needs-a-yes"
    evening.club.run("round", "unpair", *OPEN, "--yes")
    page = evening.desk.get("/hall").press("Accept all that are agreed (0)")
    if is_paired_again:
        evening.club.run("round", "pair", *OPEN)
        evening.desk.get("/hall").press("Accept all that are agreed (1)")
    else:
        page.press("A casual game, 1–0")
    assert evening.stored() == [ADA_WON if is_paired_again else (*ADA_WON[:5], None, None)]


def test_agreed_reports_are_accepted_before_the_next_round_is_paired(evening):
    for place in (0, 1):
        evening.report(evening.on_board(place, "1-0"))
    codes = evening.club.codes("round", "pair", *OPEN)
    assert "accept-before-pairing" in codes and "outstanding-as-draws" not in codes and evening.stored() == []
    evening.desk.get("/events/1/players").press("Pair round 2").press("Confirm")
    top = evening.club.json("round", "show", *OPEN)["boards"][0]
    assert {top["white"], top["black"]} == {"Ada", "Dmitri"} and len(evening.stored()) == 2


def test_a_rematch_is_on_the_evenings_list(evening):
    game = evening.on_board(2, "1-0")
    rematch = Game(game.black, game.white, "1-0")
    evening.help_as_casual(game)
    evening.report(rematch)
    evening.accept()
    assert evening.stored() == sorted([game.as_stored, rematch.as_stored])


def test_the_terminal_and_the_nights_sheet_follow_the_evenings_list_but_other_days_do_not(evening):
    club, earlier = evening.club, "2026-03-24"
    club.run("game", "add", "Ada", "Hugo", "1-0")
    club.run("game", "add", "Ada", "Greta", "1-0", "--date", earlier)
    night = [[DAY, "Ada", "Hugo", "1-0"], [DAY, "Bruno", "Hugo", "1-0"]]
    club.run("import", "games", club.table("night.csv", GAME_COLUMNS, night))
    season = [[earlier, "Clara", "Greta", "1-0"], [DAY, "Clara", "Hugo", "1-0"]]
    club.run("import", "games", club.table("season.csv", GAME_COLUMNS, season), "--separate")
    assert [(*game[:2], game[4]) for game in evening.stored()] == [
        (1, 7, "classical"), (1, 8, "blitz"), (2, 8, "blitz"), (3, 7, "classical"), (3, 8, "classical"),
    ]  # fmt: skip


def test_a_growing_sheet_without_dates_keeps_its_list_on_a_blitz_evening(evening):
    club, columns = evening.club, ("white", "black", "result")
    rows = [["Ada", "Hugo", "1-0"], ["Bruno", "Hugo", "0-1"]]
    club.run("import", "games", club.table("season.csv", columns, rows[:1]), "--date", "2026-03-10")
    first = club.json("import", "list")[-1]["id"]
    club.run("import", "games", club.table("season.csv", columns, rows), "--date", DAY, "--version-of", first)
    assert [game[3:5] for game in evening.stored()] == [("2026-03-10", "classical"), (DAY, "classical")]


@pytest.mark.parametrize("place", [0, 2])
@pytest.mark.parametrize("way", ["type_at_the_desk", "type_at_the_terminal"])
def test_a_friendly_that_took_the_board_gives_way_to_the_paired_game(evening, way, place):
    paired = evening.on_board(place, "1-0")
    friendly = Game(paired.white, paired.black, "0-1")
    for game in (friendly, paired, friendly):
        getattr(evening, way)(game)
    assert evening.stored() == sorted([paired.as_stored, friendly.as_stored])
    assert evening.boards()[place].result == "1-0"


def test_a_yes_to_accepting_and_pairing_holds_only_for_the_reports_that_were_shown(evening):
    evening.report(evening.on_board(0, "1-0"))
    preview = evening.desk.get("/events/1/players").press("Pair round 2")
    evening.report(evening.on_board(1, "0-1"))
    again = preview.press("Confirm")
    assert evening.stored() == []
    again.press("Confirm")
    assert len(evening.stored()) == 2


def test_a_keizer_game_of_a_day_without_a_round_is_asked_for_its_round(club):
    event = Event(club, 4, "keizer")
    event.pair("--absent", "Clara", "--absent", "Dmitri")
    game = ["game", "add", "Clara", "Dmitri", "1-0", *TEST, "--date", "2026-03-12"]
    assert club.refusal_code(*game) == "which-round"
    club.run(*game, "--round", 2)


def test_a_game_of_two_with_a_postponed_board_is_asked_about(club):
    event = Event(club, 2, "swiss", "--rounds", 1, "--first-colour", "white", "--list", "rapid")
    event.pair()
    game = ["game", "add", "Ada", "Bruno", "1-0", "--date", "2026-03-12"]
    assert club.refusal_code(*game) == "which-board"
    club.run(*game, "--list", "blitz")
    club.run(*game, "--again", "--on-board")
    assert event.outstanding() == []
