"""The desk with no ledger, and changing from one club to another."""

from io import BytesIO

import pytest

from tests.club import Club
from tests.storage.helpers import contents
from tests.web.visitor import Visitor


@pytest.fixture
def newcomer(tmp_path, home):
    return Visitor(Club(tmp_path, rules=None), with_ledger=False)


def ledgers(home):
    return sorted(path.parent.name for path in home.glob("clubledger clubs/*/club.db"))


def test_every_page_leads_to_the_first_whose_guards_hold(newcomer, home):
    for address in ("/", "/night", "/backups", "/backup.db"):
        assert "Welcome to clubledger" in newcomer.get(address).text
    assert newcomer.client.get("/welcome", headers={"Host": "club.example"}).status_code == 400
    assert newcomer.post("/welcome/new", {"name": "Hill", "rules": "open"}).status == 403
    assert newcomer.get("/welcome/new", {"name": "Hill", "token": newcomer.desk.token}).status == 200
    assert ledgers(home) == []


def test_the_kind_of_club_picks_the_rules_and_a_double_click_starts_one_club(newcomer, home):
    form = newcomer.get("/welcome/new")
    assert form.value("rules") == "steady" and form.press("Start", name=" ").marked == ["name"]
    for _ in range(2):
        assert "under the open rules" in form.press("Start", name="Hill", rules="open").text
    assert ledgers(home) == ["Hill"] and "At the desk" in newcomer.get("/log").text
    newcomer.get("/welcome/new").press("Start", name="Hill")
    assert ledgers(home) == ["Hill", "Hill (2)"]


def test_the_sample_is_not_remembered_and_its_pages_cannot_change_the_next_club(newcomer, home):
    assert "This is the sample club" in newcomer.get("/").press("Open the sample").text
    assert ledgers(home) == [] and "On this computer" not in newcomer.get("/welcome").text
    left_open = newcomer.get("/club")
    newcomer.get("/welcome/new").press("Start", name="Hill")
    page = left_open.press("Rename", name="Oops")
    assert page.status == 403 and page.forms == []


def test_a_backup_never_takes_the_place_of_the_sample(desk, march, home, monkeypatch):
    monkeypatch.setattr("app.web.desk.state.sample_ledger", lambda: march.db)
    handover = desk.client.get("/handover.zip").data
    desk.get("/backups").press("Check it", backup=(BytesIO(handover), "ours.zip")).press("Open this club")
    assert ledgers(home) == ["Chess club"]
    again = desk.get("/welcome").press("Check it", backup=(BytesIO(handover), "ours.zip"))
    assert "on this computer already" in again.text


def test_a_spreadsheet_that_is_offered_as_a_backup_leads_to_starting_a_club(newcomer):
    page = newcomer.get("/").press("Check it", backup=(BytesIO(b"name\nAda\n"), "members.csv"))
    assert "use “Import games” or “Import players”" in page.text and "/import?kind=players" in page.links
    assert "What kind of club is it?" in newcomer.get("/import?kind=players").text


def test_a_dump_opens_as_a_club_of_its_own_and_a_sheet_does_not(desk, march, home):
    dump = desk.client.get("/exports/dump.json").data
    page = desk.get("/welcome").press("Check it", backup=(BytesIO(b"name\nAda\n"), "members.csv"))
    assert "members.csv is neither a backup nor a dump" in page.text
    page = page.press("Check it", backup=(BytesIO(dump), "all.json"))
    assert "all.json is sound" in page.text and ledgers(home) == []
    page.press("Open this club")
    assert contents(home / "clubledger clubs/Chess club/club.db") == contents(march.db)


def test_a_club_on_this_computer_is_opened_again(newcomer):
    for name in ("Hill", "Dale"):
        newcomer.get("/welcome/new").press("Start", name=name)
    page = newcomer.get("/welcome")
    assert "Dale open now" in page.text and page.text.count("Last changed on") == 2
    page.forms = page.forms[2:]
    assert page.press("Open").text.startswith("Welcome · Hill")


def test_a_first_list_is_offered_before_the_month_has_ended(club, home):
    club.add_players(Ada=1600, Bruno=1800)
    club.run("game", "add", "Ada", "Bruno", "1-0")
    assert "/close?early=1" in Visitor(club).get("/").links


def test_a_club_that_an_earlier_release_put_under_documents_is_still_found(newcomer, home):
    (home / "Documents/clubledger").mkdir()
    Club(home / "Documents/clubledger/Old Knights")
    assert "Documents/clubledger/Old Knights" in newcomer.get("/welcome").text
