import unicodedata

import pytest

from app.domain.results import DateSource
from app.readers.records import FileRating, Person, Tournament
from tests.readers.helpers import (
    TRF,
    TRF_DATES,
    TRF_HEAD,
    TRF_PLAYERS,
    games,
    plain,
    refusal,
    trf_player,
    trf_round_dates,
)

ROWS = [
    ("2026-03-05", "Lee, Ann", "Ek, Bo", "1-0"),
    ("2026-03-05", "Müller, Jörg", None, "bye-half"),
    ("2026-03-12", "Müller, Jörg", "Lee, Ann", "1/2-1/2"),
    ("2026-03-12", "Ek, Bo", None, "bye-pairing"),
]


def read(content, **options):
    return games(content, "open.trf", **options)


def pair(first, second):
    return read(TRF_HEAD + TRF_DATES + trf_player(1, "Ann", 0, first) + trf_player(2, "Bo", 0, second))


def dated(start, end, round_dates=""):
    return f"012 Open\n042 {start}\n052 {end}\n222 900+10\n{round_dates}{TRF_PLAYERS}"


def test_an_event():
    file = read(TRF)
    assert plain(file) == ROWS
    details = dict.fromkeys(["city", "federation", "arbiter", "paired_by"]) | {"time_control": "90 min + 30 sec"}
    head = "Spring Open", "2026-03-05", "2026-03-19", "classical", "swiss", 5
    assert file.tournament == Tournament(*head, details=details, rules=())
    assert file.people[:2] == [Person("Lee, Ann", 8, 401234, 1990, 1), Person("Ek, Bo", 9, None, 2014, 2)]
    brought = ("classical", "Spring Open", "2026-03-05")
    assert file.ratings == [FileRating(0, 1850, *brought), FileRating(2, 1700, *brought)]
    assert ([row.round for row in file.rows], file.warnings) == ([1, 1, 2, 2], [])


def test_options_win():
    file = read(TRF, list_name="blitz", event="Cup", ratings=False)
    assert ({row[6:8] for row in file.rows}, file.ratings) == ({("blitz", "Cup")}, [])


FORMS = {
    "rulers and other lines": TRF.replace("001    1", "\n1234567890\nDDD SSSS\n013 Team  1 2\n062 3 (2)\n001    1"),
    "padded by bytes": TRF.replace("Jörg  ", "Jörg"),
    "separate accents": unicodedata.normalize("NFD", TRF),
    "a later round of byes alone": TRF.replace("0000 - U", "0000 - U  0000 - H"),
    "small letters": TRF.replace("- U", "- u"),
    "a code page": TRF.replace("\n", "\r\n").encode("cp1252"),
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_ordinary_forms_give_the_same_event(content):
    file = read(content)
    assert (plain(file), [rating.rating for rating in file.ratings]) == (ROWS, [1850, 1700])


def test_long_names():
    file = read(TRF_HEAD + trf_player(1, "A" * 33, 1, "2 w 1") + trf_player(2, "B" * 40, 0, "1 b 0", rating=1500))
    assert [(len(person.name), person.may_be_cut) for person in file.people] == [(33, True), (40, False)]
    assert file.ratings[0].rating == 1500


@pytest.mark.parametrize(
    ("first", "second", "row"),
    [
        ("2 b 1", "1 w 0", (1, 0, "0-1", True, True)),
        ("2 w W", "1 b L", (0, 1, "1-0", False, True)),
        ("2 w D", "1 b D", (0, 1, "1/2-1/2", False, True)),
        ("2 b +", "1 w -", (1, 0, "0F-1F", True, True)),
        ("2 - -", "1 - +", (0, 1, "0F-1F", True, False)),
        ("2 w -", "1 b -", (0, 1, "0F-0F", True, True)),
    ],
)
def test_results(first, second, row):
    [game] = pair(first, second).rows
    assert (game.white, game.black, game.result, game.rated, game.colours_known) == row


@pytest.mark.parametrize(
    ("cell", "kind"),
    [("0000 - F", "full"), ("0000 - Z", "zero"), ("0000 - +", "full"), ("=", "half"), ("-", "zero"), ("", "zero")],
)
def test_byes(cell, kind):
    file = read(
        TRF_HEAD + trf_player(1, "A", 1, "2 w 1") + trf_player(2, "B", 0, "1 b 0") + trf_player(3, "C", 0, cell)
    )
    assert file.rows[1].result == f"bye-{kind}"


def test_a_filler_gives_byes():
    file = read(TRF_HEAD + TRF_DATES + trf_player(1, "Ann", 1, "2 w +") + trf_player(2, "BYE", 0, "1 b -"))
    assert (plain(file), len(file.people)) == ([("2026-03-05", "Ann", None, "bye-full")], 1)


@pytest.mark.parametrize(
    ("first", "second", "code"),
    [("2 w 1", "1 b 1", "results-disagree"), ("2 w 1", "1 b L", "results-disagree"), ("2 w 1", "1 w 0", "same-colour"),
     ("2 w 1", "", "game-on-one-side"), ("9 w 1", "", "opponent-missing"), ("1 w 1", "", "own-opponent")],
)  # fmt: skip
def test_sides_that_disagree(first, second, code):
    [problem] = pair(first, second).problems
    assert problem.line == 8
    assert problem.message.codes == [code]


def test_a_round_that_is_paired_but_still_to_come():
    content = TRF.replace("3 b =", "3 b  ").replace("1 w =", "1 w  ")
    file = read(content, today="2026-03-10")
    assert (plain(file), file.not_yet_played) == (ROWS[:2], 2)


def test_wrong_points_are_warned_of():
    assert "Lee, Ann" in read(TRF.replace(" 1.5 ", " 2.0 ")).warnings[0]


def test_two_numbers_with_one_name_are_two_people():
    assert [person.start_number for person in read(TRF.replace("Ek, Bo  ", "Lee, Ann")).people] == [1, 2, 3]


@pytest.mark.parametrize(
    ("start", "end", "line"),
    [
        ("05.03.2026", "12.03.2026", trf_round_dates("26.05.03", "26.12.03")),
        ("05/03/2026", "12/03/2026", trf_round_dates("26/03/05", "26/03/12", shift=1)),
        ("03/05/2026", "03/12/2026", trf_round_dates("26/03/05", "26/03/12")),
        ("26.03.05", "26.03.12", trf_round_dates("26.03.05", "26.03.12")),
        ("05.03.26", "12.03.26", trf_round_dates("05.03.26", "12.03.26")),
        ("March 5, 2026", "", "132 2026/03/05 2026/03/12\n"),
        ("", "", TRF_DATES),
    ],
)
def test_round_dates(start, end, line):
    file = read(dated(start, end, line))
    assert (plain(file), {row.date_source for row in file.rows}) == (ROWS, {DateSource.GIVEN})


@pytest.mark.parametrize("line", ["", trf_round_dates("25/03/05", "25/03/12"), trf_round_dates("", "26/03/12")])
def test_the_end_stands_in_for_a_round_date_that_does_not_fit(line):
    file = read(dated("2026/03/05", "2026/03/19", line))
    assert file.rows[0][1:3] == ("2026-03-19", DateSource.INFERRED)
    assert "2026-03-19" in file.warnings[0]


@pytest.mark.parametrize("end", ["", "2026/07/01", "2026/01/01"])
def test_without_a_past_end_a_date_is_asked_for(end):
    assert "--date" in refusal(read, dated("2026/03/05", end))
    assert read(dated("2026/03/05", end), date="2026-04-01").rows[0][1:3] == ("2026-04-01", DateSource.STAND_IN)


@pytest.mark.parametrize(("day", "line"), [("05/03/2026", ""), ("05.03.26", trf_round_dates("05.03.26", "05.03.26"))])
def test_an_ambiguous_start_is_asked_about(day, line):
    assert "--date-order" in refusal(read, dated(day, day, line))
    assert read(dated(day, day, line), date_order="dmy").tournament.start == "2026-03-05"


def test_line_222_comes_before_122():
    assert read(TRF + "222 180+2\n").tournament.list_name == "blitz"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(TRF.replace("90 min + 30 sec", "slow"), "line 5: 'slow'"), (TRF.replace("122", "123"), "--list"),
     (TRF.replace("Spring Open", ""), "--event"), (TRF + TRF, "one event"), (TRF_HEAD, "no players"),
     (TRF.replace("2 w 1", "2 w !"), "line 8: Round 1")],
    ids=["time control", "no time control", "no name", "two events", "no players", "bad cell"],
)  # fmt: skip
def test_refusals(content, cause):
    assert cause in refusal(read, content)


def test_dashes_from_a_word_processor():
    assert games(TRF.replace("0000 -", "0000 –")).rows == games(TRF).rows
