"""Whether a file is new games or a newer version: what is certain, what is asked, and what is remembered."""

import json
from contextlib import chdir
from itertools import combinations
from pathlib import Path

import pytest
from click.testing import CliRunner
from xlsxwriter import Workbook

from app.cli.main import cli
from tests.club import Club
from tests.imports.test_edited_sheet import DATED, NIGHT, UNDATED, command, on, results

FOUR = ("Ann Lee", "Bo Ek", "Cy Dunn", "Di Fox")
GRID = "Club Night\nNo,Name,1,2,3,4\n1,Ann Lee,X,1,1,1\n2,Bo Ek,0,X,1,1\n3,Cy Dunn,0,0,X,1\n4,Di Fox,0,0,0,X\n"
UPSET = GRID.replace("2,Bo Ek,0,X,1,1\n3,Cy Dunn,0,0", "2,Bo Ek,0,X,0,1\n3,Cy Dunn,0,1")


def grid(club, text, day, name="blitz.csv"):
    return *command(club, text, name), "--list", "blitz", "--date", f"2026-01-{day}"


def questions(club, *words):
    done = club.attempt(*words, "--format", "json")
    assert done.exit_code == 1, done.output
    return json.loads(done.stdout)["questions"]


def test_a_short_file_under_another_name_with_a_player_put_right_is_asked_about(club):
    club.run(*command(club, DATED + on("03-05", "Ann,Bo,1-0 Cy,Di,0-1"), "first.csv"))
    words = command(club, DATED + on("03-05", "Ann,Bo,1-0 Cy,Ed,0-1"), "fixed.csv")
    assert [(each["code"], each["import"]) for each in questions(club, *words)] == [("which-sheet", 1)]
    club.run(*words, "--version-of", 1, "--replace")
    assert len(club.games()) == 2


def test_files_that_only_overlap_are_not_asked_about(club):
    shared = on("03-12", "Cy,Di,0-1")
    club.run(*command(club, DATED + on("03-05", "Ann,Bo,1-0") + shared, "first.csv"))
    club.run(*command(club, DATED + shared + on("03-19", "Ed,Fay,1-0"), "second.csv"))
    assert len(club.games()) == 3


def days(club):
    return [game[0][-2:] for game in club.games()]


@pytest.fixture
def blitz(club):
    club.run(*grid(club, GRID, 13))
    return club


@pytest.mark.parametrize("rows", [[], ["--keep"], ["--replace"]])
@pytest.mark.parametrize(
    ("text", "name"),
    [(GRID, "blitz.csv"), (UPSET, "week2.csv"), (GRID.replace("Di Fox", "Ed Gray"), "blitz (2).csv")],
    ids=["same results", "another name", "a substitute"],
)
def test_the_same_players_a_week_later_are_a_question_that_no_answer_for_rows_settles(blitz, text, name, rows):
    words = [*grid(blitz, text, 20, name), *rows]
    assert [(each["code"], each["import"]) for each in questions(blitz, *words)] == [("which-sheet", 1)]
    blitz.run(*words, "--separate")
    blitz.run(*words)
    assert days(blitz) == ["13"] * 6 + ["20"] * 6
    assert sorted(each["name"] for each in blitz.json("event", "list")) == ["Club Night", "Club Night (2026-01-20)"]


def test_new_games_join_the_event_that_is_named(club):
    for day in (13, 20):
        club.run(*grid(club, GRID, day), "--event", "League", "--separate")
    assert len(club.games("--event", "League")) == 12


def test_a_name_that_brings_new_games_is_asked_about_once_and_an_undoing_forgets_that(club):
    def night(day, rows):
        return *command(club, UNDATED + rows, "tonight.csv"), "--date", f"2026-03-{day}"

    club.run(*night("05", "Ann,Bo,1-0\n"))
    club.run(*night("12", "Cy,Di,1-0\n"), "--separate")
    assert "new-sheet" in club.codes(*night("19", "Bo,Cy,1-0\n"), "--dry-run")
    club.run("import", "undo", 2, "--yes")
    assert club.refusal_code(*night("19", "Bo,Cy,1-0\n")) == "which-sheet"


def test_a_name_that_grows_is_asked_about_once(club):
    rows = NIGHT.splitlines(keepends=True)
    for count, answer in ((1, []), (2, ["--version-of", 1]), (3, []), (4, [])):
        club.run(*command(club, UNDATED + "".join(rows[:count]), "a.csv"), "--date", f"2026-03-0{count}", *answer)
    assert days(club) == ["01", "02", "03", "04"]


def test_a_correction_teaches_nothing(blitz):
    blitz.run(*grid(blitz, UPSET, 14), "--version-of", 1, "--replace")
    assert days(blitz) == ["13"] * 6
    assert blitz.refusal_code(*grid(blitz, UPSET, 20)) == "which-sheet"


def test_a_file_of_the_same_name_and_day_is_that_sheet(blitz):
    [question] = questions(blitz, *grid(blitz, UPSET, 13))
    assert (question["code"], [row["proposed"] for row in question["new"]]) == ("changed-rows", [3])


def test_sections_go_on_their_own_sheets(club):
    juniors = "Juniors\nNo,Name,1,2,3\n1,Ed Gray,X,1,1\n2,Flo Hart,0,X,1\n3,Gil Ito,0,0,X\n"
    club.run(*grid(club, f"{GRID}\n{juniors}", 13))
    club.run(*grid(club, f"{UPSET}\n{juniors}", 14), "--version-of", 2, "--replace")
    assert (days(club), len(club.json("event", "list"))) == (["13"] * 9, 2)


class TestAnEventEnteredByHand:
    @pytest.fixture(autouse=True)
    def _typed(self, club):
        for pair in combinations(FOUR, 2):
            club.run("game", "add", *pair, "1-0", "--event", "Cup", "--list", "blitz", "--date", "2026-01-06", "--new")

    def test_its_crosstable_adds_nothing(self, club):
        [question] = questions(club, *grid(club, GRID, 20))
        assert (question["code"], question["event"]) == ("which-sheet", "Cup")
        words = [*grid(club, GRID, 20), "--event", "Cup"]
        assert [each["code"] for each in questions(club, *words)] == ["same-game"] * 6
        club.run(*words, "--replace")
        club.run(*grid(club, GRID, 20))
        assert (days(club), len(club.json("event", "list"))) == (["06"] * 6, 1)

    def test_the_same_four_may_have_played_again(self, club):
        club.run(*grid(club, GRID, 20), "--separate")
        assert days(club) == ["06"] * 6 + ["20"] * 6

    @pytest.mark.parametrize("text", [GRID, UNDATED + "".join(f"{a},{b},1-0\n" for a, b in combinations(FOUR, 2))])
    def test_the_event_is_a_choice_at_a_terminal(self, club, at_a_terminal, text):
        assert at_a_terminal(grid(club, text, 20), "2\n" + "1\n" * 6).exit_code == 0
        assert (days(club), len(club.json("event", "list"))) == (["06"] * 6, 1)


@pytest.fixture
def at_a_terminal(club, monkeypatch):
    def run(words, typed):
        with monkeypatch.context() as patch, chdir(club.folder):
            patch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True, raising=False)
            return CliRunner().invoke(cli, ["--db", str(club.db), *words], input=typed, catch_exceptions=False)

    return run


@pytest.mark.parametrize(
    ("typed", "stored"),
    [("\n\ny\n0\n", ["13"] * 6), ("\n1\n", ["13"] * 6 + ["20"] * 6), ("2\n\n\n0\n", ["13"] * 6)],
)
def test_enter_at_a_terminal_decides_nothing(blitz, at_a_terminal, typed, stored):
    at_a_terminal(grid(blitz, UPSET, 20), typed)
    assert days(blitz) == stored


def test_a_terminal_asks_about_each_row_in_turn(club, at_a_terminal):
    club.run(*command(club, DATED + on("03-05", NIGHT), "a.csv"))
    edited = command(club, DATED + on("03-05", "Ann,Bo,0-1 Cy,Di,1-0 Ed,Fay,1-0 Bo,Cy,1-0"), "a.csv")
    # One by one: the file is right, the ledger is right, a new game.
    assert at_a_terminal(edited, "1\n1\n2\n3\n").exit_code == 0
    assert results(club) == ["0-1", "0-1", "1/2-1/2", "1-0", "1-0"]


def test_a_review_and_a_summary_as_json(club):
    club.run(*command(club, DATED + on("03-05", "Ann,Bo,1-0 Cy,Di,0-1"), "a.csv"))
    words = command(club, DATED + on("03-05", "Ann,Bo,1-0") + on("03-12", "Di,Ann,1-0 Bo,Cy,1-0"), "a.csv")
    [question] = questions(club, *words)
    assert question["gone"] == [{"id": 2, "date": "2026-03-05", "white": "Cy", "black": "Di", "result": "0-1"}]
    assert [(row["line"], row["proposed"]) for row in question["new"]] == [(3, None), (4, None)]
    assert club.refusal_code(*words, "--keep", "--replace-line", 3) == "changed-rows"
    assert club.refusal_code(*words, "--keep", "--replace-line", "3:1") == "no-such-game-for-line"
    assert club.refusal_code(*words, "--keep", "--replace-line", "3:99") == "no-such-game-for-line"
    [summary] = club.json(*words, "--keep", "--replace-line", "3:2")["files"]
    assert [summary[key] for key in ("import", "version_of", "games", "replaced", "already_there")] == [2, 1, 1, 1, 1]


class TestALedgerOfFormat0002:
    """Invented, and made by release 1.1, with January closed.

    blitz.csv came three times: GRID on the 13th (import 1), GRID on the 20th (nothing stored), and UPSET on the 27th
    with --keep (import 2, one game). ladder.csv has no dates (3). Only the first tab of season.xlsx was read (4).
    """

    @pytest.fixture
    def old(self, tmp_path):
        club = Club(tmp_path, rules=None)
        club.run("restore", Path(__file__).with_name("short-by-format-0002.json"))
        return club

    def test_the_changelogs_steps_bring_back_the_games_of_crosstables(self, old):
        old.run("import", "undo", 2, "--yes")
        for text, day in ((GRID, 20), (UPSET, 27)):
            old.run(*grid(old, text, day), "--separate", "--restate", "--yes")
        assert [game[0][-2:] for game in old.games("--list", "blitz")] == ["13"] * 6 + ["20"] * 6 + ["27"] * 6
        old.run("verify")

    def test_and_those_of_a_workbooks_later_tabs(self, old):
        january = on("01-06", "Ida_Kay,Jo_Lund,1-0 Kim_Moss,Lea_Nagy,0-1")
        tabs = {"January": DATED + january, "February": on("02-03", "Jo_Lund,Kim_Moss,1-0 Lea_Nagy,Ida_Kay,0-1")}
        with Workbook(old.folder / "season.xlsx") as book:
            for title, text in tabs.items():
                tab = book.add_worksheet(title)
                for line, row in enumerate(text.split()):
                    tab.write_row(line, 0, row.replace("_", " ").split(","))
        old.run("import", "games", "season.xlsx", "--restate", "--yes")
        assert [game[0] for game in old.games("--player", "Ida Kay")] == ["2026-01-06", "2026-02-03"]

    def test_an_undated_sheet_goes_on_after_one_question(self, old):
        rows = UNDATED + "Ed Gray,Flo Hart,1-0\nGil Ito,Hal Jung,0-1\nFlo Hart,Ed Gray,1-0\n"
        words = [*command(old, rows, "ladder.csv"), "--date", "2026-02-05"]
        assert old.refusal_code(*words) == "which-sheet"
        old.run(*words, "--version-of", 3)
        old.run(*command(old, rows + "Ed Gray,Gil Ito,1-0\n", "ladder.csv"), "--date", "2026-02-12")
        assert [game[0][5:] for game in old.games("--player", "Ed Gray")] == ["01-08", "02-05", "02-12"]


@pytest.mark.parametrize("rematch", ["Ann,Bo,1-0", "Ann,Bo,0-1"])
@pytest.mark.parametrize(("dated", "step"), [(True, 1), (True, -1), (False, 1), (False, -1)])
def test_taking_every_proposal_never_puts_a_rematch_in_place_of_a_trimmed_game(club, dated, step, rematch):
    def version(day, *rows):
        lines = [on(played, row) if dated else row + "\n" for played, row in rows[::step]]
        return *command(club, (DATED if dated else UNDATED) + "".join(lines), "sheet.csv"), "--date", f"2026-{day}"

    kept = ("03-12", "Cy,Di,0-1"), ("03-12", "Ed,Fay,1-0")
    club.run(*version("03-12", ("03-05", "Ann,Bo,1-0"), *kept))
    words = *version("03-19", *kept, ("03-19", rematch)), "--version-of", 1
    [review] = questions(club, *words, "--replace")
    [row] = review["new"]
    assert (row["proposed"], row["may_be_a_rematch"]) == (1 if step == 1 else 3, True)
    assert club.json(*words, "--replace-line", row["line"], "--dry-run")["files"][0]["games"] == 0
    club.run(*words, "--keep")
    assert len(club.games()) == 4


def test_at_a_terminal_the_rematches_are_asked_after_the_proposals_are_taken(club, at_a_terminal):
    kept = on("03-12", "Ed,Fay,1-0")
    club.run(*command(club, DATED + on("03-05", "Ann,Bo,1-0 Cy,Di,1-0") + kept + on("03-12", "Gus,Hal,1-0"), "a.csv"))
    later = DATED + kept + on("03-12", "Gus,Hal,0-1") + on("03-19", "Ann,Bo,1-0 Cy,Di,1-0")
    take_every_proposal, a_new_game = "2\n", "3\n"
    assert at_a_terminal(command(club, later, "a.csv"), take_every_proposal + a_new_game * 2).exit_code == 0
    assert results(club) == ["1-0", "1-0", "1-0", "0-1", "1-0", "1-0"]
