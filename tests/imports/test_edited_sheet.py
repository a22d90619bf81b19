"""Which row of the last version a row is, and what each answer does."""

import re

import pytest

from tests.imports.reports import entrant, report
from tests.web.visitor import Visitor

DATED, UNDATED = "date,white,black,result\n", "white,black,result\n"
NIGHT = "Ann,Bo,1-0\nCy,Di,0-1\nEd,Fay,1/2-1/2\nBo,Cy,1-0\n"


def on(day, rows):
    return "".join(f"2026-{day},{row}\n" for row in rows.split())


def command(club, text, name):
    (club.folder / name).write_text(text, "utf-8")
    return "import", "games", name


def as_a_version(club, *words):
    """The command, with the answer that the file is a newer version, if that is asked."""
    done = club.attempt(*words, "--dry-run")
    offered = done.exit_code and re.search(r"or --version-of (\d+) if", done.stderr)
    return (*words, "--version-of", offered[1]) if offered else words


def send(club, text, *options, name="sheet.csv"):
    return club.run(*as_a_version(club, *command(club, text, name), *options))


def asked(club, text, *options, name="sheet.csv"):
    return club.refused(*as_a_version(club, *command(club, text, name), *options))


def results(club):
    return [game["result"] for game in sorted(club.json("game", "list"), key=lambda game: game["id"])]


def names(club):
    return [player["name"] for player in club.json("player", "list")]


@pytest.fixture
def night(club):
    send(club, DATED + on("03-05", NIGHT))
    return club


@pytest.fixture
def undated(club):
    send(club, UNDATED + NIGHT, "--date", "2026-03-05")
    return club


def test_replacing_applies_only_the_changed_cells(night):
    night.run("game", "edit", 1, "--result", "0-1", "--list", "rapid")
    sheet = DATED + on("03-04", "Ann,Bo,1-0") + on("03-05", NIGHT.removeprefix("Ann,Bo,1-0"))
    assert "if corrected: Ann 0-1 Bo, 2026-03-04, rapid" in asked(night, sheet)
    send(night, sheet, "--replace")
    assert night.games("--list", "rapid") == [("2026-03-04", "Ann", "Bo", "0-1")]


def test_a_row_that_catches_up_with_a_correction_asks_nothing(night):
    night.run("game", "edit", 1, "--result", "0-1")
    assert "4 already there" in send(night, DATED + on("03-05", NIGHT.replace("Bo,1-0", "Bo,0-1")))


def test_each_line_has_its_own_answer_and_all_are_remembered(night):
    sheet = DATED + on("03-05", "Ann,Bo,0-1 Cy,Di,1-0 Ed,Fay,1-0 Bo,Cy,1-0")
    assert "line 2" not in asked(night, sheet, "--replace-line", 2)
    send(night, sheet, "--replace-line", 2, "--keep-line", 3, "--leave-line", 4)
    send(night, sheet + on("03-12", "Di,Ann,1-0"))
    assert results(night) == ["0-1", "0-1", "1/2-1/2", "1-0", "1-0", "1-0"]
    assert night.json("game", "duplicates") == []


def test_every_doubtful_row_is_shown(club):
    rows = " ".join(f"White{number},Black{number},1-0" for number in range(30))
    send(club, DATED + on("03-05", rows))
    assert "line 31: White29" in asked(club, DATED + on("03-06", rows))


def test_a_row_that_has_gone_is_voided_on_request_also_at_a_second_go(night):
    sheet = DATED + on("03-05", NIGHT.replace("Cy,Di,0-1", ""))
    assert "sheet.csv has 3 rows, and the ledger holds 4 games from that sheet" in send(night, sheet)
    assert "holds 3 games" in send(night, sheet, "--void-missing")
    returned = command(night, DATED + on("03-05", NIGHT) + on("03-12", "Di,Ann,1-0"), "sheet.csv")
    assert "stays-void" in night.codes(*returned, "--dry-run")
    night.run("import", "undo", 3, "--yes")
    assert len(night.games()) == 4


@pytest.mark.parametrize(("answer", "games"), [("--keep", 6), ("--replace-line 4 --replace-line 5", 4)])
def test_rows_that_leave_the_top_and_come_at_the_bottom_are_reviewed(undated, answer, games):
    sheet = UNDATED + "Ed,Fay,1/2-1/2\nBo,Cy,1-0\nAnn,Bo,1-0\nCy,Di,1-0\n"
    assert "game 2: Cy" in asked(undated, sheet, "--date", "2026-03-12")
    send(undated, sheet, "--date", "2026-03-12", *answer.split())
    assert len(undated.games()) == games


def test_an_undated_sheet_that_gains_a_draw_with_the_other_colours_has_only_grown(club):
    send(club, UNDATED + "Bo,Ann,1/2-1/2\nCy,Di,1-0\n", "--date", "2026-03-05")
    send(club, UNDATED + "Ann,Bo,1/2-1/2\nBo,Ann,1/2-1/2\nCy,Di,1-0\nDi,Bo,1-0\n", "--date", "2026-03-12")
    assert [game[:2] for game in club.games("--player", "Ann")] == [("2026-03-05", "Bo"), ("2026-03-12", "Ann")]


def test_rows_that_come_back_are_not_added_again(undated):
    send(undated, UNDATED + NIGHT.removeprefix("Ann,Bo,1-0\n") + "Di,Ed,1-0\n", "--date", "2026-03-12", "--keep")
    send(undated, UNDATED + "Bo,Cy,1-0\nDi,Ed,1-0\nFay,Ann,0-1\n", "--date", "2026-03-19", "--keep")
    send(undated, UNDATED + NIGHT + "Di,Ed,1-0\nFay,Ann,0-1\nCy,Ed,0-1\n", "--date", "2026-03-26", "--replace")
    assert len(undated.games()) == 7


def test_a_redated_row_that_sorting_has_moved(night):
    assert "game 2" in asked(night, DATED + on("03-05", NIGHT.replace("Cy,Di,0-1", "")) + on("03-26", "Cy,Di,0-1"))


def test_an_earlier_version_changes_nothing_unless_it_is_to_replace(night):
    send(night, DATED + on("03-05", NIGHT.replace("Bo,1-0", "Bo,0-1")), "--replace")
    assert "the same as import 1" in send(night, DATED + on("03-05", NIGHT))
    assert results(night)[0] == "0-1"
    send(night, DATED + on("03-05", NIGHT), "--replace")
    assert results(night) == ["1-0", "0-1", "1/2-1/2", "1-0"]


def test_a_row_that_was_added_by_mistake_is_voided_though_the_file_is_then_an_earlier_version(night):
    send(night, DATED + on("03-05", NIGHT + "Di,Ann,1-0"))
    assert "game 5: Di 1-0 Ann" in send(night, DATED + on("03-05", NIGHT), "--void-missing")
    assert len(night.games()) == 5
    page = Visitor(night).upload("sheet.csv", DATED + on("03-05", NIGHT))
    page.press("Preview again", void_5="1").press("Import")
    assert len(night.games()) == 4


def test_the_sheet_can_be_named_outright(club):
    send(club, UNDATED + "Ann,Bo,1-0\nCy,Di,0-1\n", "--date", "2026-03-05")
    unlike = UNDATED + "Ann,Cy,0-1\nBo,Di,1-0\n"
    assert "no version" in asked(club, unlike, "--date", "2026-03-12", "--version-of", 7)
    send(club, unlike, "--date", "2026-03-12", "--version-of", 1, "--replace")
    assert club.games() == [("2026-03-05", "Ann", "Cy", "0-1"), ("2026-03-05", "Bo", "Di", "1-0")]


def test_a_nights_undated_file_that_is_pasted_into_the_sheet(undated):
    rows = "Gus,Hal,1-0\nIda,Jo,0-1\nHal,Ida,1-0\n"
    send(undated, UNDATED + rows, "--date", "2026-03-12", name="tonight.csv")
    assert "game 7: Hal" in asked(undated, UNDATED + NIGHT + rows, "--date", "2026-03-19")
    send(undated, UNDATED + NIGHT + rows, "--date", "2026-03-19", "--replace")
    assert len(undated.games()) == 7


def test_a_row_corrected_into_a_typed_game_leaves_one_game(night):
    night.run("game", "add", "Ann", "Bo", "1-0", "--date", "2026-03-12")
    send(night, DATED + on("03-12", "Ann,Bo,1-0") + on("03-05", NIGHT.removeprefix("Ann,Bo,1-0")), "--replace")
    assert [game[0] for game in night.games("--player", "Ann")] == ["2026-03-12"]


def test_a_typed_game_under_another_spelling(club):
    club.run("game", "add", "Ann Smith", "Bo", "1-0", "--date", "2026-03-05", "--new")
    assert "game 1" in asked(club, DATED + "2026-03-05,Ann Smyth,Bo,1-0\n")
    send(club, DATED + "2026-03-05,Ann Smyth,Bo,1-0\n", "--replace")
    assert (len(club.games()), names(club)) == (1, ["Ann Smith", "Bo"])


def test_last_years_report_is_never_this_years_row(club):
    pair = entrant(1, "Ann", "2 w 1"), entrant(2, "Bo", "1 b 0")
    club.run("import", "games", report(club, *pair, days=[], _042="2025/04/02", _052="2025/04/09"))
    send(club, "date,white,black,result,event,round\n2026-04-02,Ann,Bo,1-0,Open,1\n", "--replace")
    assert [game[0] for game in club.games()] == ["2025-04-09", "2026-04-02"]


def test_whether_a_game_is_rated_is_a_cell(club):
    send(club, "date,white,black,result,rated\n2026-03-05,Ann,Bo,1-0,false\n")
    send(club, DATED + on("03-05", "Ann,Bo,1-0"))
    assert "unrated" in asked(club, "date,white,black,result,rated\n2026-03-05,Ann,Bo,1-0,true\n")


class TestRenames:
    def test_in_closed_months_nothing_is_restated_and_an_undoing_takes_it_back(self, march):
        march.add_games(["2026-03-05", "Adah", "Bruno", "1-0"], options=["--replace"])
        assert (march.numbers()["Adah"], march.json("ratings")["revision"]) == (1615, 1)
        march.run("import", "undo", 3, "--yes")
        assert names(march) == ["Ada", "Bruno", "Clara"]
        assert "Adah in place of Ada" in asked(march, DATED + on("03-05", "Adah,Bruno,1-0"), name="games.csv")

    def test_the_next_question_shows_a_game_that_was_typed_under_the_old_name(self, night):
        night.run("game", "add", "Ann", "Di", "1-0", "--date", "2026-03-12")
        sheet = (DATED + on("03-05", NIGHT) + on("03-12", "Ann,Di,0-1")).replace("Ann", "Anne")
        assert "game 5: Anne 1-0 Di" in asked(night, sheet, "--replace-line", 2)
        send(night, sheet, "--replace-line", 2, "--leave-line", 6)
        assert night.games("--player", "Anne") == [
            ("2026-03-05", "Anne", "Bo", "1-0"),
            ("2026-03-12", "Anne", "Di", "1-0"),
        ]

    def test_a_brother_is_another_player(self, club):
        club.run("player", "add", "Ann Lee", "--born", 2010)
        send(club, DATED + "2026-03-05,Ann Lee,Bo,1-0\n")
        assert "another player" in asked(club, DATED + "2026-03-05,Tom Lee,Bo,1-0\n")
        send(club, DATED + "2026-03-05,Tom Lee,Bo,1-0\n", "--replace")
        assert (club.games()[0][1], names(club)) == ("Tom Lee", ["Ann Lee", "Bo", "Tom Lee"])

    def test_a_change_of_capitals_is_asked_about_once(self, club):
        club.run("player", "add", "Bo Ek")
        sheet = DATED + "2026-03-05,ann lee,BO EK,1-0\n"
        send(club, sheet)
        corrected = sheet.replace("ann lee", "Ann Lee")
        assert club.refusal_code(*command(club, corrected, "sheet.csv")) == "rename"
        send(club, corrected, "--replace")
        assert names(club) == ["Ann Lee", "Bo Ek"]
        club.run("player", "edit", "Ann Lee", "--name", "Ann LEE")
        send(club, corrected + "2026-03-12,BO EK,Ann Lee,1-0\n")

    def test_a_known_member_is_never_a_new_name_for_another(self, night):
        night.run("player", "add", "Anne")
        sheet = DATED + on("03-05", NIGHT.replace("Ann", "Anne"))
        assert night.refusal_code(*command(night, sheet, "sheet.csv")) == "changed-rows"

    def test_of_an_event(self, night):
        night.run("import", "games", "sheet.csv", "--event", "Cupp")
        night.run("import", "games", "sheet.csv", "--event", "Cup", "--replace")
        assert [(event["id"], event["name"]) for event in night.json("event", "list")] == [(1, "Cup")]


class TestLeftovers:
    def test_a_name_corrected_by_hand_does_not_come_back_with_its_row(self, night):
        assert "Retired" in night.run("game", "edit", 3, "--black", "Di")
        assert "new player" not in send(night, DATED + on("03-05", NIGHT) + on("03-12", "Di,Ann,1-0"))
        assert (len(night.games()), "Fay" in names(night)) == (5, False)

    def test_an_emptied_event_goes_and_an_undoing_brings_it_back(self, club):
        sheet = "date,white,black,result,event\n2026-03-05,Ann,Bo,1-0,Cup\n2026-03-05,Cy,Di,1-0,Cupp\n"
        send(club, sheet)
        send(club, sheet.replace("Cupp", "Cup"), "--replace")
        assert [event["name"] for event in club.json("event", "list")] == ["Cup"]
        club.run("import", "undo", 2, "--yes")
        assert [game["event"] for game in club.json("game", "list")] == ["Cup", "Cupp"]

    def test_a_reports_wrong_entrant_leaves_the_standings(self, club):
        club.run("player", "add", "Cy Dow")
        club.run("import", "games", report(club, entrant(1, "Ann Lee", "2 w 1"), entrant(2, "Bo Ek", "1 b 0")))
        corrected = report(club, entrant(1, "Ann Lee", "2 w 1"), entrant(2, "Cy Dow", "1 b 0"))
        club.run("import", "games", corrected, "--version-of", 1, "--replace")
        assert [row["name"] for row in club.json("standings", "--event", "Open")["players"]] == ["Ann Lee", "Cy Dow"]
        assert names(club) == ["Ann Lee", "Cy Dow"]
