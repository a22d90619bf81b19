"""Kills, crowds, and disks and files that fail: a clear message, and no further harm."""

import multiprocessing
import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from app.ledger.transaction.ledger import reading
from app.storage.files import connection, schema
from tests.club import Club
from tests.storage.helpers import backups_of, posix_only, sql

ADD = ("game", "add", "Ada", "Clara", "1-0", "--date", "2026-04-02")
CLOSE = ("period", "close", "2026-04")
MANY_GAMES = [
    [f"2026-04-{day:02}", f"White {table}", f"Black {table}", "1-0"] for day in range(1, 29) for table in "abcdefgh"
]
NOBODY = 65534


@posix_only
def test_a_killed_step_leaves_all_of_itself_or_none():
    done = subprocess.run(
        [sys.executable, "-m", "tests.safety.kills", "32"],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert "After each of 32 kills the ledger opened and verified" in done.stdout


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_twelve_writers_at_once_lose_no_game(march):
    processes = multiprocessing.get_context("fork")
    together = processes.Barrier(12)

    def write(day):
        together.wait()
        for result in ("1-0", "0-1", "1/2-1/2"):
            march.run("game", "add", "Ada", "Clara", result, "--date", f"2026-04-{day:02}")
            if day == 6:
                march.run(*CLOSE)

    writers = [processes.Process(target=write, args=[day]) for day in range(1, 13)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    assert [writer.exitcode for writer in writers] == [0] * 12
    assert len(set(march.games())) == 1 + 12 * 3
    march.run("verify")


@contextmanager
def files_limited_to(size):
    """Writing past it fails in the kernel, part of the way through, as on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_disk_that_fills_during_the_commit(march):
    sheet = march.table("many.csv", ("date", "white", "black", "result"), MANY_GAMES)
    with files_limited_to(march.db.stat().st_size + 4096):
        assert "not full" in march.refused("import", "games", sheet)
    march.run("import", "games", sheet)
    march.run("verify")


def test_a_disk_that_sqlite_finds_full(march, monkeypatch):
    def connect(path, real=connection.connect):
        opened = real(path)
        opened.execute("PRAGMA max_page_count = 1")
        return opened

    sheet = march.table("many.csv", ("date", "white", "black", "result"), MANY_GAMES)
    monkeypatch.setattr("app.storage.files.connection.connect", connect)
    assert "is full. Free some room" in march.refused("import", "games", sheet)


@pytest.mark.parametrize(
    "words", [("backup", "saved.db"), ("dump", "saved.db"), ("restore", "saved.db"), CLOSE], ids=lambda words: words[0]
)
def test_a_full_disk_leaves_no_half_written_copy(march, words):
    march.run("backup", "saved.db")

    def files():
        return {path: path.read_bytes() for path in march.folder.rglob("*") if path.is_file()}

    before = files()
    with files_limited_to(2000):
        message = march.refused(*words, "--yes")
    assert "full" in message or "room" in message
    assert files() == before


@contextmanager
def without_privileges():
    """Root may write to anything."""
    user = os.geteuid()
    os.seteuid(user or NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)


@posix_only
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)], ids=["file", "folder"])
def test_a_read_only_ledger_can_be_read_and_is_not_written(march, monkeypatch, file_mode, folder_mode):
    with TemporaryDirectory() as folder:
        club = Club(Path(folder), rules=None)
        club.db.write_bytes(march.db.read_bytes())
        monkeypatch.chdir(folder)
        # The checkout may be closed to others, so everything is imported first.
        club.run("backup", "saved.db")
        for words in (("ratings", "--format", "json"), (*ADD, "--dry-run"), ("restore", "saved.db", "--dry-run")):
            club.run(*words)
        club.db.chmod(file_mode)
        club.folder.chmod(folder_mode)
        with without_privileges():
            assert club.numbers()["Ada"] == 1615
            assert "read-only. Allow writing" in club.refused(*ADD)
            message = club.refused("restore", "saved.db", "--yes")
        assert "read-only" in message or "Permission denied" in message


@posix_only
@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o666, 0o555)], ids=["file", "folder"])
def test_an_older_read_only_ledger_is_read_and_backed_up_elsewhere(monkeypatch, file_mode, folder_mode):
    old = (Path(__file__).parent.parent / "formats" / "0002" / "club.db").read_bytes()
    with TemporaryDirectory(dir="/tmp") as folder, TemporaryDirectory(dir="/tmp") as elsewhere:
        club, upgraded = Club(Path(folder), rules=None), Club(Path(elsewhere), rules=None)
        for each in (club, upgraded):
            each.db.write_bytes(old)
        expected = upgraded.numbers()
        upgraded.run("backup", upgraded.folder / "first.db")
        # The checkout may be closed to others, and migrations are read anew at each upgrade.
        monkeypatch.setattr(schema, "MIGRATIONS", shutil.copytree(schema.MIGRATIONS, upgraded.folder / "migrations"))
        monkeypatch.setattr("tempfile.tempdir", elsewhere)
        monkeypatch.chdir(folder)
        upgraded.folder.chmod(0o777)
        club.db.chmod(file_mode)
        club.folder.chmod(folder_mode)
        with without_privileges():
            assert club.numbers() == expected
            club.run("backup", upgraded.folder / "saved.db")
            assert "read-only" in club.refused("club", "rename", "Other")
        assert club.db.read_bytes() == old
        assert list(club.folder.iterdir()) == [club.db]
        upgraded.db = upgraded.folder / "saved.db"
        assert upgraded.numbers() == expected


def test_a_commit_outlasts_a_power_cut(club):
    with closing(connection.connect(club.db)) as opened:
        assert opened.execute("PRAGMA synchronous").fetchone() == (3,)


@pytest.mark.parametrize(
    "words", [ADD, ("ratings",), ("backup", "b.db"), ("restore", "saved.db", "--yes")], ids=lambda words: words[0]
)
def test_a_locked_ledger(march, monkeypatch, words):
    march.run("backup", "saved.db")
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.02)
    with closing(sqlite3.connect(march.db)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "locked by another program" in march.refused(*words)
    march.run(*words)


def test_a_reader_that_never_finishes_stops_a_commit_cleanly(march, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.02)
    with closing(sqlite3.connect(march.db)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM games").fetchall()
        assert "locked by another program" in march.refused(*ADD)
    assert len(march.games()) == 1


def test_a_half_read_query_leaves_no_lock_behind(march, monkeypatch):
    monkeypatch.setattr(connection, "BUSY_SECONDS", 0.02)
    with reading(march.db) as ledger:
        still_held = ledger.store.sql("SELECT name FROM players")
        assert next(still_held) == ("Ada",)
    march.run(*ADD)


def test_a_damaged_ledger_is_not_closed_and_pushes_out_no_backup(march):
    [(page,)] = sql(march.db, "SELECT rootpage FROM sqlite_master WHERE name = 'merges'")
    with march.db.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    backups = backups_of(march)
    for words in (CLOSE, ("backup",), ("verify",)):
        assert "clubledger restore" in march.refused(*words)
    assert backups_of(march) == backups


@pytest.mark.parametrize("words", [("ratings",), ADD, CLOSE], ids=lambda words: words[0])
def test_a_senseless_value_is_reported_as_damage(march, words):
    sql(march.db, "UPDATE rule_versions SET settings = replace(settings, 'floor', 'flour')")
    assert march.refusal_code(*words) == "ledger-damaged"


@pytest.mark.parametrize("seed", range(20))
def test_garbled_bytes_give_an_answer_or_a_refusal(march, seed):
    chance, content = random.Random(seed), bytearray(march.db.read_bytes())
    used = [place for place, byte in enumerate(content) if byte]
    place = chance.choice(used if seed % 4 == 0 else [each for each in used if content[each] < 32])
    content[place : place + 8] = chance.randbytes(8)
    march.db.write_bytes(content)
    for words in (("verify",), ("ratings",), ("explain", "Ada"), ("log",), ("dump", "all.json"), ADD, CLOSE):
        before = march.db.read_bytes()
        done = march.attempt(*words)
        assert done.exit_code == 0 or (done.stderr.startswith("Error: ") and march.db.read_bytes() == before)
