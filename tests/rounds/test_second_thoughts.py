"""What an organiser corrects once boards are paired: who goes through, who plays, and who is one person."""

import pytest

from tests.club import Club
from tests.rounds.event import DAY, TEST, Event, swiss

DRAW = "1/2-1/2"


def final_after_a_draw(club):
    """Ada drew with Dmitri and was sent through, and Bruno beat Clara."""
    event = Event(club, 4, "knockout")
    event.pair()
    event.do("result", 1, DRAW, "--through", "Ada")
    event.do("result", 2, "1-0" if event.boards().endswith("BC") else "0-1")
    event.pair()
    return event


def test_correcting_who_went_through_changes_the_unplayed_seat(club):
    event = final_after_a_draw(club)
    event.do("result", 1, DRAW, "--round", 1, "--through", "Dmitri")
    assert [(number, set(seats)) for number, seats in event.outstanding()] == [(2, {"B", "D"})]
    assert len(club.games()) == 2


def claras_win(event):
    return "0-1" if event.boards("--round", 1).endswith("BC") else "1-0"


@pytest.mark.parametrize("way", ["board", "edit", "void and add", "void and import"])
def test_correcting_a_result_changes_the_unplayed_seat(club, way):
    event = final_after_a_draw(club)
    if way == "board":
        event.do("result", 2, claras_win(event), "--round", 1)
    elif way == "edit":
        club.run("game", "edit", 2, "--result", claras_win(event))
    elif way == "void and add":
        club.run("game", "void", 2)
        club.run("game", "add", "Clara", "Bruno", "1-0", *TEST)
    else:
        club.run("game", "void", 2)
        rows = [[DAY, "Clara", "Bruno", "1-0", 1]]
        club.run("import", "games", club.table("cup.csv", ("date", "white", "black", "result", "round"), rows), *TEST)
    assert set(event.boards("--round", 2)) == {"A", "C"}


def test_a_game_that_is_brought_back_seats_its_winner_again(club):
    event = final_after_a_draw(club)
    club.run("game", "void", 2)
    club.run("game", "add", "Clara", "Bruno", "1-0", *TEST)
    club.run("game", "void", 3)
    club.run("game", "unvoid", 2)
    assert set(event.boards("--round", 2)) == {"A", "B"}


@pytest.mark.parametrize("way", ["board", "edit"])
@pytest.mark.parametrize(("board", "champion"), [(1, "Bruno"), (2, "Ada")])
def test_a_correction_to_a_double_forfeit_frees_the_next_opponent(club, way, board, champion):
    event = final_after_a_draw(club)
    if way == "board":
        event.do("result", board, "0F-0F", "--round", 1)
    else:
        club.run("game", "edit", board, "--result", "0F-0F")
    assert event.outstanding() == []
    assert [name for name, rank in event.table("rank").items() if rank == 1] == [champion]
    club.run("game", "edit", board, "--result", "1-0")
    event.pair()
    assert [(number, champion[0] in seats) for number, seats in event.outstanding()] == [(2, True)]


def test_no_double_forfeit_puts_out_somebody_who_has_played_on(club):
    final_after_a_draw(club).results("1-0")
    assert club.refusal_code("game", "edit", 2, "--result", "0F-0F") == "next-round-played"


def test_a_sheet_that_corrects_a_result_changes_the_seat_and_its_undo_changes_it_back(club):
    event = final_after_a_draw(club)
    row = [DAY, *(event.shown("--round", 1)["boards"][1][side] for side in ("white", "black")), claras_win(event)]
    club.run("import", "games", club.table("cup.csv", ("date", "white", "black", "result"), [row]), "--replace")
    assert set(event.boards()) == {"A", "C"}
    club.run("import", "undo", club.json("import", "list")[-1]["id"], "--yes")
    assert set(event.boards()) == {"A", "B"}


def test_a_winner_who_has_played_on_is_corrected_once_that_game_has_left_the_event(club):
    event = final_after_a_draw(club)
    event.results("1-0")
    correction = ("game", "edit", 2, "--result", claras_win(event))
    assert club.refusal_code(*correction) == "next-round-played"
    club.run("game", "edit", 3, "--event", "none")
    club.run(*correction)
    assert set(event.boards()) == {"A", "C"} and len(club.games()) == 3


def test_who_went_through_stays_once_they_have_played_on(club):
    event = final_after_a_draw(club)
    event.results("1-0")
    correction = ("round", "result", *TEST, 1, DRAW, "--round", 1, "--through", "Dmitri")
    assert club.refusal_code(*correction) == "next-round-played"
    club.run("game", "void", 3)
    club.run(*correction)
    assert set(event.boards()) == {"B", "D"}


@pytest.mark.parametrize("board", [1, 3])
@pytest.mark.parametrize("postponed", [False, True])
def test_sending_somebody_through_drops_the_replay_and_stores_no_game(club, board, postponed):
    event = Event(club, 4, "knockout")
    event.pair()
    event.results(DRAW, "1-0", *["postponed"] * postponed)
    event.do("result", board, DRAW, "--through", "Dmitri")
    assert (len(club.games()), event.outstanding(), event.table("reached")["Ada"]) == (2, [], "semi-final")


def test_nobody_is_sent_through_a_tie_that_was_won(club):
    event = Event(club, 2, "knockout")
    event.pair()
    event.results(DRAW, "1-0")
    loser = event.shown()["boards"][1]["black"]
    assert club.refusal_code("round", "result", *TEST, 1, DRAW, "--through", loser) == "tie-is-won"


@pytest.mark.parametrize("second_round", [(DRAW, "1-0", "0-1"), ("0F-1F", "1-0")])
def test_a_knockouts_own_crosstable_imports(club, tmp_path, second_round):
    event = Event(club, 5, "knockout")
    for results in ((DRAW, "1-0"), second_round, ("1-0",)):
        event.pair()
        event.results(*results)
    club.run("standings", *TEST, "--crosstable", "-o", "cup.csv")
    other = Club(tmp_path / "other")
    other.run("import", "games", club.folder / "cup.csv", "--date", DAY, *TEST)
    assert other.games() == club.games()


@pytest.mark.parametrize("duplicate", ["Bruno", "Clara"], ids=["two boards", "one board"])
def test_two_who_both_have_a_board_are_merged_only_once_one_is_free(club, duplicate):
    event = swiss(club, 4)
    event.pair()
    assert club.refusal_code("player", "merge", duplicate, "Ada", "--yes") == "both-have-a-board"
    event.do("cancel", 1)
    club.run("player", "merge", duplicate, "Ada", "--yes")
    assert event.boards() == ("DA" if duplicate == "Bruno" else "DB")


def round_robin(club):
    """The rounds are AD BC, DC AB and BD CA. Dmitri has lost to Ada."""
    event = Event(club, 4, "round-robin")
    event.pair()
    event.do("result", 1, "1-0", "--round", 1)
    return event


def test_a_duplicate_who_is_left_out_of_a_round_robin_can_be_merged(club):
    event = round_robin(club)
    assert club.refusal_code("player", "merge", "Clara", "Bruno", "--yes") == "both-have-a-board"
    club.run("event", "withdraw", "Test", "Clara", "--leave-out")
    club.run("player", "merge", "Clara", "Bruno", "--yes")
    assert event.outstanding() == [(2, "AB"), (3, "BD")]


@pytest.mark.parametrize("withdrawal", [None, "--forfeit", "--leave-out"])
def test_a_stand_in_gets_the_unplayed_boards(club, withdrawal):
    event = round_robin(club)
    if withdrawal:
        club.run("event", "withdraw", "Test", "Dmitri", withdrawal)
    assert club.refusal_code("event", "enter", "Test", "Esme") == "round-robin-is-full"
    club.run("event", "enter", "Test", "Esme", "--instead-of", "Dmitri")
    assert event.outstanding() == [(1, "BC"), (2, "EC"), (2, "AB"), (3, "BE"), (3, "CA")]
    assert club.games() == [(DAY, "Ada", "Dmitri", "1-0")]
    assert "All 3 rounds" in event.refused("pair")
    assert club.refusal_code("event", "enter", "Test", "Dmitri") == "place-is-taken"
    club.run("event", "enter", "Test", "Dmitri", "--instead-of", "Esme")
    assert event.outstanding()[1] == (2, "DC")
    assert event.table("start") == {"Ada": 1, "Bruno": 2, "Clara": 3, "Dmitri": 4}


def test_entering_again_takes_back_only_the_withdrawals_forfeits(club):
    event = round_robin(club)
    event.do("result", 2, "1F-0F", "--round", 1)
    club.run("event", "withdraw", "Test", "Clara", "--forfeit")
    assert event.table("withdrawn") == {"Ada": None, "Bruno": None, "Clara": "yes", "Dmitri": None}
    club.run("event", "withdraw", "Test", "Dmitri", "--forfeit")
    assert "forfeits-taken-back" in club.codes("event", "enter", "Test", "Clara")
    assert event.outstanding() == [(2, "AB"), (3, "CA")]
    # Bruno keeps the game that Clara missed, and Dmitri has left, so Clara wins theirs.
    assert event.table("points") == {"Ada": 1, "Bruno": 2, "Clara": 1, "Dmitri": 0}


def test_in_a_knockout_the_forfeit_stands(club):
    Event(club, 4, "knockout").pair()
    club.run("event", "withdraw", "Test", "Ada")
    assert "forfeit-stands" in club.codes("event", "enter", "Test", "Ada")


def test_a_lone_latecomer_chooses_a_bye_and_can_still_be_paired(club):
    event = swiss(club, 4)
    event.pair()
    assert club.refusal_code("round", "pair", *TEST, "--late", "Esme") == "lone-latecomer"
    event.do("pair", "--late", "Esme", "--half-point")
    assert event.table("points")["Esme"] == 0.5
    event.do("pair", "--late", "Esme", "--full-point")
    assert event.table("points")["Esme"] == 1
    event.do("pair", "--late", "Farid")
    assert (set(event.boards()[-2:]), event.byes()) == ({"E", "F"}, {})
