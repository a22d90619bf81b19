"""Edits that make old rows look like a new night's or a new year's, and the new ones that they look like."""

import re

import pytest

from tests.imports.reports import entrant, report
from tests.imports.test_edited_sheet import DATED, NIGHT, on, send
from tests.imports.test_other_sources import NIGHTS, ROUNDS, games_in, nights, settled, undated
from tests.web.visitor import Visitor

REVERSED_NIGHT = "Ann,Bo,0-1 Cy,Di,1-0 Ed,Fay,1/2-1/2 Bo,Cy,0-1"


def reversed_results(text):
    return text.replace(",1-0", ",won").replace(",0-1", ",1-0").replace(",won", ",0-1")


class TestTopRowsThatMoveToTheBottom:
    @pytest.mark.parametrize(
        ("top", "bottom"),
        [
            (on("02-05", NIGHT), on("03-26", NIGHT)),
            (on("02-05", NIGHT), on("03-26", NIGHT.replace("Di,0-1", "Di,1-0"))),
            (on("02-05", "Ann,Cy,1-0"), on("03-26", "Gus,Bo,1-0 Ann,Cy,1-0 Di,Fay,0-1")),
            (on("02-05", "Ann,Cy,1-0"), on("03-19", "Ann,Cy,0-1")),
        ],
        ids=["a night", "and one result", "one row among new ones", "into the last night"],
    )
    def test_a_date_is_fixed_and_the_sheet_is_sorted(self, club, top, bottom):
        send(club, DATED + top + nights(0, 3).removeprefix(DATED))
        assert settled(club, nights(0, 3) + bottom) == games_in(nights(0, 3) + bottom)

    @pytest.mark.parametrize("sheet", [lambda rows: DATED + on("03-05", rows), undated], ids=["dated", "undated"])
    def test_a_row_is_deleted_and_typed_afresh(self, club, sheet):
        send(club, sheet(NIGHT), "--date", "2026-03-05")
        games = settled(club, sheet(NIGHT.removeprefix("Ann,Bo,1-0") + "Ann,Bo,0-1"), "--date", "2026-03-12")
        assert games == games_in(DATED + on("03-05", NIGHT.replace("Bo,1-0", "Bo,0-1")))

    @pytest.mark.parametrize("tonight", ["Ann,Bo,1-0 Cy,Ed,0-1 Di,Fay,1-0", "Ann,Bo,0-1 Cy,Di,1-0 Ed,Fay,1-0"])
    def test_pairs_of_a_trimmed_night_meet_again_unasked(self, club, tonight):
        send(club, nights(0, 3))
        send(club, nights(1, 3) + on("03-26", tonight))
        assert len(club.games()) == 12


class TestTwoCellsInEveryRow:
    @pytest.mark.parametrize("day", ["03-06", "02-05"])
    @pytest.mark.parametrize(("wrong", "right"), [(NIGHT, REVERSED_NIGHT), ("Ann,Bo,1-0", "Ann,Bo,0-1")])
    def test_a_nights_date_and_results(self, club, day, wrong, right):
        send(club, DATED + on("03-05", wrong))
        assert settled(club, DATED + on(day, right)) == games_in(DATED + on(day, right))

    @pytest.mark.parametrize("name", ["sheet.csv", "copy.csv"])
    def test_the_month_and_the_results_of_several_nights(self, club, name):
        send(club, reversed_results(nights(0, 3)).replace("-03-", "-02-"))
        assert settled(club, nights(), name=name) == games_in(nights())

    @pytest.mark.parametrize(("day", "name"), [("03-12", "sheet.csv"), ("03-06", "friday.csv")])
    def test_a_fresh_file_of_the_same_pairs_is_not_asked_about(self, club, day, name):
        send(club, DATED + on("03-05", NIGHTS["03-12"]))
        send(club, DATED + on(day, reversed_results(NIGHTS["03-12"])), name=name)
        assert len(club.games()) == 6


def open_of(club, month, rounds=ROUNDS, *, round_dates=True, **head):
    """Two rounds, on the 5th and the 12th of a month such as `2026/03`."""
    entrants = [entrant(number, name, ", ".join(rounds[name]), 1600) for number, name in enumerate(rounds, 1)]
    days = [f"{month[2:]}/05", f"{month[2:]}/12"] if round_dates else []
    return "import", "games", report(club, *entrants, days=days, _042=f"{month}/05", _052=f"{month}/12", **head)


def events(club):
    return sorted((each["name"], each["start"], each["end"], each["games"]) for each in club.json("event", "list"))


class TestAReportsDates:
    CORRECTED = ("Open", "2026-03-05", "2026-03-12", 4)

    @pytest.mark.parametrize("round_dates", [True, False])
    @pytest.mark.parametrize("wrong", ["2025/03", "2026/04"])
    def test_the_games_the_event_and_its_ratings_move_and_an_undoing_moves_them_back(self, club, wrong, round_dates):
        club.run(*open_of(club, wrong, round_dates=round_dates))
        before = club.json("game", "list"), events(club), club.numbers()
        corrected = open_of(club, "2026/03", round_dates=round_dates)
        assert "they share 4 rows, but on other dates" in club.refused(*corrected)
        assert not re.search("new event|outside", club.run(*corrected, "--replace"))
        assert events(club) == [self.CORRECTED]
        assert {game[0][:7] for game in club.games()} == {"2026-03"}
        # Among equals at K 20, a win brings 10 points and a draw none.
        assert club.numbers() == {"Ann": 1610, "Bo": 1600, "Cy": 1610, "Di": 1580}
        assert "0 games added" in club.run(*corrected)
        club.run("import", "undo", 2, "--yes")
        assert (club.json("game", "list"), events(club), club.numbers()) == before

    def test_in_a_closed_month(self, club):
        club.run(*open_of(club, "2026/02"))
        club.run("period", "close", "2026-02")
        club.run(*open_of(club, "2026/03"), "--replace", "--yes")
        assert set(club.numbers("--period", "2026-02").values()) == {1600}
        club.run("period", "close", "2026-03")
        assert club.numbers()["Di"] == 1580
        club.run("verify")

    def test_on_the_desk(self, club):
        club.run(*open_of(club, "2025/03"))
        name = open_of(club, "2026/03")[-1]
        page = Visitor(club).upload(name, (club.folder / name).read_text("utf-8"))
        assert "but on other dates" in page.text
        page.press("Preview again", conflicts="replace").press("Import")
        assert events(club) == [self.CORRECTED]

    @pytest.mark.parametrize("round_dates", [True, False])
    def test_with_its_title(self, club, round_dates):
        club.run(*open_of(club, "2025/03", round_dates=round_dates, _012="Opne"))
        club.run(*open_of(club, "2026/03", round_dates=round_dates), "--replace")
        assert events(club) == [self.CORRECTED]
        assert {game[0][:7] for game in club.games()} == {"2026-03"}

    @pytest.mark.parametrize(("answer", "games"), [(["--keep"], 8), (["--replace"], 4)])
    def test_the_answer_is_remembered(self, club, answer, games):
        club.run(*open_of(club, "2025/03"))
        club.run(*open_of(club, "2026/03"), *answer)
        club.run(*open_of(club, "2026/03"))
        assert len(club.games()) == games

    def test_next_years_edition_with_the_same_pairings_is_not_asked_about(self, club):
        club.run(*open_of(club, "2025/03"))
        other_results = ROUNDS | {"Ann": ("2 w 1", "3 b 1"), "Cy": ("4 w 1", "1 w 0")}
        assert "a new event: Open (2026-03-05)" in club.run(*open_of(club, "2026/03", other_results))
        assert [event[3] for event in events(club)] == [4, 4]
