"""Games that reach the ledger a second time by another road: pasted together, split, retitled or typed."""

import pytest

from tests.imports.reports import entrant, report
from tests.imports.test_edited_sheet import DATED, UNDATED, asked, on, send

NIGHTS = {
    "03-05": "Ann,Bo,1-0 Cy,Di,0-1 Ed,Fay,1/2-1/2",
    "03-12": "Bo,Cy,1-0 Di,Ed,1-0 Fay,Ann,0-1",
    "03-19": "Ann,Di,0-1 Cy,Fay,1-0 Ed,Bo,1/2-1/2",
    "03-26": "Di,Bo,0-1 Ann,Ed,1-0 Fay,Gus,1-0",
    "04-02": "Gus,Cy,0-1 Bo,Fay,1-0 Hal,Ed,1-0",
}
ROUNDS = {"Ann": ("2 w 1", "3 b ="), "Bo": ("1 b 0", "4 w 1"), "Cy": ("4 w 1", "1 w ="), "Di": ("3 b 0", "2 b 0")}


def nights(first=0, end=None):
    return DATED + "".join(on(day, rows) for day, rows in list(NIGHTS.items())[first:end])


def undated(*rows):
    return UNDATED + "".join(f"{row}\n" for each in rows for row in each.split())


def entrants(rounds):
    return [entrant(number, name, ", ".join(ROUNDS[name][:rounds])) for number, name in enumerate(ROUNDS, 1)]


def settled(club, text, *options, name="sheet.csv"):
    """The games, after a question that is answered with `--replace`."""
    assert "--replace" in asked(club, text, *options, name=name)
    send(club, text, *options, "--replace", name=name)
    return club.games()


def games_in(text):
    return sorted(tuple(line.split(",")) for line in text.split()[1:])


@pytest.fixture
def nightly(club):
    for number, day in enumerate(NIGHTS):
        send(club, nights(number, number + 1), name=f"{day}.csv")
    return club


@pytest.mark.parametrize(
    ("wrong", "right"), [("03-05", "03-04"), ("03-12,Di", "03-13,Di"), ("Ann,Bo", "Ann,Hal"), ("Di,Ed", "Di,Gus")]
)
def test_nightly_files_that_are_pasted_together_and_corrected(nightly, wrong, right):
    season = nights().replace(wrong, right)
    assert settled(nightly, season) == games_in(season)


def test_pasting_them_without_their_dates_keeps_a_correction_by_hand(nightly):
    nightly.run("game", "edit", 2, "--result", "1-0")
    corrected = nightly.games()
    assert settled(nightly, undated(*NIGHTS.values()), "--date", "2026-04-09") == corrected


def test_a_night_whose_date_and_event_were_both_wrong(club):
    send(club, nights(0, 1).replace("03-05", "03-04"), "--event", "Cupp")
    assert settled(club, nights(0, 1), "--event", "Cup") == games_in(nights(0, 1))
    assert [event["name"] for event in club.json("event", "list")] == ["Cup"]


def test_an_excerpt_does_not_make_the_sheet_forget_its_other_rows(club):
    send(club, nights(0, 4))
    send(club, nights(3), name="latest.csv")
    season = nights().replace("03-19", "03-18")
    assert settled(club, season) == games_in(season)


def test_a_trimmed_row_that_comes_back_corrected(club):
    send(club, nights(0, 3))
    send(club, nights(1, 4), "--keep")
    assert settled(club, nights(1) + on("03-05", "Cy,Di,1-0")) == games_in(nights().replace("Cy,Di,0-1", "Cy,Di,1-0"))


def test_initials_that_are_written_out(club):
    short = nights()
    for number, name in enumerate(("Ann", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal")):
        short = short.replace(name, "ZYXWVUTS"[number] * 2)
    send(club, short)
    assert settled(club, nights()) == games_in(nights())


def test_a_game_that_was_typed_between_two_imports_of_an_undated_sheet(club):
    send(club, undated(NIGHTS["03-05"]), "--date", "2026-03-05")
    club.run("game", "add", "Di", "Ed", "1-0", "--date", "2026-03-12")
    games = settled(club, undated(NIGHTS["03-05"], NIGHTS["03-12"]), "--date", "2026-03-19")
    assert [game[0][-2:] for game in games] == ["05", "05", "05", "12", "19", "19"]


def test_a_report_that_is_retitled_between_rounds(club):
    club.run("import", "games", report(club, *entrants(1), days=[], _012="Champ", _052="2026/03/05"))
    later = report(club, *entrants(2), days=[], _012="Club Championship")
    assert "Club Championship in place of Champ" in club.refused("import", "games", later)
    club.run("import", "games", later, "--replace")
    assert [game["event"] for game in club.json("game", "list")] == ["Club Championship"] * 4


def test_a_game_of_the_sheet_that_a_report_dates_by_its_round(club):
    send(club, DATED + on("03-07", "Ann,Bo,1-0"))
    assert "game 1" in club.refused("import", "games", report(club, *entrants(2)))
    club.run("import", "games", "open.trf", "--replace")
    assert [game[0][-2:] for game in club.games("--event", "Open")] == ["05", "07", "12", "12"]
