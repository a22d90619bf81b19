"""Habits of pairing programs, websites and clubs. The people are invented."""

import pytest

from app.readers.values.results import read_result
from app.readers.values.time_controls import list_for_seconds, list_for_time_control
from tests.readers.helpers import TRF_HEAD, games, pgn_game, plain, players, refusal, trf_player

DAY = "2026-03-05"


def results_of(content, name="games.csv"):
    return [row[3] for row in plain(games(content, name, date=DAY))]


@pytest.mark.parametrize(
    ("text", "result"),
    [("1.", "1-0"), ("0.", "0-1"), ("WHITE_WIN", "1-0"), ("Tie", "1/2-1/2"), ("1-0 (default)", "1F-0F"),
     ("0-1 w/o", "0F-1F"), ("Black wins by forfeit", "0F-1F"), ("0-1F", "0F-1F"), ("1X-0F", "1F-0F"),
     ("0(def) - 1", "0F-1F"), ("1 - 0(def)", "1F-0F"), ("1R-0R", "1F-0F"), ("0ff-0ff", "0F-0F"), ("0-0 def", "0F-0F")],
)  # fmt: skip
def test_results(text, result):
    assert read_result(text) == result


@pytest.mark.parametrize("text", ["½-½ default", "forfeit", "White forfeit", "Black default", "White by default?"])
def test_a_forfeit_that_does_not_say_who_won(text):
    assert "not a result" in refusal(read_result, text)


@pytest.mark.parametrize("text", ["½-0", "1/2-0", "0 - ½", "3-1"])
def test_scores_that_are_not_one_game(text):
    assert "do not add up" in refusal(read_result, text)


def test_minus_one_casts_doubt_on_every_zero():
    assert "0 is a draw" in refusal(read_result, "-1")


def test_players_who_were_not_paired_have_byes():
    file = games("Bo.;White;Result;Black\n1;Ann;1;bye\n2;Bo;0;not paired\n3;Cy;½;not paired\n", date=DAY)
    assert [row[1:] for row in plain(file)] == [
        ("Ann", None, "bye-pairing"),
        ("Bo", None, "bye-zero"),
        ("Cy", None, "bye-half"),
    ]


@pytest.mark.parametrize("word", ["Half point bye", "BYE 1/2", "Unknown", "N/A", "TBD", "Draw"])
def test_a_word_for_nobody_never_becomes_a_player(word):
    file = games(f"white,black,result\nAnn,{word},1-0\n", date=DAY)
    assert (file.people, [problem.line for problem in file.problems]) == ([], [2])


def test_a_score_for_each_player():
    table = "White,White Score,Black,Black Score\nAnn,1,Bo,0\nAnn,0.5,Bo,0.5\nAnn,0,Bo,0\nAnn,F,Bo,X\n"
    assert results_of(table) == ["1-0", "1/2-1/2", "0F-0F", "0F-1F"]
    assert [problem.line for problem in games(table + "Ann,1,Bo,1\nAnn,,Bo,1\n", date=DAY).problems] == [6, 7]


def test_running_scores_beside_a_result_are_not_the_result():
    assert results_of("White,White Score,Black,Black Score,Result\nAnn,1,Bo,0,0-1\n") == ["0-1"]


def test_the_winners_name_as_the_result():
    assert results_of("white,black,result\nAnn,Bo,Ann\nBo,Ann,Ann\nAnn,Bo,bo wins\n") == ["1-0", "0-1", "0-1"]


@pytest.mark.parametrize("heading", ["Tie", "Stalemate?", "Was it a draw?"])
def test_a_ladders_other_words_for_a_draw(heading):
    assert results_of(f"winner,loser,{heading}\nAnn,Bo,TRUE\nAnn,Bo,FALSE\n") == ["1/2-1/2", "1-0"]


def test_the_answers_to_a_form():
    file = games("Timestamp,White,Black,Who won?\n3/19/2026 19:30:00,Ann,Bo,Black\n")
    assert plain(file) == [("2026-03-19", "Ann", "Bo", "0-1")]


def test_a_date_with_a_remark():
    file = games(
        "date,white,black,result\nThu Mar 05 2026 19:30:00 GMT+0100 (CET),Ann,Bo,1\n2026-03-05 (Thu),Ann,Bo,1\n"
    )
    assert [row[0] for row in plain(file)] == [DAY, DAY]


def test_an_unplayed_game_in_pgn_is_a_forfeit():
    tags = [("0-1", "Unplayed"), ("1-0", "Time forfeit"), ("*", "Unplayed"), ("1-0", "Normal")]
    content = "".join(pgn_game(Result=result, Termination=termination) for result, termination in tags)
    assert results_of(content, "games.pgn") == ["0F-1F", "1-0", "1-0"]


@pytest.mark.parametrize(
    ("moves", "result"),
    [("1-0", "1F-0F"), ("1. e4 { [%clk 0:05:00] no e5 } 1-0", "1F-0F"), ("1. e4\n1... e5 1-0", "1-0"), ("", "1-0")],
)
def test_an_abandoned_game_is_rated_once_both_have_moved(moves, result):
    assert results_of(pgn_game(moves, Termination="Abandoned"), "games.pgn") == [result]


def test_variants_are_not_rated():
    file = games(pgn_game(Variant="Atomic") * 2 + pgn_game(Variant="Standard"), "games.pgn")
    assert ([row.rated for row in file.rows], len(file.warnings)) == ([False, False, True], 1)


@pytest.mark.parametrize("read", [list_for_seconds, list_for_time_control])
def test_seconds_before_a_worded_increment_are_not_minutes(read):
    assert "--list" in refusal(read, "600+5 sec")


def test_other_marks_in_a_trf():
    lines = trf_player(1, "Ann", 1, "2 s 1", "- - -") + trf_player(2, "Bo", 0, "1 w 0")
    file = games(TRF_HEAD + lines.replace("1.0    1", "1.0   1.").rstrip() + "\x1a", "open.trf")
    assert plain(file) == [("2026-03-19", "Bo", "Ann", "0-1")]


@pytest.mark.parametrize("cell", ["1850A", "1850 F", "1850*", "1850?", "1850/12", "1850P12", "1850-45"])
def test_a_federations_mark_on_a_rating(cell):
    assert players(f"name,rating\nAnn,{cell}\n").rows[0].ratings == {"classical": 1850}


@pytest.mark.parametrize("cell", ["185O", "1850/1700", "185l"])
def test_a_slip_is_no_mark(cell):
    assert len(players(f"name,rating\nAnn,{cell}\n").problems) == 1


@pytest.mark.parametrize("header", ["Name;Vorname", "Nom;Prénom", "Surname;First name(s)"])
def test_a_family_stays_apart(header):
    assert [row.person.name for row in players(f"{header}\nLee;Ann\nLee;Bo\n").rows] == ["Ann Lee", "Bo Lee"]
