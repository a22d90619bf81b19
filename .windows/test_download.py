"""The installer and what it installs, on Windows. `.windows/try` runs this with the portable zip's Python."""

import os
import pkgutil
import re
import socket
import subprocess
import time
from importlib import import_module
from pathlib import Path
from threading import Event, Thread
from types import SimpleNamespace
from unittest.mock import patch
from urllib.error import HTTPError
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, Request, build_opener

import keyring
import paramiko
from dulwich.repo import Repo
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

import app
from app.ledger.maintenance import home
from app.online.passwords import VARIABLE
from tests.conftest import club, march  # noqa: F401
from tests.web.visitor import Page

TRIAL = Path(__file__).parent
PROGRAM = Path(os.environ["LOCALAPPDATA"], "Programs", "clubledger")
START_MENU_ENTRY = Path(os.environ["APPDATA"], "Microsoft/Windows/Start Menu/Programs/clubledger.lnk")
SHARE = r"\\nas\chess"


class Browser:
    def __init__(self, address):
        self.address, self._opener = address, build_opener(ProxyHandler({}))

    def download(self, page):
        return self._opener.open(urljoin(self.address, page)).read()

    def get(self, page, query=None):
        return self._page(Request(urljoin(self.address, page + (f"?{urlencode(query)}" if query else ""))))

    def post(self, page, fields):
        boundary, body = encode_multipart(fields)
        kind = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
        return self._page(Request(urljoin(self.address, page), body, kind))

    def _page(self, request):
        try:
            response = self._opener.open(request)
        except HTTPError as error:
            response = error
        return Page(self, SimpleNamespace(status_code=response.status, text=response.read().decode()))


def eventually(condition):
    deadline = time.monotonic() + 180
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return result


def click_the_icon():
    return Browser(shown_by_the_icon())


def shown_by_the_icon(*words):
    """It gets no console, and a browser that only writes down the address."""
    browser, shown = TRIAL / "browser.cmd", TRIAL / "shown.txt"
    browser.write_text(f"@echo %1 >{shown}")
    shown.write_text("")
    icon, environment = [PROGRAM / "clubledger.exe", *words, "--port", "0"], os.environ | {"BROWSER": str(browser)}
    subprocess.run(icon, env=environment, creationflags=subprocess.DETACHED_PROCESS, check=True)
    return eventually(lambda: shown.read_text().strip())


def install():
    return subprocess.run([TRIAL / "setup.exe", "/S"]).returncode


def command(ledger, *words):
    line = [PROGRAM / "bin" / "clubledger.cmd", "--db", ledger, *words]
    done = subprocess.run(line, input="", capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def when_it_ends(page):
    """A page of progress asks for itself again, as a browser would."""
    while again := re.search(r'content="1; url=([^"]+)"', page.html):
        time.sleep(1)
        page = page.visitor.get(again[1])
    return page


def sample(name):
    return FileStorage((TRIAL / "sample_data" / name).open("rb"), name)


def test_from_installing_to_uninstalling():
    assert install() == 0 and START_MENU_ENTRY.exists()
    assert "sqlalchemy" in (PROGRAM / "licences" / "CONTENTS.txt").read_text().lower()

    assert "There is no ledger at gone.db" in Path(shown_by_the_icon("gone.db").removeprefix("file:///")).read_text()
    browser = click_the_icon()
    assert "Welcome to clubledger" in browser.get("/").text
    browser.get("/welcome/new").press("Start", name="Łódź: Chess")
    ledger = home.clubs_folder() / "Łódź Chess" / "club.db"
    assert "Documents" not in ledger.parts and str(ledger) in browser.get("/club").text
    for kind, name in (("players", "members.csv"), ("games", "results.csv")):
        browser.get("/import").press("Preview", files=sample(name), kind=kind).press("Import")
    assert "Classical ratings" in browser.get("/close").press("Publish").text
    assert browser.download("/ratings/classical.pdf").startswith(b"%PDF")
    published = browser.download("/ratings/classical.csv")
    (TRIAL / "games.xlsx").write_bytes(browser.download("/exports/games.xlsx"))
    assert "0 games added" in command(ledger, "import", "games", TRIAL / "gam*.xlsx")
    assert browser.download("/site.zip").startswith(b"PK") and browser.download("/handover.zip").startswith(b"PK")
    assert shown_by_the_icon() == browser.address

    form = browser.get("/online/set-up", {"kind": "folder"})
    preview = when_it_ends(form.press("Test the connection", to=rf"{SHARE}\www", web="club.example"))
    assert "https://club.example" in when_it_ends(preview.press("Publish it")).links
    assert "Łódź" in Path(SHARE, "www", "index.html").read_text("utf-8")
    assert "Files sent: 0 of" in command(ledger, "publish")

    command(ledger, "event", "add", "Cup", "--system", "swiss", "--rounds", "5")
    command(ledger, "event", "enter", "Cup", "--members")
    assert "Board" in command(ledger, "round", "pair", "--event", "Cup")

    assert "(N:)" in (backups := browser.get("/backups")).text
    assert "A backup is now in N:" in backups.press("Keep backups").text
    command(ledger, "backup", rf"{SHARE}\saved.db")
    command(ledger, "player", "add", "~Bob")
    assert "~Bob" in command(ledger, "restore", rf"{SHARE}\saved.db", "--yes")
    command(ledger, "game", "void", "1", "--reason", "trial", "--yes")
    handed_in = FileStorage(Path(SHARE, "saved.db").open("rb"), "saved.db")  # noqa: SIM115
    assert "is restored" in browser.get("/backups").press("Check it", backup=handed_in).press("Restore").text
    assert browser.download("/ratings/classical.csv") == published

    assert install() == 2, "An upgrade waits until the desk is quit."
    assert "The desk is closed" in browser.get("/").press("Quit").text
    kept = {ledger: ledger.read_bytes(), PROGRAM / "misplaced.db": ledger.read_bytes()}
    (PROGRAM / "misplaced.db").write_bytes(kept[ledger])
    (PROGRAM / "Read me first.txt").write_text("of the old version")
    eventually(lambda: install() == 0)
    assert "Double-click" in (PROGRAM / "Read me first.txt").read_text()
    browser = click_the_icon()
    assert browser.download("/ratings/classical.csv") == published
    browser.get("/").press("Quit")

    eventually(lambda: subprocess.run(f'"{PROGRAM}\\uninstall.exe" /S _?={PROGRAM}').returncode == 0)
    assert {path.name for path in PROGRAM.iterdir()} == {"misplaced.db", "uninstall.exe"}
    assert {path: path.read_bytes() for path in kept} == kept and not START_MENU_ENTRY.exists()


def test_a_file_that_another_program_holds(march):  # noqa: F811
    old = [march.folder / "club.db.backups" / f"2020{day:04}-000000-000000-before-close.db" for day in range(25)]
    for path in old:
        path.touch()
    with old[0].open(), (march.folder / "list.csv").open("w"):
        march.run("period", "close", "2026-04")
        assert "open in another program" in march.refused("ratings", "-o", "list.csv")
    assert old[0].exists() and not old[1].exists()


def test_the_form_that_windows_gives_a_long_path(march):  # noqa: F811
    march.run("backup", rf"\\?\{march.folder}\long.db")
    assert "is sound" in march.run("restore", rf"\\?\{march.folder}\long.db", "--dry-run")


def test_publishing_to_git(march):  # noqa: F811
    with Repo.init_bare(march.folder / "site.git", mkdir=True) as repository:
        march.run("publish", "--to", march.folder / "site.git", "--yes")
        march.run("player", "erase", "Bruno", "--yes")
        march.run("publish")
        commit = repository[b"refs/heads/gh-pages"]
        assert b"index.html" in repository[commit.tree] and not commit.parents


def test_the_catalogues_and_babels_dates_are_packed(march):  # noqa: F811
    for code, month in {"nl": "maart", "de": "März", "fr": "mars", "es": "marzo"}.items():
        march.run("club", "language", code)
        bulletin = march.run("bulletin")
        assert month in bulletin and " the " not in bulletin


def test_ssh_and_the_keyring_have_their_libraries(march):  # noqa: F811
    key = paramiko.ECDSAKey.generate()

    def greet(listener):
        server = paramiko.Transport(listener.accept()[0])
        server.add_server_key(key)
        server.start_server(Event(), paramiko.ServerInterface())

    with socket.create_server(("127.0.0.1", 0)) as listener, patch.dict(os.environ, {VARIABLE: "invented"}):
        Thread(target=greet, args=(listener,), daemon=True).start()
        assert key.fingerprint in march.refused("publish", "--to", f"sftp://ada@127.0.0.1:{listener.getsockname()[1]}/")
    assert type(keyring.get_keyring()).__name__ == "WinVaultKeyring"


def test_every_module_of_the_program_loads():
    modules = [each.name for each in pkgutil.walk_packages(app.__path__, "app.") if "._" not in each.name]
    assert len(list(map(import_module, modules))) > 100


def test_the_sample_club_builds():
    assert home.build_sample().is_file()
