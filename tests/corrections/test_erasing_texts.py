"""Erasing finds every typed text that may name the player, also where a relative shares the name."""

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
    why = ("--reason", "confirmed by the arbiter, G. Pellow", "--note", "megan pellow rang Gareth")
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
        (["--leave", "event-9"], "is not among the texts"),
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
