"""Importing an archive of many PGN files and events, beside a scan of its tags and the same games as one CSV file."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from tests.benchmarks.careers import Shape, write_careers
from tests.benchmarks.measuring import CLUBLEDGER, compare, cost_of, heading_of_comparisons, medians

ARCHIVE = Shape(116_000, 46, 2_650)
OTHER_SHAPES = (Shape(29_000, 12, 660), Shape(116_000, 460, 2_650), Shape(116_000, 46, 9_700))
"""A quarter of it, then more files, then more events."""


def measure(ledgers, options):
    heading_of_comparisons()
    folder, files, table = _written(ledgers.folder, ARCHIVE)
    scan = sys.executable, Path(__file__).with_name("tag_scan.py"), *files
    timers = {"pgn": _importing(folder, files), "bare": lambda: cost_of(*scan).then(_importing(folder, [table])())}
    found = medians(options.runs, timers)
    compare(_in_words(ARCHIVE), found["pgn"], "tag scan and CSV", found["bare"], "at most 3×")
    for shape in OTHER_SHAPES:
        folder, files, _ = _written(ledgers.folder, shape)
        target = f"about {shape.games / ARCHIVE.games:g}×"
        compare(_in_words(shape), _importing(folder, files)(), "the first row", found["pgn"], target)


def _written(parent, shape):
    folder = parent / f"careers-{'-'.join(map(str, shape))}"
    folder.mkdir()
    return folder, *write_careers(folder, shape)


def _importing(folder, files):
    """Every game with a date must arrive, and only once."""

    def timer():
        (folder / "club.db").unlink(missing_ok=True)
        program = CLUBLEDGER, "--db", folder / "club.db"
        cost_of(*program, "init")
        cost = cost_of(*program, "import", "games", *files, "--skip-bad")
        with closing(sqlite3.connect(folder / "club.db")) as ledger, (folder / "all.csv").open() as table:
            dated = sum(line[0].isdigit() for line in table)
            assert ledger.execute("SELECT count(*) FROM games").fetchone() == (dated,), dated
        return cost

    return timer


def _in_words(shape):
    return f"{shape.games:,} games in {shape.files} files and {shape.events:,} events"
