"""What a killed restore or copy leaves behind."""

import os
import subprocess
import sys

from app.ledger.safety.restore import Restoration

KILLED_RESTORE = """
import os, pathlib
from app.ledger.safety.restore import Restoration
with Restoration(pathlib.Path("saved.db"), pathlib.Path("club.db")) as restoration:
    restoration.prepare()
    os._exit(9)
"""
KILLED_HANDOVER = """
import os, pathlib, tempfile
from app.reports.records import handover
tempfile.tempdir = "tmp"
handover.status_of = lambda _: os._exit(9)
handover.write_handover(pathlib.Path("club.db"), pathlib.Path("next.zip"))
"""


def test_the_next_command_clears_a_killed_restore_away(march):
    march.run("backup", "saved.db")
    subprocess.run([sys.executable, "-c", KILLED_RESTORE], cwd=march.folder, check=False)
    assert list(march.folder.glob(".restoring-*/restored.db"))
    march.run("status")
    assert not list(march.folder.glob(".*"))


def test_a_restore_that_waits_for_its_yes_is_left_alone(march):
    march.run("backup", "saved.db")
    with Restoration(march.folder / "saved.db", march.db) as restoration:
        restoration.prepare()
        march.run("player", "add", "Dov")
        restoration.finish()
    assert len(march.json("player", "list")) == 3


def test_only_old_half_written_copies_go(march):
    old, fresh, other = (
        march.folder / name for name in (f".{'a' * 12}.partial", f".{'b' * 12}.partial", ".my.partial")
    )
    for path in (old, fresh, other):
        path.touch()
    for path in (old, other):
        os.utime(path, (1e9, 1e9))
    march.run("status")
    assert set(march.folder.glob(".*")) == {fresh, other}


def test_the_copy_of_a_killed_handover_goes_with_the_next(march, monkeypatch):
    (temporary := march.folder / "tmp").mkdir()
    subprocess.run([sys.executable, "-c", KILLED_HANDOVER], cwd=march.folder, check=False)
    assert list(temporary.glob("*/club.db"))
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    march.run("handover", "next.zip")
    assert not list(temporary.iterdir())
