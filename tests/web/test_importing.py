"""Uploading, settling and confirming."""

from app.readers.games import read_games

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
    monkeypatch.setattr("app.web.desk.importing.uploads.KEPT_SECONDS", -1)
    assert "no longer kept" in desk.upload("april.csv", APRIL).text
    assert not list(desk.uploads.iterdir())


def test_each_ambiguity_is_settled_by_its_own_control(desk, march):
    page = desk.upload("night.txt", "Päivä;Valkea;Musta;Tulos\n05/04/2026;Ada;Clara;1-0\n06/04/2026;Ada;Bruno;7-x\n")
    assert "Check the choice above each column" in page.text
    page = page.press("Preview again", column_2="white", column_3="black")
    assert page.marked == ["date-order"] and "“Order of dates”" in page.text
    page = page.press("Continue", date_order="dmy", list="blitz")
    assert page.marked == ["skip-bad"] and "line 3" in page.text and choices(page)
    page.press("Continue", skip_bad="1").press("Import")
    assert march.games("--list", "blitz") == [("2026-04-05", "Ada", "Clara", "1-0")]


def test_an_edited_row_is_replaced_with_a_reason(desk, march):
    page = desk.upload("games.csv", HEADER + "2026-03-05,Ada,Bruno,0-1\n")
    assert "game 1 Ada 1-0 Bruno, 2026-03-05" in page.text and "<mark>0-1</mark>" in page.html
    preview = page.press("Continue", **{choices(page)[-1]: "replace"})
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


SHEET = HEADER + "2026-04-02,Ada,Cy Smyth,1-0\n2026-04-02,Bruno,Clara,0-1\n2026-04-09,Clara,Ada,1-0\n"
STILL_THERE = "2026-04-16,Bruno,Ada,1-0\n"


def choices(page):
    return [name for name in page.forms[-2]["fields"] if name.startswith("answer-")]


def test_renames_come_first_and_each_row_has_its_own_choice(desk, march):
    desk.upload("sheet.csv", SHEET + STILL_THERE).press("Import")
    edited = SHEET.replace("Smyth", "Smith").replace("Clara,0-1", "Clara,1-0").replace("Ada,1-0", "Ada,0-1")
    page = desk.upload("sheet.csv", edited + STILL_THERE)
    _, rename = choices(page)
    page = page.press("Continue", **{rename: "rename"})
    *_, second, third = choices(page)
    page = page.press("Continue", **{second: "leave"})
    assert page.status == 422
    page.press("Continue", **{third: "keep"}).press("Import")
    assert march.games()[1:-1] == [
        ("2026-04-02", "Ada", "Cy Smith", "1-0"),
        ("2026-04-02", "Bruno", "Clara", "0-1"),
        ("2026-04-09", "Clara", "Ada", "0-1"),
        ("2026-04-09", "Clara", "Ada", "1-0"),
    ]
    assert desk.upload("sheet.csv", edited + STILL_THERE).status == 200


def test_which_sheet_is_asked_and_the_answer_can_be_changed(desk, march):
    desk.upload("sheet.csv", SHEET).press("Import")
    page = desk.upload("sheet.csv", SHEET.replace("-04-", "-05-"))
    [which] = choices(page)
    assert page.value(which) is None and not page.marked and page.press("Continue").status == 422
    page = page.press("Continue", **{which: "sheet-3"})
    assert page.value(which) == "sheet-3" and len(choices(page)) > 1
    page.press("Continue", **{which: "new"}).press("Import")
    assert len(march.games()) == 7


def test_a_sheet_that_was_recognised_can_be_called_new_games(desk, march):
    night = "white,black,result\nAda,Clara,1-0\nBruno,Clara,0-1\n"
    desk.upload("night.csv", night).press("Preview again", date="2026-04-02").press("Import")
    second = "white,black,result\nAda,Bruno,1-0\nBruno,Ada,0-1\nAda,Bruno,1/2-1/2\n"
    page = desk.upload("night.csv", second).press("Preview again", date="2026-04-02")
    assert page.value("answer-0-sheet") == "sheet-3"
    page.press("Continue", **{"answer-0-sheet": "new"}).press("Import")
    assert len(march.games()) == 6


def test_a_members_new_spelling_is_a_choice(desk, march):
    members = "name\nAnn Lee\nBob Jones\nCy Dunn\n"
    desk.upload("members.csv", members, "players").press("Import")
    page = desk.upload("members.csv", members.replace("Jones", "Johns"), "players")
    [rename] = choices(page)
    page.press("Continue", **{rename: "replace"}).press("Import")
    assert [each["name"] for each in march.json("player", "list") if "Bob" in each["name"]] == ["Bob Johns"]


def test_a_row_that_has_gone_is_voided_only_if_ticked(desk, march):
    desk.upload("sheet.csv", SHEET).press("Import")
    page = desk.upload("sheet.csv", HEADER + "2026-04-09,Clara,Ada,1-0\n")
    assert "2 rows gone from the sheet" in page.text
    page.press("Preview again", void_3="1").press("Import")
    assert [game[1] for game in march.games()] == ["Ada", "Ada", "Clara"]


def test_every_bad_row_can_be_seen(desk):
    page = desk.upload("sheet.csv", HEADER + "2026-04-02,Ada,Ada,1-0\n" * 300)
    assert "line 251:" in page.text and "line 301:" in page.press("Later rows").text


def test_an_upload_is_read_once_and_with_the_ledger_unlocked(desk, march, monkeypatch):
    reads = []

    def reading(*arguments, **options):
        reads.append(march.run("player", "add", f"Somebody {len(reads)}"))
        return read_games(*arguments, **options)

    monkeypatch.setattr("app.web.desk.features.imports.read_games", reading)
    desk.upload("april.csv", APRIL).press("Preview again").press("Import")
    assert len(reads) == 1 and len(march.games()) == 2


def test_a_word_is_answered_by_a_choice_and_remembered(desk, march):
    night = HEADER + "2026-04-02,Ada,arbiter's bye,1-0\n"
    page = desk.upload("night.csv", night)
    [word] = choices(page)
    page.press("Continue", **{word: "half-bye"}).press("Import")
    assert [row["bye"] for row in march.json("export", "games")] == [None, "half"]
    assert desk.upload("later.csv", night.replace("02,Ada", "09,Bruno")).status == 200
