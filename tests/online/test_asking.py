"""Nothing leaves the computer unasked, and the organiser is told when the site is behind."""

import json
import shutil

import click
import pytest
from click.testing import _NamedTextIOWrapper

from app.domain.errors import Refusal
from app.ledger.maintenance.demo import CLUB_NAME
from app.online.addresses import address_of, parse_address, usual_web
from app.reports.site.manifest import MANIFEST
from app.reports.site.mirror import digest_of
from tests.club import Club
from tests.online import servers
from tests.site.pages import files_in


@pytest.fixture
def host(march, tmp_path):
    march.run("publish", "--to", tmp_path / "www", "--yes")
    return tmp_path / "www"


def test_the_first_run_shows_what_will_be_public_and_sends_nothing(march, tmp_path):
    assert march.refusal_code("publish") == "no-destination"
    assert march.refusal_code("publish", "--to", ".") == "ledger-in-site"
    assert march.refusal_code("publish", "--to", tmp_path / "stick/www") == "no-such-folder"
    codes = march.codes("publish", "--to", tmp_path / "www")
    assert {"what-will-be-public", "members-without-birth-year", "needs-a-yes"} <= set(codes)
    assert "Juniors are shown in public by" in march.run("publish", "--to", tmp_path / "www", "--dry-run", "--yes")
    assert not (tmp_path / "www").exists() and march.json("status")["site_out_of_date"] is None


def test_status_says_when_the_site_is_behind(march, host):
    assert march.json("status")["site_out_of_date"] is False
    assert json.loads((host / MANIFEST).read_bytes()).keys() == {"version", "ledger", "files"}
    assert "erased-name-online" in march.codes("player", "erase", "Bruno", "--yes")
    assert not any(b"Bruno" in content for content in files_in(march.folder / "club.db.site").values())
    assert "site-out-of-date" in march.codes("status")
    march.run("publish")
    assert "site-out-of-date" not in march.codes("status")
    assert "Files sent: 0 of" in march.run("publish")
    assert "site-left-behind" in march.codes("publish", "--forget", "--yes")
    assert march.refusal_code("publish") == "no-destination" and (host / "index.html").exists()


def test_a_restored_or_copied_ledger_asks_again(march, host, tmp_path):
    march.run("backup", "saved.db")
    shutil.copytree(march.folder, tmp_path / "copy")
    asked = {"publishing-a-copy", "needs-a-yes"}
    assert asked <= set(Club(tmp_path / "copy", rules=None).codes("publish"))
    march.run("restore", "saved.db", "--yes")
    assert asked <= set(march.codes("publish"))
    march.run("player", "add", "Dora")
    march.run("publish", "--yes")
    shutil.copyfile(march.folder / "saved.db", march.db)
    assert asked <= set(march.codes("publish"))


def test_the_sample_club_asks_every_time(march, host):
    march.run("club", "rename", CLUB_NAME)
    assert {"publishing-the-sample", "needs-a-yes"} <= set(march.codes("publish"))


def test_another_ledgers_site_is_a_question(march, host, tmp_path):
    other = Club(tmp_path / "other", rules="fide")
    other.add_players(Xia=1800, Yan=1700)
    other.add_games(["2026-03-05", "Xia", "Yan", "1-0"])
    other.run("period", "close", "2026-03")
    assert "another-ledgers-site" in other.codes("publish", "--to", host, "--yes")
    assert {"another-ledgers-site", "needs-a-yes"} <= set(march.codes("publish"))
    assert b"Xia" in (host / "players/1.html").read_bytes()


def test_a_manifest_cannot_give_us_other_peoples_files(march, host):
    others = [host / "photo.jpg", host.parent / "beside.html", host / "players/9.html"]
    for each in others:
        each.write_bytes(b"mine")
    stored = json.loads((host / MANIFEST).read_bytes())
    claims = ["photo.jpg", "../beside.html", "players/../photo.jpg", str(others[1])]
    stored["files"] |= dict.fromkeys(claims, digest_of(b"mine"))
    (host / MANIFEST).write_text(json.dumps(stored))
    march.run("publish")
    stored["files"]["players/9.html"] = digest_of(b"a page of ours")
    (host / MANIFEST).write_text(json.dumps(stored))
    assert march.refusal_code("publish", "--yes") == "foreign-files-in-site"
    for damaged in ("", '{"files": ["index.html"]}', "[" * 100_000):
        (host / MANIFEST).write_text(damaged)
        assert march.refusal_code("publish", "--yes") == "site-manifest-damaged"
    assert [each.read_bytes() for each in others] == [b"mine"] * 3


def test_a_password_is_typed_once_and_then_comes_from_the_keyring(march, ftps, ring, monkeypatch):
    with monkeypatch.context() as terminal:
        terminal.setattr(_NamedTextIOWrapper, "isatty", lambda stream: stream.name == "<stdin>")
        terminal.setattr(click, "confirm", lambda *_, **__: True)
        terminal.setattr(click, "prompt", lambda *_, **__: "a slip")
        assert march.refusal_code("publish", "--to", ftps.address) == "wrong-password" and not ring.kept
        terminal.setattr(click, "prompt", lambda *_, hide_input, **__: hide_input and servers.PASSWORD)
        march.run("publish", "--to", ftps.address)
    march.run("publish")
    march.run("dump", "dump.json")
    assert list(ring.kept.values()) == [servers.PASSWORD]
    march.run("publish", "--forget", "--yes")
    assert not ring.kept


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("ftp://ada@host.example/www", "not-encrypted"),
        ("http://host.example/site.git", "not-encrypted"),
        ("sftp://ada:se/cr#et@host.example/www", "password-in-address"),
        ("ftps://ada@club.example:secret@host.example/www", "password-in-address"),
        ("ada:secret@host.example/www", "password-in-address"),
        ("https://ghp_secret@github.com/club/site.git", "password-in-address"),
        (f"https://{'5ec2' * 10}@host.example/club/site.git", "password-in-address"),
        ("https://club.example/ratings", "address-not-understood"),
        ("sftp://host.example/www", "address-not-understood"),
        ("ftps://ada@host.example:secret/www", "address-not-understood"),
        ("ftps://ada@host.example/a%0D%0ADELE b", "address-not-understood"),
        ("ada@host.example:www", "address-not-understood"),
    ],
)
def test_an_address_that_is_refused_is_not_repeated(typed, code):
    with pytest.raises(Refusal) as refused:
        parse_address(typed)
    assert refused.value.code == code and "secret" not in str(refused.value)


def test_addresses_as_hosts_give_them():
    typed = address_of("ftps", "ada@club.example", "ftp://host.example:2121/", "www/our #1 list/")
    assert parse_address(typed)[3:] == ("ada@club.example", "host.example", 2121, "www/our #1 list")
    assert parse_address("sftp://ada@host.example/srv/www")[5:] == (22, "/srv/www")
    for each in ("https://github.com/Club/site", "https://github.com/Club/site.git", "git@github.com:Club/site.git"):
        assert usual_web(parse_address(each)) == "https://club.github.io/site/"
    assert usual_web(parse_address("https://github.com/club/club.github.io")) == "https://club.github.io/"
