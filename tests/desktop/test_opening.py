"""What the icon does."""

import json
import os
import socket
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from app.web.desk.server import listening
from tests.club import Club
from tests.desktop.icon import OPEN, opened

# It has no streams, and the null device of Windows passes for a terminal.
AS_PYTHONW = """
import os, sys
sys.stdin = sys.stdout = sys.stderr = None
os.devnull = os.ttyname(os.openpty()[1])
from app.cli.main import run
run()
"""


def front_page(address):
    connection = HTTPConnection(urlsplit(address).netloc)
    connection.request("GET", "/")
    response = connection.getresponse()
    return response.status, response.read().decode()


def test_it_finds_the_running_desk_and_after_a_kill_opens_the_ledger_last_used(march, home):
    with opened(home, march.db) as (first, address):
        march.run("backup", home, "--regularly")
        march.run("club", "rename", "Hill")
        with opened(home) as (second, found):
            assert found == address and second.wait() == 0
        assert list(home.glob("clubledger backups/*/*-after-changes.db"))
        [scratch] = (home / "tmp").iterdir()
        (scratch / "an upload").touch()
        first.kill()
        first.wait()
    with opened(home) as (_, address):
        assert "3 players" in front_page(address)[1]
        assert not scratch.exists()


def test_two_quick_clicks_start_one_desk(home):
    command = [*OPEN, "--no-browser"]
    clicks = [subprocess.Popen(command, cwd=home, stdout=subprocess.PIPE) for _ in range(2)]
    try:
        assert len({click.stdout.readline() for click in clicks}) == 1
    finally:
        for click in clicks:
            click.terminate()
            click.communicate()


def test_a_damaged_ledger_still_gets_a_desk_that_offers_its_backups(march, home):
    (home / "data" / "clubledger").mkdir()
    (home / "data" / "clubledger" / "recent.json").write_text(json.dumps([str(march.db)]))
    march.db.write_bytes(b"\xff" * 5000)
    with opened(home) as (_, address):
        status, page = front_page(address)
    assert status == 503 and "its start is damaged" in page and "/backups#restore" in page


def test_with_no_console_the_cause_of_a_failure_is_shown_in_the_browser(home):
    browser = home / "browser"
    browser.write_text(f'#!/bin/sh\ncp "${{1#file://}}" "{home}/shown.html"\n')
    browser.chmod(0o755)
    command = [sys.executable, "-c", AS_PYTHONW, "open", "<b>.db", "--port", "0"]
    done = subprocess.run(command, cwd=home, env=os.environ | {"BROWSER": str(browser)})
    assert done.returncode == 1 and "There is no ledger at &lt;b&gt;.db" in (home / "shown.html").read_text()
    assert not (home / "data" / "clubledger" / "recent.json").exists()


def test_a_port_that_is_taken_gives_way_to_the_next(home, monkeypatch):
    monkeypatch.setattr("app.web.desk.server._stop_as_on_ctrl_c", lambda: None)
    with socket.create_server(("127.0.0.1", 0)) as taken, listening(None, taken.getsockname()[1], 0) as desk:
        assert urlsplit(desk.address).port not in (0, taken.getsockname()[1])


@pytest.mark.parametrize(
    ("system", "file", "line"),
    [
        ("linux", "data/applications/clubledger.desktop", 'Exec="/my 100%%/python" "-P" "-m" "app" "open"'),
        ("darwin", "Applications/clubledger.app/Contents/MacOS/clubledger", "'/my 100%/python' -P -m app open "),
    ],
)
def test_the_icon_runs_this_python(home, monkeypatch, system, file, line):
    monkeypatch.setattr(sys, "executable", "/my 100%/python")
    monkeypatch.setattr(sys, "platform", system)
    Club(home, rules=None).run("icon")
    assert line in (home / file).read_text()
