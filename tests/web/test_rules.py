"""Rules, estimates, official ratings, seeding and the calculator on the desk."""

from io import BytesIO

import pytest

from app.rating.rules import PRESETS
from tests.web.visitor import Visitor


@pytest.fixture
def visitor(march):
    return Visitor(march)


def test_steady_is_adopted_from_the_beginning_after_a_preview_in_plain_words(march, visitor):
    preview = visitor.get("/rules").press("Preview the change", rules="steady", beginning="1")
    assert "The steady rules apply from the beginning." in preview.text
    assert "A first rating waits for half a point." in preview.text
    assert "_" not in preview.text
    assert "The steady rules" in preview.press("Confirm").text
    assert march.json("rules", "show", "--period", "2026-03")["name"] == "steady"


def test_the_beginning_may_be_typed_as_the_close_advises(visitor):
    preview = visitor.get("/rules").press("Preview the change", rules="steady", from_="Beginning")
    assert "The steady rules apply from the beginning." in preview.text


def test_a_change_that_is_still_to_come_is_shown(march, visitor):
    march.run("rules", "set", "steady", "--from", "2026-09")
    assert "From September 2026, the steady rules apply." in visitor.get("/rules").text


def test_rules_are_tried(visitor):
    page = visitor.get("/rules/try").text
    assert page.index("too few games to tell which") < page.index("club (yours)") < page.index("The numbers behind")
    assert page.index("The numbers behind") < page.index("Brier")
    assert "no rated blitz games" in visitor.get("/rules/try", {"list": "blitz"}).text


@pytest.mark.parametrize("preset", PRESETS)
def test_the_form_gives_each_preset_back_as_it_is(march, visitor, preset):
    file = visitor.get("/rules/edit", {"preset": preset}).press("Download as a file")
    assert file.html == march.run("rules", "show", preset, "--format", "toml")


def edited(page, button, **values):
    next(form for form in page.forms if "floor" in form["fields"])["fields"].update(values)
    return page.press(button)


def test_rules_are_edited_tried_and_adopted(march, visitor):
    refused = edited(visitor.get("/rules/edit"), "Try on", name="house", standard_k="lots")
    assert "“The usual K” cannot be 'lots'." in refused.text
    assert refused.marked == ["standard_k"]
    tried = edited(refused, "Try on", standard_k="40", k_by_games="60 under 10; 40 under 30", floor="")
    assert "Ada +15 to 1630" in tried.text
    tried.press("Preview the change").press("Confirm")
    settings = march.json("rules", "show")["settings"]
    assert (settings["standard_k"], settings["floor"], settings["k_by_games"][0]) == (40, None, {"under": 10, "k": 60})


def test_a_rules_file_is_opened_in_the_form(visitor):
    def opened(content):
        return visitor.get("/rules/edit").press("Open", file=(BytesIO(content), "house.toml"))

    page = opened(b'base = "steady"\nfloor = 1000')
    assert [page.value(key) for key in ("name", "floor", "keep_figures")] == ["adapted steady", "1000", "on"]
    assert "house.toml" in opened(b"flor = 3").text


def test_the_calculator(visitor):
    page = visitor.get("/calculator").press("Work it out", results="1800:1", rating="1600")
    assert "New rating: 1600 + 15 = 1615." in page.text
    assert page.press("Work it out", results="1800").marked == ["results"]


def test_seeding(visitor):
    assert "1785" in visitor.get("/seeding").text
    chosen = visitor.get("/seeding.csv", {"player": [1, 3]}).html
    assert [line.split(",")[2] for line in chosen.splitlines()[1:]] == ["Clara", "Ada"]


def test_a_newcomer_gets_an_estimate_by_a_plain_choice(march, visitor):
    assert "Estimated strength" not in visitor.get("/players/new").text
    march.run("rules", "set", "steady")
    both = visitor.get("/players/new").press("Add the player", name="Bea", estimate_level="beginner", estimate="1000")
    assert "not both" in both.text
    both.press("Add the player", estimate="")
    assert march.json("player", "show", "Bea")["estimate"] == 800


def test_official_ratings_are_imported_and_shown(visitor):
    file = BytesIO(b"name,rating\nAda,1500\n"), "ecf.csv"
    preview = visitor.get("/import?kind=players&official=").press("Preview", files=file, official="ECF")
    assert "1 official rating from ECF" in preview.text
    preview.press("Import")
    assert "median gap is +115" in visitor.get("/ratings/classical").press("Show", beside="ECF").text
    assert "Official ratings" in visitor.get("/players/1").text
