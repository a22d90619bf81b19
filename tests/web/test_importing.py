"""Uploading, settling and confirming."""

HEADER = "date,white,black,result\n"
APRIL = HEADER + "2026-04-02,Ada,Dov Adler,1-0\n"


def test_nothing_is_imported_before_the_confirmation_and_no_file_stays_after_it(desk, march):
    preview = desk.upload("april.csv", APRIL)
    assert "april.csv: 1 game added" in preview.text and "1 new player: Dov Adler" in preview.text
    assert len(march.games()) == 1
    assert "april.csv: 1 game added" in preview.press("Import").text
    assert preview.press("Import").status == 200
    assert len(march.games()) == 2 and march.json("import", "list")[-1]["file"] == "april.csv"
    assert not list(desk.uploads.iterdir())


def test_a_cancelled_or_forgotten_upload_is_removed(desk, monkeypatch):
    preview = desk.upload("april.csv", APRIL)
    preview.press("Cancel")
    assert "no longer kept" in preview.press("Import").text
    monkeypatch.setattr("app.web.desk.uploads.KEPT_SECONDS", -1)
    assert "no longer kept" in desk.upload("april.csv", APRIL).text
    assert not list(desk.uploads.iterdir())


def test_each_ambiguity_is_settled_by_its_own_control(desk, march):
    page = desk.upload("night.txt", "05/04/2026;Ada;Clara;1-0\n06/04/2026;Ada;Bruno;7-x\n")
    assert page.marked == ["columns"] and "night.txt, line 1" in page.text
    page = page.press("Preview again", columns="date,white,black,result")
    assert page.marked == ["date-order"] and "“Order of dates”" in page.text
    page = page.press("Preview again", date_order="dmy", list="blitz")
    assert page.marked == ["skip-bad"] and "line 2" in page.text and "tick “Leave out bad rows”" in page.text
    page.press("Preview again", skip_bad="1").press("Import")
    assert march.games("--list", "blitz") == [("2026-04-05", "Ada", "Clara", "1-0")]


def test_an_edited_row_is_replaced_with_a_reason(desk, march):
    page = desk.upload("games.csv", HEADER + "2026-03-05,Ada,Bruno,0-1\n")
    assert "Choose “Correct the stored games”" in page.text
    preview = page.press("Preview again", conflicts="replace")
    assert "Give a reason" in preview.press("Import").text and march.numbers()["Ada"] == 1615
    preview.press("Import", reason="the sheet was wrong")
    assert march.numbers()["Ada"] == 1595


def test_the_preview_is_shown_again_if_the_ledger_changed(desk, march):
    preview = desk.upload("april.csv", APRIL)
    march.run("player", "add", "Dov Adler")
    again = preview.press("Import")
    assert "has changed since that preview" in again.text and "new player" not in again.text
    assert len(march.games()) == 1
    again.press("Import")
    assert len(march.games()) == 2


def test_players_are_imported_and_the_import_undone(desk, march):
    as_games = desk.upload("members.csv", "name,rating\nDov Adler,1550\n")
    as_games.press("Preview again", kind="players", list="rapid").press("Import")
    assert {row["name"]: row["rapid"] for row in march.json("player", "list")}["Dov Adler"] == 1550
    desk.get("/import").press("Undo").press("Confirm")
    assert len(march.json("player", "list")) == 3


def test_no_file_and_an_empty_file_are_refused(desk):
    assert "Choose a file first" in desk.get("/import").press("Preview").text
    assert "empty.xlsx: The file is empty" in desk.upload("empty.xlsx", "").text
