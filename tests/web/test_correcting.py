"""Corrections. In March, Ada (1600) beat Bruno (1800); a loss would have cost her 20 × 0.24, so 5."""


def test_a_restatement_shows_who_moves_and_needs_a_reason(desk, march):
    preview = desk.get("/games/1").press("Preview", result="0-1")
    assert "1615" in preview.text and "1595" in preview.text and preview.value("reason") == ""
    assert "Give a reason" in preview.press("Confirm", reason=" ").text
    assert preview.press("No, go back").value("result") == "0-1"
    assert march.numbers()["Ada"] == 1615
    preview.press("Confirm", reason="misread")
    assert march.numbers()["Ada"] == 1595 and "Private reason: misread" in desk.get("/errata").text
    assert "1615" in desk.get("/ratings/classical", {"revision": 1}).text


def test_a_confirmation_holds_only_for_the_ledger_that_was_previewed(desk, march):
    preview = desk.get("/games/1").press("Void")
    march.run("player", "rate", "Ada", 1650, "--from", "2026-03", "--reason", "slip", "--yes")
    again = preview.press("Confirm", reason="never played")
    assert "has changed since that preview" in again.text and "1650" in again.text and len(march.games()) == 1
    assert again.value("reason") == "never played"
    done = again.press("Confirm")
    assert march.numbers()["Ada"] == 1650
    done.press("Bring it back").press("Confirm", reason="it was")
    assert len(march.games()) == 1


def test_a_form_does_not_undo_what_the_command_line_changed_meanwhile(desk, march):
    march.run("game", "add", "Ada", "Clara", "1-0", "--date", "2026-04-02")
    form = desk.get("/games/2")
    march.run("game", "edit", 2, "--result", "0-1")
    form.press("Save", date="2026-04-09")
    assert march.games("--period", "2026-04") == [("2026-04-09", "Ada", "Clara", "0-1")]


def test_a_taken_name_offers_the_namesake_box(desk, march):
    refused = desk.get("/players/new").press("Add the player", name="ada", born="2012", rapid="1450")
    assert "tick “Somebody else of the same name”" in refused.text and refused.marked == ["namesake"]
    assert "/players/merge?duplicate=id:4&keep=id:1" in refused.press("Add the player", namesake="1").links
    added = next(row for row in march.json("player", "list") if row["id"] == 4)
    assert (added["born"], added["rapid"]) == (2012, 1450)


def test_a_player_is_edited_rated_and_erased(desk, march):
    desk.get("/players/3/edit").press("Save", name="Clara Voss", membership="guest")
    desk.get("/players/3/edit").press("Set the rating", rating="1750", reason="national list")
    clara = march.json("player", "list")[2]
    assert (clara["name"], clara["membership"], clara["classical"]) == ("Clara Voss", "guest", 1750)
    question = desk.get("/players/3/edit").press("Erase")
    assert b"Voss" in march.db.read_bytes()
    question.press("Confirm")
    assert b"Voss" not in march.db.read_bytes()


def test_duplicates_are_merged_and_parted(desk, march):
    march.run("game", "add", "Brunno", "Clara", "1-0", "--date", "2026-04-02", "--new")
    merged = desk.get("/players/merge").press("Keep Bruno").press("Confirm")
    assert march.games("--period", "2026-04")[0][1] == "Bruno"
    merged.press("Undo the merge")
    assert march.games("--period", "2026-04")[0][1] == "Brunno"


def test_an_event_is_added_edited_and_merged(desk, march):
    refused = desk.get("/events/new").press("Add the event", name="Cup", list="rapid", tiebreaks="XX")
    assert refused.marked == ["tiebreaks"] and refused.value("list") == "rapid"
    refused.press("Add the event", tiebreaks="")
    desk.get("/events/1/edit").press("Save", name="Spring Cup", start="2026-04-02", edition="2026")
    desk.get("/events/1/edit").press("Record the bye", player="Ada", round="1", kind="half", date="2026-04-02")
    (event,) = march.json("event", "list")
    assert [event[key] for key in ("name", "start", "list", "edition")] == ["Spring Cup", "2026-04-02", "rapid", 2026]
    assert march.json("standings", "--event", "Spring Cup")["players"][0]["points"] == 0.5
    assert march.json("event", "list")[0]["first_game"] == "2026-04-02"

    march.run("event", "add", "Sping Cup")
    march.run("event", "add", "Spare")
    desk.get("/events/2/edit").press("Preview the merge", keep="Spring Cup").press("Confirm")
    desk.get("/events/3/edit").press("Remove").press("Confirm")
    assert [each["name"] for each in march.json("event", "list")] == ["Spring Cup"]


def test_the_club_is_renamed_and_its_rules_changed(desk, march):
    desk.get("/club").press("Rename", name="Riverside")
    desk.get("/rules").press("Preview", rules="open").press("Confirm")
    status = march.json("status")
    assert (status["club"], status["rules"]) == ("Riverside", "open")


def test_setting_a_rating_keeps_a_birth_year_typed_above_it(desk, march):
    march.run("player", "add", "Dov Adler")
    desk.get("/players/4/edit").press("Set the rating", born="1990", rating="1750", reason="national list")
    [dov] = [row for row in march.json("player", "list") if row["name"] == "Dov Adler"]
    assert (dov["born"], dov["classical"]) == (1990, 1750)


def test_a_name_is_found_without_its_apostrophe(desk, march):
    march.run("player", "edit", "Ada", "--name", "Ada O'Neill")
    assert "1 game, newest first" in desk.get("/games", {"player": "oneill"}).text
