"""Every way of changing a closed month. K is 20 unless said, and expected scores are from table 8.1.2."""

import re
from contextlib import contextmanager
from unittest.mock import patch

import pytest

from app.ledger.games.steps import set_void
from app.ledger.perform import Approval, perform
from app.ledger.results.games import edit_game
from app.storage.files import connection
from tests.club import Club
from tests.storage.helpers import backups_of

WHY = ("--reason", "misread scoresheet")
YES = (*WHY, "--yes")
MARCH, APRIL = (1615, 1785, 1700), (1617, 1785, 1698)


def numbers(club, month, *options):
    found = club.numbers("--period", month, *options)
    return found["Ada"], found["Bruno"], found["Clara"]


def revisions(club, list_name="classical"):
    return [club.json("ratings", list_name, "--period", month)["revision"] for month in ("2026-03", "2026-04")]


# Ada loses: 20 × −0.24 = −5. In April the gap is 105: 20 × 0.14 = 3.
ADA_LOST = (1595, 1805, 1700), (1598, 1805, 1697)
# No game in March. In April the gap is 100: 20 × 0.14 = 3.
NO_GAME = (1600, 1800, 1700), (1603, 1800, 1697)
# Clara beats Bruno too: 20 × 0.64 = 13 for her, 20 × −1.40 = −28 for him. In April the gap is 98: 20 × 0.13 = 3.
CLARA_WON = (1615, 1772, 1713), (1618, 1772, 1710)
# April's game is rated from March's ratings, with a gap of 100: 20 × 0.14 = 3.
SHORT_EVENT = MARCH, (1618, 1785, 1697)

CORRECTIONS = {
    "result": ("game edit 1 --result 0-1", ADA_LOST, "game edit 1 --result 1-0"),
    "colours": ("game edit 1 --white Bruno --black Ada", ADA_LOST, "game edit 1 --white Ada --black Bruno"),
    "void": ("game void 1", NO_GAME, "game unvoid 1"),
    "unrated": ("game edit 1 --unrated", NO_GAME, "game edit 1 --rated"),
    "forfeit": ("game edit 1 --result 1F-0F", NO_GAME, "game edit 1 --result 1-0"),
    # Both games in April: 20 × (0.76 + 0.14) = 18.
    "date": ("game edit 1 --date 2026-04-05", (NO_GAME[0], (1618, 1785, 1697)), "game edit 1 --date 2026-03-05"),
    "forgotten game": ("game add Clara Bruno 1-0 --date 2026-03-12 --restate", CLARA_WON, "game void 3"),
    # Equals in March: 20 × 0.5 = 10. In April the gap is 110: 20 × 0.15 = 3.
    "starting rating": (
        "player rate Ada 1800 --from 2026-03",
        ((1810, 1790, 1700), (1807, 1790, 1703)),
        "player rate Ada 1600 --from 2026-03",
    ),
    # A junior: 40 × 0.76 = 30. In April the gap is 70: 40 × 0.10 = 4 for her, 20 × −0.10 = −2 for Clara.
    "birth year": (
        "player edit Ada --born 2012",
        ((1630, 1785, 1700), (1634, 1785, 1698)),
        "player edit Ada --born none",
    ),
    "event's dates": (
        "event edit Open --start 2026-03-28 --end 2026-04-03",
        SHORT_EVENT,
        "event edit Open --start none --end none",
    ),
}


@pytest.mark.parametrize(("correction", "expected", "reversal"), CORRECTIONS.values(), ids=CORRECTIONS)
def test_a_correction_asks_restates_and_can_be_taken_back(april, correction, expected, reversal):
    first = april.ratings()
    assert "Add --yes" in april.refused(*correction.split(), *WHY)

    april.run(*correction.split(), *YES)
    assert (numbers(april, "2026-03"), numbers(april, "2026-04")) == expected
    assert revisions(april) == [1 if expected[0] == MARCH else 2, 2]
    assert revisions(april, "rapid") == [1, 1]
    assert april.ratings("--revision", 1) == first
    april.run("verify")

    april.run(*reversal.split(), *YES)
    assert (numbers(april, "2026-03"), april.ratings()) == (MARCH, first)
    assert numbers(april, "2026-04", "--revision", 2) == expected[1]
    april.run("verify")


def test_merging_events_restates(april):
    april.run("event", "add", "Easter", "--start", "2026-03-28", "--end", "2026-04-03")
    april.run("event", "merge", "Open", "Easter", *YES)
    assert (numbers(april, "2026-03"), numbers(april, "2026-04")) == SHORT_EVENT


def test_an_import_restates_and_its_undoing_restates_back(april):
    april.add_games(["2026-03-12", "Clara", "Bruno", "1-0"], options=["--restate", *YES])
    assert (numbers(april, "2026-03"), numbers(april, "2026-04")) == CLARA_WON
    april.run("import", "undo", 3, *YES)
    assert (numbers(april, "2026-03"), numbers(april, "2026-04"), revisions(april)) == (MARCH, APRIL, [3, 3])


def test_a_row_corrected_in_the_sheet_replaces_its_game(april):
    april.add_games(["2026-03-05", "Ada", "Bruno", "0-1"], options=["--replace", *YES])
    assert (numbers(april, "2026-03"), numbers(april, "2026-04")) == ADA_LOST
    assert len(april.games()) == 2
    april.run("import", "undo", 3, *YES)
    assert numbers(april, "2026-04") == APRIL


def test_an_archive_goes_behind_the_first_closed_month(april):
    archive = april.table("old.csv", ("date", "white", "black", "result"), [["2025-11-13", "Clara", "Bruno", "1-0"]])
    assert "--restate" in april.refused("import", "games", archive)

    assert "for the first time: November 2025 to February 2026" in april.run(
        "import", "games", archive, "--restate", *YES
    )
    assert numbers(april, "2025-11") == numbers(april, "2026-02") == (1600, 1787, 1713)
    # The gap in March is now 187: 20 × 0.74 = 15.
    assert (numbers(april, "2026-03"), numbers(april, "2026-04")) == CLARA_WON
    assert numbers(april, "2026-03", "--revision", 1) == MARCH
    april.run("verify")

    april.run("import", "undo", 3, *YES)
    assert (april.numbers("--period", "2025-11"), numbers(april, "2026-04")) == ({}, APRIL)
    april.run("verify")


def test_a_game_moved_to_another_list_revises_both(april):
    april.run("game", "edit", 2, "--list", "rapid", *YES)
    assert [revisions(april, each) for each in ("classical", "rapid", "blitz")] == [[1, 2], [1, 2], [1, 1]]
    assert numbers(april, "2026-04") == MARCH


@pytest.mark.parametrize("harmless", ["game edit 1 --date 2026-03-06", "player edit Ada --born 1970"])
def test_a_correction_that_moves_nothing_makes_no_revision_and_asks_nothing(april, harmless):
    assert "No published list changes" in april.run(*harmless.split(), *WHY)
    assert (revisions(april), april.json("errata")) == ([1, 1], [])


def test_a_mistyped_starting_rating_leaves_no_peak_behind(club):
    club.add_players(Ada=2610, Bruno=1800, Clara=1700)
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"])
    club.run("period", "close", "2026-03")
    assert club.ratings()["Ada"]["k"] == 10
    club.run("player", "rate", "Ada", 1600, "--from", "2026-03", *YES)
    assert (numbers(club, "2026-03"), club.ratings()["Ada"]["k"]) == (MARCH, 20)


@pytest.mark.parametrize("words", ["game edit 1 --result 0-1", "game void 1", "player rate Ada 1800 --from 2026-03"])
def test_a_reason_is_needed(april, words):
    assert "--reason" in april.refused(*words.split(), "--yes")


def test_the_preview_shows_who_moves_and_changes_nothing(april):
    before, backups = april.db.read_bytes(), backups_of(april)
    preview = april.run("game", "edit", 1, "--result", "0-1", *WHY, "--dry-run")
    assert re.findall(r"(\w+) +classical +2026-04 +(\d+) +(\d+) +(\S+)", preview) == [
        ("Ada", "1617", "1598", "-19"),
        ("Bruno", "1785", "1805", "+20"),
        ("Clara", "1698", "1697", "-1"),
    ]
    assert (april.db.read_bytes(), backups_of(april)) == (before, backups)


def test_a_yes_holds_only_for_the_ledger_that_was_previewed(april):
    def void(approval):
        return perform(april.db, lambda change: set_void(change, 1, voided=True), approval)[1]

    preview = void(Approval(reason="never played"))
    april.run("game", "edit", 2, "--result", "1-0", *YES)
    again = void(Approval(yes=True, previewed=preview.version, reason="never played"))
    assert not preview.committed and not again.committed
    assert void(Approval(yes=True, previewed=again.version, reason="never played")).committed


def test_the_errata_say_why_each_revision_exists_and_whom_it_moved(april):
    april.run("game", "edit", 1, "--result", "0-1", *YES)
    rows = april.json("errata")
    assert [(row["period"], row["revision"], row["name"], row["before"], row["after"]) for row in rows] == [
        ("2026-03", 2, "Ada", 1615, 1595),
        ("2026-03", 2, "Bruno", 1785, 1805),
        ("2026-04", 2, "Ada", 1617, 1598),
        ("2026-04", 2, "Bruno", 1785, 1805),
        ("2026-04", 2, "Clara", 1698, 1697),
    ]
    assert {row["reason"] for row in rows} == {"misread scoresheet"}
    text = april.run("errata")
    assert "Ada 1-0 Bruno" in text and "Ada 0-1 Bruno" in text and "Private reason: misread scoresheet" in text


def test_the_errata_give_no_birth_year_away(april):
    april.run("player", "edit", "Ada", "--born", 2012, *YES)
    assert {row["cause"] for row in april.json("errata")} == {"Ada: birth year corrected."}
    assert "birth year set to 2012" in april.json("log")[-1]["summary"]


def test_the_log_has_every_change_with_its_reason(april):
    april.run("game", "edit", 1, "--result", "0-1", *YES)
    log = april.json("log")
    assert [entry["action"] for entry in log] == [
        "init", "import players", "import games", "period close", "game add", "period close", "game edit",
    ]  # fmt: skip
    assert log[-1]["reason"] == "misread scoresheet"
    assert april.json("log", "--last", 1) == april.json("log", "--player", "Bruno")[-1:] == log[-1:]
    assert log[-1] not in april.json("log", "--player", "Clara")


@contextmanager
def counting_sqlite_steps():
    steps = []

    def connect(path, real=connection.connect):
        opened = real(path)
        opened.set_progress_handler(lambda: steps.append(1), 10)
        return opened

    with patch.object(connection, "connect", connect):
        yield steps


def test_correcting_last_month_reads_no_more_of_a_long_history_than_of_a_short_one(tmp_path):
    def work(years):
        club = Club(tmp_path / str(years))
        club.add_players(Ada=1600, Bruno=1800, Clara=1700)
        months = [f"{year}-{month:02}" for year in range(2026 - years, 2026) for month in range(1, 13)]
        club.add_games(*([f"{month}-{day}", "Ada", "Bruno", "0-1"] for month in months for day in (10, 11, 12)))
        club.run("period", "close", "2025-12", "--yes")
        last_game = 3 * len(months)
        with counting_sqlite_steps() as steps:
            approval = Approval(yes=True, reason="misread")
            _, receipt = perform(club.db, lambda change: edit_game(change, last_game, {"result": "1-0"}), approval)
        assert receipt.committed and receipt.restatement.revised
        return len(steps)

    assert 0 < work(years=20) < 1.2 * work(years=1)
