"""A sheet that is imported again adds only what is new, and an edited row is never counted twice."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.club import GAME_COLUMNS, Club
from tests.imports.test_edited_sheet import as_a_version

SHEET = [
    ["2026-03-05", "Ann Lee", "Bo Ek", "1-0", "classical", "Cup", "1"],
    ["2026-03-05", "Cy Dow", "Di Fox", "0-1", "classical", "Cup", "1"],
    ["2026-03-12", "Ann Lee", "Cy Dow", "1/2-1/2", "classical", "Cup", "2"],
    ["2026-03-12", "Di Fox", "Bo Ek", "1-0", "classical", "Cup", "2"],
]
LATER = ["2026-03-19", "Bo Ek", "Cy Dow", "1-0", "classical", "Cup", "3"]
EDITS = {
    "result": {"result": "0-1"},
    "forfeit": {"result": "1F-0F"},
    "colours": {"white": "Bo Ek", "black": "Ann Lee", "result": "0-1"},
    "name": {"black": "Bo Eck"},
    "list": {"list": "rapid"},
    "event": {"event": "League"},
    "round": {"round": "4"},
    "day": {"date": "2026-03-19"},
    "month": {"date": "2026-05-05"},
    "year": {"date": "2025-03-05"},
}


def edited(**cells):
    return [list((dict(zip(GAME_COLUMNS, SHEET[0], strict=True)) | cells).values()), *SHEET[1:]]


def refusal(club, rows, *options):
    return club.refused(*as_a_version(club, "import", "games", club.table("games.csv", GAME_COLUMNS, rows), *options))


def stored(club):
    return sorted([str(game[key]) for key in GAME_COLUMNS] for game in club.json("game", "list"))


@pytest.fixture
def cup(club):
    club.add_games(*SHEET)
    return club


def test_the_same_sheet_leaves_no_trace(cup):
    assert "0 games added; 4 already there" in cup.add_games(*SHEET)
    assert len(cup.json("import", "list")) == 1


def test_a_longer_and_resorted_sheet(cup):
    assert "1 game added; 4 already there" in cup.add_games(LATER, *reversed(SHEET))
    assert stored(cup) == sorted([*SHEET, LATER])


def test_identical_rows_are_compared_by_count(club):
    club.add_games(*[SHEET[0][:4]] * 2)
    assert "1 game added; 2 already there" in club.add_games(*[SHEET[0][:4]] * 3)


def test_append_does_not_compare(cup):
    cup.add_games(*SHEET, options=["--append"])
    assert stored(cup) == sorted(SHEET * 2)


def test_a_row_fills_the_gaps_of_a_game_and_never_empties_them(club):
    club.run("game", "add", "Ann Lee", "Bo Ek", "1-0", "--date", "2026-03-05", "--new")
    assert "1 stored game gained" in club.add_games(SHEET[0])
    club.add_games(SHEET[0][:4])
    assert stored(club) == [SHEET[0]]


def test_a_ladder_row_is_the_game_with_colours(cup):
    ladder = cup.table("ladder.csv", ["date", "winner", "loser"], [["2026-03-05", "Di Fox", "Cy Dow"]])
    assert "1 already there" in cup.run("import", "games", ladder, "--separate")


def test_an_inferred_date_is_not_compared(club):
    forfeit = ["", "Cy Dow", "Bo Ek", "+-"]
    club.add_games(SHEET[0], forfeit)
    assert "1 game added; 2 already there" in club.add_games(SHEET[0], forfeit, LATER)


@pytest.mark.parametrize("edit", EDITS)
def test_an_edited_row_is_refused_and_then_replaces_its_game(cup, edit):
    rows = [*edited(**EDITS[edit]), LATER]
    message = refusal(cup, rows)
    assert all(part in message for part in ("line 2:", "game 1: Ann Lee 1-0 Bo Ek", "--replace", "--keep"))
    assert "1 game added; 3 already there; 1 replaced" in cup.add_games(*rows, options=["--replace"])
    assert stored(cup) == sorted(rows)
    assert "5 already there" in cup.add_games(*rows)


@pytest.mark.parametrize("edit", ["result", "day"])
def test_keep_is_remembered(cup, edit):
    rows = edited(**EDITS[edit])
    cup.add_games(*rows, options=["--keep"])
    cup.add_games(*rows, LATER)
    assert stored(cup) == sorted([*SHEET, rows[0], LATER])


def test_the_three_settlements_exclude_each_other(cup):
    assert "exclude each other" in refusal(cup, SHEET, "--keep", "--replace")


def test_a_name_that_a_correction_leaves_with_nothing_is_retired(club):
    club.add_games(*edited(black="Bo Eck"))
    assert "Retired, with nothing left in the ledger: Bo Eck" in club.add_games(*SHEET, options=["--replace"])
    assert len(club.json("player", "list")) == 4


def test_a_missing_row_is_reported_and_left_alone(cup):
    assert "lacks 1 game" in cup.add_games(*SHEET[1:])
    assert stored(cup) == sorted(SHEET)


def test_a_whole_file_on_the_wrong_list(club):
    club.add_games(*SHEET)
    assert "game 4" in refusal(club, SHEET, "--list", "rapid")
    club.add_games(*SHEET, options=["--list", "rapid", "--replace"])
    assert len(club.games("--list", "rapid")) == len(club.games()) == 4


def test_dates_that_were_read_in_the_wrong_order(club):
    rows = [[f"{row[0][8:]}/03/2026", *row[1:]] for row in (*SHEET, LATER)]
    club.add_games(*rows[:4], options=["--date-order", "mdy"])
    assert "game 4" in refusal(club, rows)
    club.add_games(*rows, options=["--replace"])
    assert stored(club) == sorted([*SHEET, LATER])


def test_a_name_that_was_changed_in_most_rows(club):
    def sheet(name):
        return [["2026-03-05", name, "Bo", "1-0"], ["2026-03-12", "Cy", name, "1-0"], ["2026-03-19", "Bo", "Cy", "1-0"]]

    club.add_games(*sheet("Ann Lee"))
    assert "Line 2 has Ann Berg in place of Ann Lee" in refusal(club, sheet("Ann Berg"))
    club.add_games(*sheet("Ann Berg"), options=["--replace"])
    assert [(each["id"], each["name"]) for each in club.json("player", "list")] == [
        (1, "Ann Berg"),
        (2, "Bo"),
        (3, "Cy"),
    ]
    assert len(club.games()) == 3


def test_one_round_after_another_on_the_same_evening(club):
    for pairs in (("AB", "CD"), ("CB", "AD"), ("AC", "BD")):
        club.add_games(*(["2026-03-05", *pair, "1-0"] for pair in pairs), options=["--keep"])
    assert len(club.games()) == 6


def test_a_bye_that_found_an_opponent(club):
    club.add_games(*SHEET, ["2026-03-19", "Bo Ek", "bye", "", "classical", "Cup", "3"])
    assert "has a bye" in refusal(club, [*SHEET, LATER])
    club.add_games(*SHEET, LATER, options=["--replace"])
    assert len(club.json("export", "games")) == 5


def test_an_old_sheet_does_not_bring_back_a_voided_game(cup):
    cup.run("game", "void", 1, "--reason", "never played")
    cup.add_games(*SHEET)
    assert stored(cup) == sorted(SHEET[1:])


@pytest.mark.parametrize("edit", [["--result", "0-1"], ["--date", "2026-01-20"], ["--black", "Cy Dow"]])
def test_an_old_sheet_never_undoes_a_correction(cup, edit):
    cup.run("game", "edit", 1, *edit, "--reason", "misread")
    corrected = stored(cup)
    cup.add_games(*SHEET)
    cup.add_games(*SHEET, options=["--replace"])
    assert stored(cup) == corrected


@pytest.mark.parametrize(
    "steps",
    [
        [["player", "edit", "Ann Lee", "--name", "Ann Berg"]],
        [["player", "add", "Annie"], ["player", "merge", "Ann Lee", "Annie", "--yes"]],
        [["player", "erase", "Ann Lee", "--yes"]],
        [["event", "edit", "Cup", "--name", "Spring Cup"]],
    ],
    ids=["renamed", "merged", "erased", "event renamed"],
)
def test_an_old_sheet_does_not_bring_back_a_name(cup, steps):
    for step in steps:
        cup.run(*step)
    before = stored(cup), cup.json("player", "list"), cup.json("event", "list")
    cup.add_games(*SHEET)
    assert (stored(cup), cup.json("player", "list"), cup.json("event", "list")) == before


def test_replacing_in_a_closed_month_asks_and_restates(march):
    row = ["2026-03-05", "Ada", "Bruno", "0-1"]
    assert "--yes" in refusal(march, [row], "--replace")
    march.add_games(row, options=["--replace", "--yes"])
    # 200 points down, Ada expects 0.24: 20 × -0.24 = -4.8.
    assert (march.numbers()["Ada"], march.numbers("--revision", 1)["Ada"]) == (1595, 1615)
    march.run("verify")


class TestWithoutDates:
    @staticmethod
    def sheet(club, rows):
        return club.table("undated.csv", ["white", "black", "result"], [row[1:4] for row in rows])

    def test_new_rows_take_the_new_date_and_old_ones_keep_theirs(self, club):
        for count, day in ((2, "2026-03-05"), (4, "2026-03-12"), (4, "2026-03-12")):
            club.run(*as_a_version(club, "import", "games", self.sheet(club, SHEET[:count]), "--date", day))
        assert club.games() == sorted(tuple(row[:4]) for row in SHEET)

    def test_the_same_file_with_another_date_is_reported_as_that(self, club):
        command = ["import", "games", self.sheet(club, SHEET), "--date"]
        club.run(*command, "2026-03-05")
        assert "the same rows as import 1" in club.run(*command, "2026-06-11", "--version-of", 1, "--dry-run")
        club.run(*command, "2026-06-11", "--separate")
        assert [game[0] for game in club.games()] == ["2026-03-05"] * 4 + ["2026-06-11"] * 4

    def test_the_sheet_gains_a_date_column(self, club):
        club.run("import", "games", self.sheet(club, SHEET), "--date", "2026-06-11")
        assert "game 1: was 2026-06-11, now 2026-03-05" in club.add_games(*SHEET, LATER, options=["--version-of", 1])
        assert [game[0] for game in club.games()] == ["2026-03-19"] + ["2026-06-11"] * 4
        club.add_games(*SHEET, LATER, options=["--replace"])
        assert stored(club) == sorted([*SHEET, LATER])

    def test_an_edited_row_in_a_long_sheet(self, club):
        rows = [["", f"White {number}", f"Black {number}", "1-0"] for number in range(10)]
        club.run("import", "games", self.sheet(club, rows), "--date", "2026-03-05")
        rows[0][3] = "0-1"
        command = ["import", "games", self.sheet(club, [*rows, LATER]), "--date", "2026-03-19", "--version-of", 1]
        assert "game 1:" in club.refused(*command)
        club.run(*command, "--replace")
        assert [game[0] for game in club.games()] == ["2026-03-05"] * 10 + ["2026-03-19"]


ROWS = st.builds(
    lambda day, players, *rest: [f"2026-03-0{day}", *players[:2], *rest],
    st.integers(1, 2),
    st.permutations(["Ann", "Bo", "Cy"]),
    st.sampled_from(["1-0", "0-1", "1/2-1/2", "1F-0F"]),
    st.sampled_from(["rapid", "blitz"]),
    st.sampled_from(["", "Cup"]),
    st.sampled_from(["", "1", "2"]),
)


@settings(max_examples=30)
@given(st.lists(ROWS, min_size=1, max_size=10), st.lists(ROWS, max_size=6), st.randoms())
def test_a_sheet_in_two_steps_gives_the_games_of_one(tmp_path_factory, first, more, random):
    stepwise, at_once = (Club(tmp_path_factory.mktemp("club")) for _ in range(2))
    whole = first + more
    random.shuffle(whole)
    stepwise.add_games(*first)
    stepwise.add_games(*whole)
    at_once.add_games(*whole)
    assert stored(stepwise) == stored(at_once)


def test_an_undated_forfeit_is_not_last_years(club):
    forfeit, game = ["", "Cy", "Di", "+-"], ["Ann", "Bo", "1-0"]
    club.add_games(["2025-03-05", "Ed", "Bo", "0-1"], forfeit)
    assert "1 game, 1 forfeit added." in club.add_games(["2026-01-08", *game], forfeit)
    grown = club.add_games(["2026-01-08", *game], forfeit, ["2026-05-21", *game])
    assert "1 game added; 2 already there." in grown
