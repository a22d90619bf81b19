"""The targets that every release is held to, beside version 1.1 in the same run. It needs Linux or macOS.

python -m tests.benchmarks.targets PROGRAM [RUNS]
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from tests.benchmarks.everyday import QUICK_RUNS_PER_RUN, everyday_timers
from tests.benchmarks.histories import Size
from tests.benchmarks.ledgers import CLUB, Ledgers
from tests.benchmarks.measuring import compare, cost_of, heading, heading_of_comparisons, medians, row

BARE_IMPORT = [sys.executable, "-c", "import click, sqlalchemy.orm"]
LONG = Size(10 * CLUB.games, CLUB.players, CLUB.months)


def compare_times(ledgers, other, runs):
    heading_of_comparisons()
    ours, theirs = ledgers.new(ledgers.short, "club"), ledgers.new(ledgers.short, "club", other)
    found = medians(runs, {"ours": ours.import_and_close, "theirs": theirs.import_and_close})
    compare(f"Import and close {ledgers.short.games:,} games", found["ours"], "1.1", found["theirs"], "at most 1.3×")

    everyday = everyday_timers(ledgers.closed(CLUB))
    timers = {"ours": ours.timer("--help"), "theirs": theirs.timer("--help"), "bare": lambda: cost_of(*BARE_IMPORT)}
    found = medians(runs * QUICK_RUNS_PER_RUN, timers | everyday)
    compare("`--help`", found["ours"], "1.1", found["theirs"], "at most 1×")
    for name in everyday:
        compare(f"`{name}`", found[name], "bare import", found["bare"], "at most 1.5×")


def compare_memory(ledgers):
    export = "export", "games", "-o", ledgers.folder / "games.csv"
    short, long = (ledgers.closed(size).timer(*export)().megabytes for size in (CLUB, LONG))
    heading("Peak memory", *(f"{size.games:,} games" for size in (CLUB, LONG)), "Target")
    row("`export games`", f"{short:.0f} MB", f"{long:.0f} MB", "the same")


def time_clicks(folder):
    # A process is charged with its parent's memory at the start, so the program is loaded here only now.
    from tests.benchmarks.desk import SWISS, clicks, club_with_a_swiss, slowest_of_95
    from tests.web.visitor import serving

    with serving(club_with_a_swiss(folder, "steady")) as (_, desk):
        times = list(clicks(urljoin(desk, f"/events/{SWISS}/round")))
    heading("What", "Median", "95% within", "Target")
    row("A click on a result", *(f"{of(times) * 1000:.0f} ms" for of in (median, slowest_of_95)), "150 ms")


def main(other, runs=3):
    with TemporaryDirectory() as folder:
        ledgers = Ledgers(Path(folder), months=120)
        compare_times(ledgers, other, int(runs))
        compare_memory(ledgers)
        time_clicks(Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
