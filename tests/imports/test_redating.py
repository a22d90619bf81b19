"""A tournament's file whose dates were corrected, and next year's edition that it looks like."""

import re

import pytest

from tests.imports.reports import entrant, report
from tests.imports.test_histories import answered
from tests.imports.test_other_sources import ROUNDS
from tests.web.visitor import Visitor

CORRECTION = ("--version-of", 1, "--replace")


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
        assert club.refusal_code(*corrected) == "which-sheet"
        assert club.refusal_code(*corrected, "--version-of", 1, "--keep") == "new-dates"
        assert not re.search("new event|outside", club.run(*corrected, *CORRECTION))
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
        club.run(*open_of(club, "2026/03"), *CORRECTION, "--yes")
        assert set(club.numbers("--period", "2026-02").values()) == {1600}
        club.run("period", "close", "2026-03")
        assert club.numbers()["Di"] == 1580
        club.run("verify")

    def test_on_the_desk(self, club):
        club.run(*open_of(club, "2025/03"))
        name = open_of(club, "2026/03")[-1]
        page = Visitor(club).upload(name, (club.folder / name).read_text("utf-8"))
        answered(page, {"0-sheet": "sheet-1", "0-dates": "replace"}).press("Import")
        assert events(club) == [self.CORRECTED]

    @pytest.mark.parametrize("round_dates", [True, False])
    def test_with_its_title(self, club, round_dates):
        club.run(*open_of(club, "2025/03", round_dates=round_dates, _012="Opne"))
        club.run(*open_of(club, "2026/03", round_dates=round_dates), *CORRECTION)
        assert events(club) == [self.CORRECTED]
        assert {game[0][:7] for game in club.games()} == {"2026-03"}

    @pytest.mark.parametrize(("answer", "games"), [(["--separate"], 8), (CORRECTION, 4)])
    def test_the_answer_is_remembered(self, club, answer, games):
        club.run(*open_of(club, "2025/03"))
        club.run(*open_of(club, "2026/03"), *answer)
        club.run(*open_of(club, "2026/03"))
        assert len(club.games()) == games
