"""Where Windows differs, as far as that can be played elsewhere. `.windows/try` meets the rest under Wine."""

import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from app.cli.windows import shell_quoted
from app.domain.files import folder_name
from app.ledger.safety.places import list_places
from app.storage.files.connection import connect, uri_of


@pytest.fixture
def on_windows(monkeypatch):
    monkeypatch.setattr("app.cli.windows.ON_WINDOWS", True)


def deny(*_, **__):
    raise PermissionError(13, "Access is denied")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\chess\b #1.db"), "file:%5C%5Cnas%5Cchess%5Cb%20%231.db?mode=rw"),
        (PureWindowsPath(r"\\?\C:\b.db"), "file:%5C%5C%3F%5CC%3A%5Cb.db?mode=rw"),
        (PurePosixPath("/club/b.db"), "file:%2Fclub%2Fb.db?mode=rw"),
    ],
)
def test_a_uri_never_has_a_host(path, uri):
    assert uri_of(path) == uri


def test_an_old_backup_that_cannot_be_deleted_stops_no_close(march, monkeypatch):
    old = [march.folder / "club.db.backups" / f"2020{day:04}-000000-000000-before-close.db" for day in range(25)]
    for path in old:
        path.touch()
    unlink = Path.unlink
    monkeypatch.setattr(Path, "unlink", lambda path, **how: deny() if path == old[0] else unlink(path, **how))
    march.run("period", "close", "2026-04")
    assert old[0].exists() and not old[1].exists()


def test_an_export_onto_an_open_file_says_to_close_it(march, monkeypatch):
    monkeypatch.setattr(Path, "replace", deny)
    monkeypatch.setattr("time.sleep", lambda _: None)
    assert march.refusal_code("ratings", "-o", "list.csv") == "file-open-elsewhere"


@pytest.mark.parametrize("words", [("period", "close", "2026-04"), ("site", "out")], ids=lambda words: words[0])
def test_a_scanner_that_holds_each_new_file_for_a_moment_stops_nothing(march, monkeypatch, words):
    tries, replace = Counter(), Path.replace

    def scanned(path, target):
        tries[path] += 1
        return deny() if tries[path] < 3 else replace(path, target)

    monkeypatch.setattr(Path, "replace", scanned)
    monkeypatch.setattr("time.sleep", lambda _: None)
    march.run(*words)
    assert set(tries.values()) == {3}


def test_onedrive_is_offered_for_backups_wherever_it_is(home, tmp_path, monkeypatch):
    monkeypatch.setenv("ONEDRIVE", str(tmp_path))
    assert [place.folder for place in list_places()] == [tmp_path]


def test_only_the_names_of_files_are_expanded(club, home, on_windows):
    for name, game in (("a [1].csv", "2026-03-05,Ada,Clara"), ("b.csv", "2026-04-09,Bo,Dov")):
        (home / name).write_text(f"date,white,black,result\n{game},1-0\n")
    club.run("import", "games", "~/*.csv")
    assert len(club.games()) == 2
    club.run("player", "add", "~root $HOME *")
    club.run("player", "list", "-o", "~/players.json")
    assert "~root $HOME *" in (home / "players.json").read_text()
    assert "fits 2 files" in club.refused("import", "players", "~/*.csv")


@pytest.mark.parametrize(
    ("text", "typed"), [("Ada O'Neil", '"Ada O\'Neil"'), (r"C:\demo", r"C:\demo"), ("A&B", '"A&B"')]
)
def test_hints_are_quoted_for_cmd(on_windows, text, typed):
    assert shell_quoted(text) == typed


@pytest.mark.parametrize(("club", "folder"), [("../a\\b: c?", "a b c"), ("Nul", "Club Nul"), ("Łódź C.C.", "Łódź C.C")])
def test_a_clubs_folder_has_a_name_that_windows_takes(club, folder):
    assert folder_name(club) == folder


def test_a_commit_asks_macos_to_flush_the_drive(club):
    with closing(connect(club.db)) as connection:
        assert connection.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_too_old_an_sqlite_is_named_and_no_restore_is_advised(club, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    message = club.refused("status")
    assert "needs 3.32 or later" in message and "restore" not in message
