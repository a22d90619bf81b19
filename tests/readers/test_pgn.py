import pytest

from app.readers.records import FileRating
from tests.readers.helpers import games, pgn_game, plain, refusal

GAME = ("2026-03-05", "Lee, Ann", "Ek, Bo", "1-0")


def read(content, **options):
    return games(content, "games.pgn", **options)


FORMS = {
    "usual": pgn_game(),
    "no moves": pgn_game(""),
    "no moves and no empty line": pgn_game("").removesuffix("\n"),
    "an empty line among the tags": pgn_game().replace("[Date", "\n[Date"),
    "an empty line among the tags, and no moves": pgn_game("").replace("[Date", "\n[Date"),
    "another first tag": '[Board "1"]\n' + pgn_game(Event=None),
    "a comment like a tag": pgn_game("1. e4 {\n[White has the centre]\n[%clk 0:01:00]} 1-0\n\n"),
    "text between games": "Round one, as sent in\n\n" + pgn_game(),
    "moves that disagree": pgn_game("1. e4 0-1\n\n"),
    "joined without a line end": "\ufeff" + pgn_game("1. e4 1-0"),
    "on one line": pgn_game().replace("\n", " ") + "\n",
    "only a UTC date": pgn_game(Date="????.??.??", UTCDate="2026.03.05"),
}


@pytest.mark.parametrize("game", FORMS.values(), ids=FORMS)
def test_ordinary_forms_give_the_same_games(game):
    file = read(game * 3)
    assert plain(file) == [GAME] * 3
    assert len({row.event for row in file.rows}) == 1


def test_details():
    file = read(pgn_game(Round="3.12", TimeControl="900+10") + pgn_game(Event="?", Round="?", TimeControl="-"))
    assert [(row.line, *row[6:9]) for row in file.rows] == [(1, "rapid", "Club", 3), (11, None, None, None)]
    assert file.warnings == []


def test_names_and_ids():
    file = read(pgn_game(White=r"Lee, \"Ace\"", WhiteFideId="401234", Black='Bo "Bishop" Ek', BlackFideId="0"))
    assert [(person.name, person.fide_id) for person in file.people] == [
        ('Lee, "Ace"', 401234),
        ('Bo "Bishop" Ek', None),
    ]


def test_namesakes_may_meet_if_their_ids_differ():
    assert read(pgn_game(Black="Ann Lee", WhiteFideId="1", BlackFideId="2")).problems == []
    assert "both sides" in read(pgn_game(Black="Ann Lee", WhiteFideId="1")).problems[0].message


def test_partial_dates():
    file = read(pgn_game(Date="2026.02.??") + pgn_game(Date="1999.??.??") + pgn_game(Date=None), date="2026-01-02")
    assert [row.date for row in file.rows] == ["2026-02-01", "2026-01-02", "2026-01-02"]


def test_a_bye_and_a_game_to_come():
    file = read(pgn_game(Black="BYE", Result="*") + pgn_game(Result="*"))
    assert (plain(file), file.not_yet_played) == ([("2026-03-05", "Lee, Ann", None, "bye-pairing")], 1)


@pytest.mark.parametrize(
    ("game", "cause"),
    [(pgn_game("1. e4\n\n", Result=None), "no Result tag"),
     (pgn_game(Black="?"), "name"), (pgn_game(Date="1999.??.??"), "--date"),
     (pgn_game(TimeControl="60+0"), "--list"), (pgn_game().replace('Club"]', "Cl"), "not closed")],
    ids=["result", "name", "date", "bullet", "cut tag"],
)  # fmt: skip
def test_a_bad_game_spares_the_rest(game, cause):
    file = read(pgn_game() + game + pgn_game())
    [problem] = file.problems
    assert (problem.line, len(file.rows)) == (9, 2)
    assert cause in problem.message


def test_elo_tags_count_only_when_asked_for_and_come_in_order_of_play():
    content = pgn_game(WhiteElo="1900", BlackElo="?") + pgn_game(Date="2026.02.01", WhiteElo="1850", BlackElo="0")
    assert read(content).ratings == []
    assert read(content, ratings=True).ratings == [
        FileRating(0, 1850, None, "Club", "2026-02-01"),
        FileRating(0, 1900, None, "Club", "2026-03-05"),
    ]


def test_moves_alone_are_refused():
    assert "tags" in refusal(read, "1. e4 e5 1-0\n")
