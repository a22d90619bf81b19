"""Times the installed command, as whole processes, beside a plain baseline. It needs Linux or macOS.

python -m tests.benchmarks.speed [--runs N]
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.benchmarks.histories import Size, write_history

# The two largest differ only in the length of their history.
SIZES = SMALL, MIDDLE, LARGEST = Size(10_000, 500, 12), Size(100_000, 5_000, 12), Size(1_000_000, 5_000, 120)
CLUB = Size(30_000, 300, 120)
CLUBLEDGER = str(Path(sys.executable).with_name("clubledger"))
BARE_IMPORT = [sys.executable, "-c", "import click, sqlalchemy.orm"]
QUICK_RUNS_PER_RUN = 7
MEGABYTE = 1_000_000


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost_of(*command):
    began = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - began, usage.ru_maxrss * unit / MEGABYTE)


def output_of(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)


def medians(runs, **timers):
    """In turns, so that a slow spell of the machine falls on all alike."""
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(runs)]
    return {name: median(each[name] for each in rounds) for name in timers}


class Ledger:
    def __init__(self, folder, size):
        self.folder = folder / str(size.games)
        self.folder.mkdir()
        self.history, self.path = write_history(self.folder, size), self.folder / "club.db"
        self.peak = 0

    def command(self, *words):
        return [CLUBLEDGER, "--db", self.path, *words]

    def timer(self, *words):
        return lambda: cost_of(*self.command(*words)).seconds

    def import_and_close(self):
        self.path.unlink(missing_ok=True)
        shutil.rmtree(f"{self.path}.backups", ignore_errors=True)
        cost_of(*self.command("init"))
        cost_of(*self.command("import", "players", self.history.players))
        importing = cost_of(*self.command("import", "games", self.history.games))
        closing = cost_of(*self.command("period", "close", self.history.last_month))
        self.peak = max(self.peak, importing.megabytes, closing.megabytes)
        return importing.seconds + closing.seconds

    def baseline(self):
        database = self.folder / "baseline.db"
        database.unlink(missing_ok=True)
        return cost_of(sys.executable, Path(__file__).with_name("baseline.py"), self.history.games, database).seconds

    def everyday_timers(self):
        one, other = self.history.names[100:102]
        return {
            "game add": self.timer("game", "add", one, other, "1-0", "--again"),
            "explain": self.timer("explain", one),
            "ratings": self.timer("ratings"),
            "status": self.timer("status"),
        }

    def timer_on_a_copy(self, *words):
        """The whole step, commit included, but for its backup."""
        copy = self.folder / "copy.db"

        def timer():
            shutil.copy(self.path, copy)
            os.sync()
            return cost_of(sys.executable, "-m", "tests.benchmarks.without_backup", "--db", copy, *words).seconds

        return timer

    def correction_timer(self):
        games = json.loads(
            output_of(*self.command("game", "list", "--period", self.history.month_after, "--format", "json")).stdout
        )
        return self.timer_on_a_copy("game", "void", games[0]["id"], "--reason", "benchmark", "--yes")


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*titles):
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def compare(what, seconds, against, their_seconds, target):
    row(what, f"{seconds:.2f} s", f"{against}: {their_seconds:.2f} s", f"{seconds / their_seconds:.2f}×", target)


def measure_sizes(ledgers, runs):
    heading("Games", "Players", "Months", "Import and close", "Baseline", "Peak memory", "File")
    found = {}
    for size in SIZES:
        ledger = ledgers[size]
        found[size] = medians(runs, ours=ledger.import_and_close, baseline=ledger.baseline)
        row(
            *(f"{number:,}" for number in size),
            *(f"{seconds:.2f} s" for seconds in found[size].values()),
            f"{ledger.peak:.0f} MB",
            f"{ledger.path.stat().st_size / MEGABYTE:.1f} MB",
        )
    return found


def measure_one_more_month(ledgers, runs):
    long, short = ledgers[LARGEST], ledgers[MIDDLE]
    for ledger in ledgers.values():
        cost_of(*ledger.command("import", "games", ledger.history.next_month))
    close = "period", "close"
    closing = medians(runs, long=long.timer_on_a_copy(*close), short=short.timer_on_a_copy(*close))
    for ledger in ledgers.values():
        cost_of(*ledger.command("period", "close"))
    correcting = medians(runs, long=long.correction_timer(), short=short.correction_timer())
    for what, found in (("Close one more month", closing), ("Correct last month", correcting)):
        compare(f"{what}, after 120", found["long"], "after 12", found["short"], "about 1×")


def measure_everyday_commands(ledgers, runs):
    timers = ledgers[CLUB].everyday_timers()
    largest = {f"large {name}": ledgers[LARGEST].everyday_timers()[name] for name in ("game add", "explain")}
    found = medians(runs, bare=lambda: cost_of(*BARE_IMPORT).seconds, **timers, **largest)
    for name in timers:
        compare(f"`{name}`, club", found[name], "bare import", found["bare"], "at most 1.5×")
    for name in ("game add", "explain"):
        compare(f"`{name}`, 1,000,000 games", found[f"large {name}"], "club", found[name], "at most 2×")
    imported = output_of(sys.executable, "-X", "importtime", CLUBLEDGER, "--help").stderr
    verdict = "imports SQLAlchemy" if "sqlalchemy" in imported else "no SQLAlchemy"
    seconds = medians(runs, help=lambda: cost_of(CLUBLEDGER, "--help").seconds)["help"]
    row("`--help`", f"{seconds:.2f} s", "", verdict, "no SQLAlchemy")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="of the long steps; each figure is a median")
    runs = parser.parse_args().runs
    with TemporaryDirectory() as folder:
        ledgers = {size: Ledger(Path(folder), size) for size in (*SIZES, CLUB)}
        whole = measure_sizes(ledgers, runs)
        ledgers[CLUB].import_and_close()

        heading("What", "Time", "Against", "Ratio", "Target")
        ours = whole[LARGEST]["ours"]
        compare("Import and close 1,000,000 games", ours, "baseline", whole[LARGEST]["baseline"], "at most 4×")
        for fewer, more in ((SMALL, MIDDLE), (MIDDLE, LARGEST)):
            what, against = f"Import and close {more.games:,} games", f"{fewer.games:,} games"
            compare(what, whole[more]["ours"], against, whole[fewer]["ours"], "at most 12×")
        measure_one_more_month(ledgers, runs * QUICK_RUNS_PER_RUN)
        measure_everyday_commands(ledgers, runs * QUICK_RUNS_PER_RUN)


if __name__ == "__main__":
    main()
