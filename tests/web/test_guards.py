"""Who gets in, and what a request can make the desk do."""

import re
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest

from tests.web.visitor import Page, Visitor

GAME = {"white": "Ada", "black": "Clara", "result": "1-0", "date": "2026-04-02"}


def addresses(desk, method):
    fillings = {"<int:id>": "1", "<key>": "0" * 32, "<name>": "desk.css"}
    return [
        re.sub(r"<any\((\w+).*?>|<.*?>", lambda found: found[1] or fillings[found[0]], rule.rule)
        for rule in desk.application.url_map.iter_rules()
        if method in rule.methods
    ]


@pytest.mark.parametrize("host", ["club.example", "127.0.0.1.example", "localhost.example:8064"])
def test_a_foreign_host_header_learns_nothing_and_changes_nothing(desk, march, host):
    before = march.db.read_bytes()
    for response in (
        desk.client.get("/night", headers={"Host": host}),
        desk.client.get("/backup.db", headers={"Host": host}),
        desk.client.post("/night", headers={"Host": host}, data=GAME | {"token": desk.desk.token}),
    ):
        assert (response.status_code, response.text) == (400, "The desk answers only at 127.0.0.1 and localhost.\n")
    assert march.db.read_bytes() == before


@pytest.mark.parametrize("host", ["127.0.0.1:8064", "localhost:8064"])
def test_both_names_of_this_computer_get_in(desk, host):
    assert desk.client.get("/", headers={"Host": host}).status_code == 200


def test_every_post_needs_this_desks_token(desk, march):
    before, of_another_desk = march.db.read_bytes(), Visitor(march).desk.token
    for address in addresses(desk, "POST"):
        for sent in ({}, {"token": "é"}, {"token": of_another_desk}):
            assert desk.client.post(address, data=GAME | sent).status_code == 403, address
    assert desk.client.post("/night", data=GAME, query_string={"token": desk.desk.token}).status_code == 403
    assert march.db.read_bytes() == before


def test_only_the_desks_own_stale_form_is_offered_again(desk, march):
    def sent_from(origin):
        return Page(desk, desk.client.post("/night", data=GAME | {"token": "old"}, headers={"Origin": origin}))

    assert sent_from("http://localhost:1").forms == sent_from("null").forms == []
    sent_from("http://localhost").press("Try again")
    assert len(march.games()) == 2


def test_no_get_changes_the_ledger(desk, march):
    upload = desk.upload("april.csv", "date,white,black,result\n2026-04-02,Ada,Clara,1-0\n").response.request.path
    before = march.db.read_bytes()
    query = GAME | {"token": desk.desk.token, "previewed": 4, "reason": "x", "name": "Zed", "rules": "open"}
    for address in (*addresses(desk, "GET"), upload):
        if not address.endswith((".pdf", ".zip")):
            assert desk.client.get(address, query_string=query).status_code < 500, address
    assert march.db.read_bytes() == before


def test_nonsense_in_every_field_is_refused_without_a_fault(desk, march):
    march.run("event", "add", "Ladder")
    names = "white black result date list round name born rating from period revision previewed drawn player keep"
    for nonsense in ("", "9" * 30, "\x00[1]"):
        fields = dict.fromkeys(names.split(), nonsense) | {"token": desk.desk.token}
        for address in (each for each in addresses(desk, "POST") if each != "/welcome/sample"):
            assert desk.client.post(address, data=fields).status_code < 500, address
    for address in ("/players/{}", "/players/{}/edit", "/games/{}", "/events/{}", "/players/{}/working"):
        assert desk.get(address.format(10**30)).status == 404
    assert desk.post(f"/import/undo/{10**30}", {"token": desk.desk.token}).status == 422


@pytest.mark.parametrize("address", ["/", "/nowhere", "/static/desk.js", "/ratings/classical.csv"])
def test_every_answer_carries_the_strict_policy(desk, address):
    headers = desk.client.get(address).headers
    policy = dict(part.strip().split(" ", 1) for part in headers["Content-Security-Policy"].split(";"))
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'"}
    assert headers["X-Content-Type-Options"] == "nosniff"


def test_an_upload_past_the_limit_is_refused_and_not_kept(desk):
    assert desk.application.config["MAX_CONTENT_LENGTH"] == 100 * 1024**2
    desk.application.config["MAX_CONTENT_LENGTH"] = 2000
    page = desk.upload("big.csv", "x" * 3000)
    assert page.status == 413 and "up to 100 MB" in page.text
    assert not list(desk.uploads.iterdir())


def test_a_request_names_no_path(desk, march):
    page = desk.upload("../../kept.csv", "date,white,black,result\n2026-04-02,Ada,Clara,1-0\n")
    assert "kept.csv: 1 game added" in page.text
    assert [re.fullmatch("[0-9a-f]+", path.name) is not None for path in desk.uploads.rglob("*")] == [True, True]
    assert not list(march.folder.parent.rglob("kept.csv"))
    assert desk.get("/static/..%2Fdesk.py").status == desk.get("/import/..").status == 404

    rules = march.folder / "own.toml"
    rules.write_text(march.run("rules", "show", "open", "--format", "toml"))
    assert "not one of the choices" in desk.get("/rules").press("Preview", rules=str(rules)).text


def test_users_text_stays_text_on_every_page(desk, march):
    name, event, club = '<i>Zoë "{{7*7}}"</i>', "<i>Cup</i>", '<i>Łódź"; x=</i>'
    march.run("club", "rename", club)
    march.run("player", "edit", "Ada", "--name", name)
    march.run("game", "edit", 1, "--result", "0-1", "--event", event, "--reason", "<i>why</i>", "--yes")
    march.run("game", "add", name, "Clara", "1-0", "--event", event)
    pages = [desk.get(address) for address in addresses(desk, "GET") if "." not in address]
    pages.append(desk.get("/night").press("1–0", white="<i>new</i>", black=name))
    pages.append(desk.get("/import").press("Preview", files=(BytesIO(b"<i>a</i>,b\n"), "<i>.csv")))
    assert not any("i" in page.tags for page in pages)
    assert name in desk.get("/players/1").text and desk.get("/players/1/edit").value("name") == name
    disposition = desk.client.get("/ratings/classical.csv").headers["Content-Disposition"]
    assert disposition == "attachment; filename=i-lodz-x-i-classical-2026-03-revision-2.csv"


def test_a_locked_ledger_gives_a_clear_page_that_keeps_the_entry(desk, march, monkeypatch):
    monkeypatch.setattr("app.storage.files.connection.BUSY_SECONDS", 0.01)
    form = desk.get("/night")
    with closing(sqlite3.connect(march.db)) as other:
        other.execute("BEGIN EXCLUSIVE")
        reading, writing = desk.get("/players"), form.press("1–0", white="Ada", black="Clara", date="2026-04-02")
    assert reading.status == writing.status == 503
    assert "locked by another program" in reading.text and "locked by another program" in writing.text
    writing.press("Try again")
    assert march.games("--period", "2026-04") == [("2026-04-02", "Ada", "Clara", "1-0")]


def test_a_ledger_that_is_gone_is_not_made_anew(desk, march):
    march.db.unlink()
    page = desk.get("/")
    assert page.status == 503 and "There is no ledger" in page.text and not march.db.exists()


def test_a_fault_shows_no_traceback(desk, monkeypatch):
    monkeypatch.setattr("app.web.desk.features.home.status_of", None)
    page = desk.get("/")
    assert page.status == 500 and "The desk has met a fault" in page.text and "TypeError" not in page.html
