"""Kill commands while they write, and see what is left: python -m tests.safety.kills [KILLS]

Each command runs in a forked process that sets a timer on itself. The timer's signal is left unhandled, so the kernel
ends the process on the spot, as it does for SIGKILL, but to the microsecond. Half of the timers run from the start
of the command's transaction and half from the start of its commit, which is when the file itself is written.
"""

import os
import random
import shutil
import signal
import sqlite3
import statistics
import sys
import time
from collections import Counter
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from app.domain.actors import Actor
from app.domain.boards import Claim, RoundKey
from app.ledger.hall.accepting import accept_agreed
from app.ledger.hall.boards import boards_by_number
from app.ledger.hall.reporting import Reporter, report_board
from app.ledger.hall.statuses import waiting_reports
from app.ledger.perform import Approval, perform
from app.storage.files import backups, schema
from tests.club import GAME_COLUMNS, Club
from tests.storage.helpers import contents, later_release, sql

RELEASED_LEDGER = Path(__file__).parents[1] / "formats" / "0001" / "club.db"
COUNTS = ("kills", "in the commit", "rolled back", "held none", "held all")


def build_club(folder, chance):
    club = Club(folder)
    names = [f"{first} {last}" for first in ("Ada", "Bruno", "Clara", "Dev") for last in ("Marsh", "Ek", "Okafor")]

    def games(months):
        return [
            (f"2026-{month:02}-{day:02}", *chance.sample(names, 2), chance.choice(["1-0", "0-1", "1/2-1/2"]))
            for month in months
            for day in range(1, 29)
            for _ in range(2)
        ]

    club.add_players(**{name: chance.randrange(1500, 2000) for name in names[:9]})
    club.add_games(*games(range(1, 7)))
    club.run("backup", "earlier.db")
    club.run("period", "close", "2026-03")
    club.table("more.csv", GAME_COLUMNS, games(range(7, 10)))
    for event in ("Reported", "Unpaired"):
        club.run("event", "add", event, "--system", "swiss", "--rounds", 5, "--first-colour", "white")
        club.run("event", "enter", event, "--members")
    club.run("round", "pair", "--event", "Reported")
    perform(club.db, report_every_board)
    return club


def report_every_board(change):
    for board in boards_by_number(change, RoundKey(1, 1)).values():
        for player in board.players:
            reporter = Reporter(player, change.today, lambda key: boards_by_number(change, key))
            report_board(change, reporter, board.key, board.players, Claim.WHITE_WON)


def accept_reports(club):
    def step(change):
        accept_agreed(change, {each.report.id: each.agreed_result for each in waiting_reports(change)})

    perform(club.db, step, Approval(actor=Actor.DESK))


def command(*words):
    return lambda club: club.run(*words)


STEPS = {
    "import": command("import", "games", "more.csv", "--separate"),
    "close": command("period", "close", "2026-06"),
    "restatement": command("player", "rate", "id:1", "2100", "--from", "2026-01", "--reason", "mistyped", "--yes"),
    "pairing": command("round", "pair", "--event", "Unpaired"),
    "accepting": accept_reports,
    "upgrade": command("period", "list"),
    "migration": command("period", "list"),
    "restore": command("restore", "earlier.db", "--yes"),
}


@contextmanager
def ledger_for(name, club):
    """The upgrade starts from the released format, and the migration goes on to an invented one."""
    if name == "upgrade":
        club = Club(club.folder / "released", rules=None)
        shutil.copyfile(RELEASED_LEDGER, club.db)
    with later_release(club.folder) if name == "migration" else nullcontext():
        yield club


def run_in_a_child(club, name, kill_after=None):
    """`kill_after` is a mark and seconds. Gives None if it was killed, or else the time from each mark to the end."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            os.write(writing, " ".join(map(str, _run_with_marks(club, name, kill_after))).encode())
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    with os.fdopen(reading) as pipe:
        spans = pipe.read().split()
    assert status in (0, -signal.SIGALRM), f"The {name} failed by itself"
    return None if status else dict(zip(("begin", "commit"), map(float, spans), strict=True))


def _run_with_marks(club, name, kill_after):
    reached = {}

    def mark(moment):
        if moment not in reached:
            reached[moment] = time.perf_counter()
            if kill_after and kill_after[0] == moment:
                signal.setitimer(signal.ITIMER_REAL, kill_after[1])

    def watch(statement):
        if statement.startswith("BEGIN" if name == "restore" else "BEGIN IMMEDIATE"):
            mark("begin")
        elif statement == "COMMIT" and name != "restore":
            mark("commit")

    def connect_and_watch(*arguments, connect=sqlite3.connect, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(watch)
        return connection

    def copy_and_mark(*arguments, copy=backups._copy_pages):
        """A restore writes the ledger as soon as the file that it replaces is kept."""
        copy(*arguments)
        if "replaced" in arguments[-1].name:
            mark("commit")

    with patch.object(sqlite3, "connect", connect_and_watch), patch.object(backups, "_copy_pages", copy_and_mark):
        STEPS[name](club)
    return [time.perf_counter() - reached[moment] for moment in ("begin", "commit")]


def state_of(club):
    """As the product finds it on opening, and without the log's times, which differ from run to run."""
    schema.stored_format(club.db)
    rows = contents(club.db)
    tables = set(sql(club.db, "SELECT type, name FROM sqlite_master"))
    return {**rows, "log": {(entry, *rest) for entry, _, *rest in rows["log"]}, "sqlite_master": tables}


def kill_often(club, name, kills, chance):
    original, journal, counts = club.db.read_bytes(), club.folder / "club.db-journal", Counter()

    def start_again():
        journal.unlink(missing_ok=True)
        shutil.rmtree(club.folder / "club.db.backups", ignore_errors=True)
        club.db.write_bytes(original)

    before = state_of(club)
    # Once here, so that no child spends its time on imports.
    STEPS[name](club)
    after, timings = state_of(club), []
    assert after != before
    for _ in range(3):
        start_again()
        timings.append(run_in_a_child(club, name))
    while counts["kills"] < kills:
        start_again()
        mark = ("begin", "commit")[counts["kills"] % 2]
        span = statistics.median(each[mark] for each in timings[-3:])
        if finished := run_in_a_child(club, name, (mark, chance.uniform(1e-6, span))):
            timings.append(finished)
            continue
        counts["kills"] += 1
        counts["in the commit"] += mark == "commit" and journal.exists()
        was_written = club.db.read_bytes() != original
        found = state_of(club)
        assert found in (before, after), f"The {name} left a part of its work"
        counts["held all" if found == after else "held none"] += 1
        counts["rolled back"] += was_written and found == before
        for ledger in (club.db, *club.folder.glob("club.db.backups/*.db")):
            club.run("verify", "--db", ledger)
    start_again()
    return counts


def main(kills):
    chance, results = random.Random(4), {}
    with TemporaryDirectory() as folder:
        club = build_club(Path(folder), chance)
        print(f"{'':12}", *COUNTS, sep="  ")
        for name in STEPS:
            with ledger_for(name, club) as prepared:
                results[name] = counts = kill_often(prepared, name, kills // len(STEPS), chance)
            print(f"{name:12}", *(f"{counts[each]:{len(each)}}" for each in COUNTS), sep="  ", flush=True)
    print(f"After each of {sum(each['kills'] for each in results.values()):,} kills the ledger opened and verified.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
