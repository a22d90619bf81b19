"""Erasing finds every typed text that may name the player, also where a relative shares the name."""

import re

import pytest

from tests.site.pages import Site
from tests.web.visitor import Visitor


@pytest.fixture
def pellows(march):
    """Gareth is player 1. The match is event 1 and the cup event 2."""
    march.run("player", "edit", "Ada", "--name", "Gareth Pellow")
    march.run("player", "add", "Megan Pellow")
    march.run("event", "add", "Pellow v Ek match")
    march.run("event", "add", "Pellow Cup")
    game = ("Megan", "Clara", "1-0", "--date", "2026-03-12", "--event", "Pellow v Ek match", "--restate")
    why = ("--reason", "confirmed by the arbiter, G. Pellow", "--publish-reason", "--note", "megan pellow rang Gareth")
    march.run("game", "add", *game, *why, "--yes")
    return march


def event_names(club):
    return sorted(row["name"] for row in club.json("event", "list"))


def test_yes_strikes_the_name_from_them_all(pellows):
    told = pellows.run("player", "erase", "Gareth", "--yes")
    assert "event-1: 'Pellow v Ek match' becomes '[erased] v Ek match (1)'" in told
    site = Site(pellows)
    assert site.mentions("Gareth|(?<!Megan )(?<!megan-)Pellow") == []
    assert "Reason: confirmed by the arbiter, [erased]" in site["errata.html"].text
    assert pellows.json("log")[-2]["note"] == "megan pellow rang [erased]"


def test_a_text_can_be_left_or_reworded(pellows):
    pellows.run("player", "erase", "Gareth", "--leave", "event-2", "--reword", "event-1", "Summer match", "--yes")
    assert event_names(pellows) == ["Pellow Cup", "Summer match"]
    assert b"pellow v ek" not in pellows.db.read_bytes().lower()


@pytest.mark.parametrize(
    ("options", "why"),
    [
        (["--leave", "event-9"], "No typed text has the key"),
        (["--reword", "event-1", " "], "is empty"),
        (["--reword", "event-1", "Cup", "--reword", "event-2", "Cup"], "already an event"),
    ],
)
def test_a_choice_that_cannot_be_met_changes_nothing(pellows, options, why):
    assert why in pellows.refused("player", "erase", "Gareth", *options, "--yes")


def test_the_desk_offers_each_text(pellows):
    preview = Visitor(pellows).get("/players/1/edit").press("Erase")
    assert preview.value("reword-event-1") == "[erased] v Ek match (1)"
    again = preview.press("Preview again", reword_event_1="Summer match", leave_event_2="1")
    assert "Gareth Pellow" in pellows.numbers()
    again.press("Confirm")
    assert event_names(pellows) == ["Pellow Cup", "Summer match"]


@pytest.fixture
def lucy(march):
    """Lucy is player 1, and Lulu to her friends. The cup is event 1, and the party, once a bash, event 2."""
    march.run("player", "edit", "Ada", "--name", "Lucy Ng")
    march.run("event", "add", "Ng Family Cup")
    march.run("event", "add", "Lulu's bash")
    march.run("event", "edit", "bash", "--name", "Lulu's party")
    march.run("game", "edit", 1, "--result", "0-1", "--reason", "Mrs Ng says so", "--publish-reason", "--yes")
    return march


def test_a_surname_of_two_letters_goes_from_every_text(lucy):
    (lucy.folder / "rules.toml").write_text('base = "club"\nname = "Ng house"')
    lucy.run("rules", "set", "rules.toml", "--yes")
    lucy.run("player", "erase", "Lucy", "--reason", "Mr Ng asked", "--yes")
    site = Site(lucy)
    assert site.mentions(r"\bNg\b") == [] and "Reason: Mrs [erased] says so" in site["errata.html"].text
    assert not re.search(rb"(?i)ng (family|house|says|asked)", lucy.db.read_bytes())
    lucy.run("verify")


def test_a_short_surname_in_small_letters_is_struck(march):
    march.run("player", "edit", "Ada", "--name", "Ada Ng")
    march.run("game", "edit", 1, "--result", "0-1", "--reason", "mrs ng rang", "--yes")
    march.run("player", "erase", "Ada", "--yes")
    assert "mrs [erased] rang" in [entry["reason"] for entry in march.json("log")]


def test_a_small_word_that_is_also_the_surname_is_listed_and_stays(march):
    march.run("player", "edit", "Ada", "--name", "Ada So")
    march.run("game", "edit", 1, "--result", "0-1", "--reason", "the sheet says so", "--yes")
    assert "'the sheet says so' stays" in march.run("player", "erase", "Ada", "--yes")


def test_a_nickname_is_found_among_all_texts_and_reworded_even_afterwards(lucy):
    assert "Lulu" not in lucy.run("player", "erase", "Lucy", "--yes")
    told = lucy.run("player", "erase", "id:1", "--all-texts", "--dry-run")
    assert """event-2: "Lulu's party" stays""" in told and """former-1: "Lulu's bash" stays""" in told
    lucy.run("player", "erase", "id:1", "--reword", "event-2", "Party", "--reword", "former-1", "Bash", "--yes")
    assert "Party" in event_names(lucy) and b"lulu" not in lucy.db.read_bytes().lower()


def test_the_desk_rewords_a_text_that_does_not_seem_to_name_them(lucy):
    Visitor(lucy).get("/players/1/edit").press("Erase").press("Confirm", reword_event_2="Party")
    assert event_names(lucy) == ["Party", "[erased] Family Cup (1)"]
