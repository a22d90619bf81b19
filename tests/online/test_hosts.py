"""Publishing to real servers, and all that can go wrong on the way."""

import ftplib
import os
import socket
import ssl
from unittest.mock import Mock

import pytest
import trustme
from pyftpdlib.handlers import DTPHandler

from app.online.passwords import VARIABLE
from app.reports.site.manifest import MANIFEST
from tests.online import servers
from tests.site.pages import Site, files_in

web_space = pytest.mark.parametrize("server", ["sftp", "ftps"], indirect=True)
every_server = pytest.mark.parametrize("server", ["sftp", "ftps", "git"], indirect=True)


def pages(files):
    return {name: content for name, content in files.items() if name not in (MANIFEST, ".nojekyll")}


def checkout(repository, folder):
    servers.git(folder.parent, "clone", "-q", "-b", "gh-pages", repository, folder)
    return {name: content for name, content in files_in(folder).items() if not name.startswith(".git/")}


@web_space
def test_web_space_follows_the_ledger_and_keeps_other_files(march, server, password):
    others = {"photo.jpg": b"JPEG", "Łódź.txt": b"mine"}
    for name, content in others.items():
        (server.folder / name).write_bytes(content)
    march.run("publish", "--to", server.address, "--yes")
    assert pages(files_in(server.folder)) == pages(Site(march).files()) | others
    untouched = (server.folder / "assets/style.css").stat().st_ino

    march.run("player", "erase", "Bruno", "--yes")
    (server.folder / "players/1/2026.html").unlink()
    march.run("publish")
    assert pages(files_in(server.folder)) == pages(Site(march).files()) | others
    assert not any(b"Bruno" in content for content in files_in(server.folder).values())
    assert not (server.folder / "players/2").exists()
    assert (server.folder / "assets/style.css").stat().st_ino == untouched

    (server.folder / "index.html").write_text("Our own front page")
    march.run("player", "edit", "Ada", "--name", "Zelda")
    before = files_in(server.folder)
    assert march.refusal_code("publish") == "foreign-files-in-site"
    assert files_in(server.folder) == before


@web_space
def test_a_clash_is_refused_before_anything_is_sent(march, server, password):
    others = dict.fromkeys(("index.php", "players", "Rules.html", "errata.html"), b"mine")
    for name, content in others.items():
        (server.folder / name).write_bytes(content)
    assert "Rules.html, errata.html, index.php, players." in march.refused("publish", "--to", server.address, "--yes")
    assert files_in(server.folder) == others
    mistyped = march.refused("publish", "--to", server.address.replace("www", "wwww"), "--yes")
    assert "has no folder" in mistyped and "holds: www." in mistyped


@every_server
def test_a_missing_or_wrong_password(march, server, monkeypatch):
    assert march.refusal_code("publish", "--to", server.address, "--yes") == "password-needed"
    monkeypatch.setenv(VARIABLE, "guess")
    assert march.refusal_code("publish", "--to", server.address, "--yes") == "wrong-password"
    assert server.logins() == 1


def test_a_host_key_is_shown_once_and_refused_if_it_changes(march, sftp, password):
    assert sftp.key in march.refused("publish", "--to", sftp.address) and sftp.logins() == 0
    march.run("publish", "--to", sftp.address, "--yes")
    new_key, logins = sftp.new_key(), sftp.logins()
    assert march.refusal_code("publish", "--yes") == "host-key-changed"
    assert march.refusal_code("publish", "--to", f"{sftp.address}/other", "--yes") == "host-key-changed"
    assert sftp.logins() == logins
    march.run("publish", "--host-key", new_key)
    assert new_key not in march.run("publish")


@pytest.mark.parametrize("start", [servers.ftps, servers.git_over_https])
@pytest.mark.parametrize("fault", ["stranger", "other name"])
def test_a_bad_certificate_gets_no_password(march, tmp_path, authority, password, start, fault):
    certificate = trustme.CA().issue_cert("127.0.0.1") if fault == "stranger" else authority.issue_cert("host.example")
    with start(tmp_path / "host", certificate) as server:
        assert march.refusal_code("publish", "--to", server.address, "--yes") == "bad-certificate"
        assert server.logins() == 0


def test_the_ftps_server_does_refuse_stock_ftplib(ftps):
    with pytest.raises((ftplib.Error, OSError)), ftplib.FTP_TLS(context=ssl.create_default_context()) as ftp:
        ftp.connect("127.0.0.1", ftps.port, timeout=10)
        ftp.login(servers.USER, servers.PASSWORD)
        ftp.prot_p()
        ftp.nlst()


def test_a_server_that_ends_transfers_abruptly(march, ftps, password):
    ftps.session.dtp_handler.close = DTPHandler.close
    assert "The connection works" in march.run("publish", "--to", ftps.address, "--dry-run")


def test_a_server_without_tls_gets_no_password(march, ftps, password):
    ftps.session.ftp_AUTH = lambda session, _: session.respond("500 Not understood.")
    assert march.refusal_code("publish", "--to", ftps.address, "--yes") == "not-encrypted"
    assert ftps.logins() == 0


def test_a_server_that_repeats_the_password_is_not_quoted(march, ftps, password):
    ftps.session.ftp_PWD = lambda session, _: session.respond(f"550 No home for {servers.PASSWORD}\x1b[2J")
    assert "No home for … [2J" in march.refused("publish", "--to", ftps.address, "--yes")


@pytest.mark.parametrize(("server", "allowance"), [("sftp", 40_000), ("ftps", 4_000)], indirect=["server"])
def test_a_cut_connection_leaves_whole_pages_and_the_next_run_finishes(march, server, password, allowance):
    with servers.line_to(server) as line:
        line.allowance = allowance
        assert "connection-failed" in march.codes("publish", "--to", line.address, "--yes")
        arrived = {name: page for name, page in files_in(server.folder).items() if not name.startswith(".")}
        assert arrived and arrived.items() < Site(march).files().items()
        assert march.json("status")["site_out_of_date"]
        march.run("player", "erase", "Ada", "--yes")
        line.allowance = float("inf")
        march.run("publish")
    assert pages(files_in(server.folder)) == pages(Site(march).files())


def test_a_server_that_cannot_rename_over_a_file_and_is_cut_with_its_manifest_aside(march, ftps, password):
    rename, is_cut = ftps.session.ftp_RNTO, []

    def as_on_windows(session, path):
        if os.path.lexists(path):
            return session.respond("550 Die Datei ist bereits vorhanden.")
        return session.close() if is_cut and path.endswith(MANIFEST) else rename(session, path)

    ftps.session.ftp_RNTO = as_on_windows
    march.run("publish", "--to", ftps.address, "--yes")
    march.run("player", "erase", "Bruno", "--yes")
    is_cut.append(True)
    assert march.refusal_code("publish") == "connection-failed" and not (ftps.folder / MANIFEST).exists()
    is_cut.clear()
    march.run("publish")
    assert pages(files_in(ftps.folder)) == pages(Site(march).files())


def test_an_sftp_server_without_opensshs_rename(march, sftp, password, monkeypatch):
    monkeypatch.setattr("paramiko.SFTPClient.posix_rename", Mock(side_effect=OSError("Operation unsupported")))
    march.run("publish", "--to", sftp.address, "--yes")
    assert pages(files_in(sftp.folder)) == pages(Site(march).files())


def test_a_token_does_not_follow_a_redirection_to_plain_http(march, git, password, monkeypatch):
    monkeypatch.setattr("app.online.hosts.SECONDS_TO_WAIT", 5)
    with servers.silent() as port:
        git.moved_to.append(f"http://127.0.0.1:{port}")
        assert march.refusal_code("publish", "--to", git.address, "--yes") == "connection-failed"


def test_a_cut_push_changes_nothing(march, git, password):
    with servers.line_to(git) as line:
        line.allowance = 8_000
        assert "connection-failed" in march.codes("publish", "--to", line.address, "--yes")
        assert servers.git(git.repository, "branch") == b""
        line.allowance = float("inf")
        march.run("publish")
    assert b"gh-pages" in servers.git(git.repository, "branch")


@pytest.mark.parametrize("address", ["sftp://ada@{}/", "ftps://ada@{}/", "https://{}/a.git", "ssh://git@{}/a.git"])
def test_a_silent_server(march, password, monkeypatch, address):
    monkeypatch.setattr("app.online.hosts.SECONDS_TO_WAIT", 0.1)
    with servers.silent() as port:
        address = address.format(f"127.0.0.1:{port}")
        assert march.refusal_code("publish", "--to", address) == "host-silent"


@pytest.mark.parametrize(
    ("fault", "code"), [(socket.gaierror, "host-not-found"), (ConnectionRefusedError, "connection-refused")]
)
def test_a_server_that_is_not_there(club, monkeypatch, fault, code):
    monkeypatch.setattr(socket, "getaddrinfo", Mock(side_effect=fault))
    for address in ("sftp://ada@{}/", "ftps://ada@{}/", "https://{}/a.git"):
        assert club.refusal_code("publish", "--to", address.format("127.0.0.1")) == code


def test_a_line_that_goes_dead_in_mid_upload(march, sftp, password, monkeypatch):
    monkeypatch.setattr("app.online.hosts.SECONDS_TO_WAIT", 1.5)
    with servers.line_to(sftp) as line:
        line.allowance, line.stalls = 40_000, True
        assert "host-silent" in march.codes("publish", "--to", line.address, "--yes")


def test_git_keeps_one_commit_and_other_peoples_work(march, git, password, tmp_path):
    march.run("publish", "--to", git.address, "--yes")
    work = tmp_path / "work"
    assert pages(checkout(git.repository, work)) == pages(Site(march).files())
    (work / "CNAME").write_text("club.example")
    for words in (["add", "CNAME"], ["commit", "-qm", "Create CNAME"], ["push", "-q", "origin", "gh-pages"]):
        servers.git(work, *words)
    servers.git(work, "checkout", "-q", "--orphan", "main")
    servers.git(work, "commit", "-qm", "Ours", "CNAME")
    servers.git(work, "push", "-q", "origin", "main")
    main = servers.git(git.repository, "rev-parse", "main")

    march.run("player", "erase", "Bruno", "--yes")
    march.run("publish")
    march.run("publish")
    after = checkout(git.repository, tmp_path / "after")
    assert pages(after) == pages(Site(march).files()) | {"CNAME": b"club.example"}
    assert servers.git(git.repository, "rev-list", "--count", "gh-pages") == b"1\n"
    assert b"Bruno" not in servers.git(git.repository, "log", "-p", "gh-pages")
    assert servers.git(git.repository, "rev-parse", "main") == main
    assert len(git.pushes) == 2 and len(git.pushes[1]) < len(git.pushes[0])

    servers.git(work, "push", "-qf", "origin", "main:gh-pages")
    assert march.refusal_code("publish", "--yes") == "foreign-branch"
    assert servers.git(git.repository, "rev-parse", "gh-pages") == main


def test_what_a_git_host_refuses(march, git, monkeypatch):
    monkeypatch.setenv(VARIABLE, servers.READ_ONLY_TOKEN)
    assert march.refusal_code("publish", "--to", git.address, "--dry-run") == "token-cannot-write"
    monkeypatch.setenv(VARIABLE, servers.PASSWORD)
    assert march.refusal_code("publish", "--to", git.address.replace("site", "sight")) == "no-such-repository"
    (hook := git.repository / "hooks/pre-receive").write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    assert "host-refused" in march.codes("publish", "--to", git.address, "--yes")
    assert march.json("status")["site_out_of_date"]


def test_a_repository_on_this_computer(march, tmp_path):
    servers.git(tmp_path, "init", "-q", "--bare", "site.git")
    march.run("publish", "--to", (tmp_path / "site.git").as_uri(), "--yes")
    march.run("player", "erase", "Bruno", "--yes")
    march.run("publish")
    history = servers.git(tmp_path / "site.git", "log", "-p", "gh-pages")
    assert b"index.html" in history and b"Bruno" not in history


def test_git_over_ssh(march, sftp, password):
    servers.git(march.folder, "version")
    sftp.run("git", "init", "-q", "--bare", "home/site.git")
    march.run("publish", "--to", f"ssh://{servers.USER}@127.0.0.1:{sftp.port}/~/site.git", "--yes")
    march.run("player", "edit", "Ada", "--name", "Zelda")
    march.run("publish")
    assert b"Zelda" in sftp.run("git", "-C", "home/site.git", "show", "gh-pages:players/1.html")
