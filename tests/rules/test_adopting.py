"""`rules show` and `rules set`."""

from datetime import date

import pytest

from app.rating.rules import PRESETS
from tests.club import Club

NEXT_YEAR = f"{date.today().year + 1}-01"


@pytest.fixture
def k32(tmp_path):
    path = tmp_path / "k32.toml"
    path.write_text('name = "house"\nstandard_k = 32\n')
    return path


@pytest.mark.parametrize(
    ("preset", "said", "unsaid"),
    [
        ("club", ["unrated opponent counts as 1500", "under 1400 is not published", "K is 20 otherwise"], "10^"),
        ("fide", ["against rated opponents", "If you have a classical rating"], "1500"),
        ("open", ["start at 1000", "10^(-D/400)", "No rating falls below 100."], "1400"),
        ("uscf-style", ["800 / (N + m)", "26 games", "plus 400"], "K is 20"),
    ],
)
def test_each_preset_in_words_without_a_ledger(tmp_path, preset, said, unsaid):
    text = Club(tmp_path, rules=None).run("rules", "show", preset)
    assert [words for words in said if words not in text] == []
    assert unsaid not in text


def test_an_edited_file_starts_a_ledger(club, tmp_path):
    club.run("rules", "show", "--output", "house.toml")
    file = tmp_path / "house.toml"
    file.write_text(file.read_text().replace("standard_k = 20", "standard_k = 32"))
    other = Club(tmp_path / "other", rules=None)
    other.run("init", "--rules", file)
    shown = other.json("rules", "show")
    assert (shown["name"], shown["from"], shown["settings"]["standard_k"]) == ("adapted club", None, 32)
    assert shown["settings"]["k_by_peak"] == [{"reached": 2400, "k": 10}]


def test_new_rules_apply_from_the_oldest_open_month(march, k32):
    assert "The usual K: 32 (was 20)." in march.run("rules", "set", k32)
    march.add_games(["2026-04-02", "Ada", "Clara", "1-0"])
    march.run("period", "close", "2026-04")
    assert march.numbers()["Ada"] == 1615 + 20  # 32 × 0.62 = 19.84
    march_list = march.json("ratings", "--period", "2026-03")
    assert (march_list["revision"], march.numbers("--period", "2026-03")["Ada"]) == (1, 1615)
    assert march.json("rules", "show")["from"] == "2026-04"
    assert march.json("rules", "show", "--period", "2026-03")["name"] == "club"
    assert "From April 2026: the house rules." in march.run("rules", "show")
    assert "house rules" in march.run("log")


def test_while_nothing_is_closed_they_apply_from_the_beginning(club):
    club.add_games(["2026-03-05", "Ada", "Bruno", "1-0"])
    assert "from the beginning" in club.run("rules", "set", "open")
    club.run("period", "close", "2026-03")
    assert club.numbers() == {"Ada": 1020, "Bruno": 980}


def test_from_a_closed_month_previews_and_restates(march, k32):
    command = ("rules", "set", k32, "--from", "2026-03")
    assert "--yes" in march.refused(*command)
    preview = march.run(*command, "--dry-run")
    assert [figure in preview for figure in ("1615", "1624", "1785", "1776")] == [True] * 4  # 32 × 0.76 = 24.32
    assert march.numbers()["Ada"] == 1615

    march.run(*command, "--yes", "--reason", "Voted in February")
    assert (march.json("ratings")["revision"], march.numbers()) == (2, {"Ada": 1624, "Bruno": 1776, "Clara": 1700})
    assert march.numbers("--revision", 1)["Ada"] == 1615
    assert "Voted in February" in march.run("errata")
    assert "sound" in march.run("verify")

    march.run("rules", "set", "club", "--from", "2026-03", "--yes")
    assert march.ratings() == march.ratings("--revision", 1)
    assert "Changes of rules" not in march.run("rules", "show")


def test_verify_passes_when_the_rules_changed_every_month(club):
    names = ["Ada", "Bruno", "Clara", "Dev", "Low", "New"]
    club.add_players(Ada=1600, Bruno=1800, Clara=1700, Dev=1410, Low=1300)
    for month, preset in enumerate([*PRESETS, *reversed(PRESETS)], 1):
        club.run("rules", "set", preset)
        club.add_games(
            *(
                [
                    f"2026-{month:02}-0{gap}",
                    white,
                    names[(at + gap) % 6],
                    ("1-0", "0-1", "1/2-1/2")[at * month % 3],
                    kind,
                ]
                for at, white in enumerate(names)
                for gap, kind in ((1, "classical"), (2, "rapid"))
            ),
            options=["--append"],
        )
        club.run("period", "close", f"2026-{month:02}")
    assert "sound" in club.run("verify")
    assert {club.json("ratings", "--period", f"2026-{month:02}")["revision"] for month in range(1, 11)} == {1}


def test_a_raised_floor_is_warned_of_and_bites_at_the_next_close(march, tmp_path):
    (tmp_path / "high.toml").write_text("floor = 1650")
    assert "Ada (classical 1615)" in march.run("rules", "set", "high.toml")
    assert march.numbers()["Ada"] == 1615
    march.run("period", "close", "2026-04")
    assert march.numbers() == {"Bruno": 1785, "Clara": 1700, "Ada": None}
    assert march.ratings()["Ada"]["below_floor"]


def test_under_open_the_unrated_start_with_their_next_game(club):
    club.add_players(Ada=1900, Low=1300)
    club.add_games(["2026-03-05", "Ada", "New", "0-1"])
    club.run("period", "close", "2026-03")
    assert "Newcomers will start at 1000, while your ratings average 1900" in club.run("rules", "set", "open")
    club.run("period", "close", "2026-04")
    assert club.numbers() == {"Ada": 1900, "Low": None, "New": None}
    club.run("game", "add", "New", "Low", "1-0", "--date", "2026-05-07")
    club.run("period", "close", "2026-05")
    assert club.numbers() == {"Ada": 1900, "Low": 1266, "New": 1034}  # 40 / (1 + 10^-0.75) = 33.96


def test_rules_set_for_later_wait_and_are_not_dropped_unasked(march):
    march.run("rules", "set", "fide", "--from", NEXT_YEAR)
    assert march.json("rules", "show")["name"] == "club"
    assert march.json("rules", "show", "--period", NEXT_YEAR)["name"] == "fide"
    assert "set for later" in march.refused("rules", "set", "club")
    march.run("rules", "set", "club", "--yes")
    assert march.json("rules", "show", "--period", NEXT_YEAR)["name"] == "club"


def test_the_same_rules_again_change_nothing(march):
    log = march.run("log")
    assert "Nothing to change" in march.run("rules", "set", "club")
    assert march.run("log") == log


def test_refusals(march):
    assert "too far ahead" in march.refused("rules", "set", "open", "--from", "2999-01")
    assert march.refusal_code("rules", "set", "missing.toml") == "no-such-rules"
    assert "--period" in march.refused("rules", "show", "open", "--period", "2026-03")
