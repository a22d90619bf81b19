"""Everyday commands and the monthly work must not slow down as the history grows."""

import json
import os
import shutil
import sys

from tests.benchmarks.ledgers import CLUB, Ledger
from tests.benchmarks.measuring import compare, cost_of, heading_of_comparisons, medians, output_of

MONTHLY_RUNS_PER_RUN, QUICK_RUNS_PER_RUN = 2, 5


def measure(ledgers, options):
    club, short, long = (_copy_of(ledgers.closed(size), "own") for size in (CLUB, ledgers.short, ledgers.long))
    heading_of_comparisons()
    against = f"after {ledgers.short.months}"
    for what, timer_for in (("Close one more month", _closing), ("Correct last month", _correcting)):
        found = medians(options.runs * MONTHLY_RUNS_PER_RUN, {each: timer_for(each) for each in (long, short)})
        compare(f"{what}, after {ledgers.long.months}", found[long], against, found[short], "about 1×")

    timers = everyday_timers(club)
    in_the_long = {(name, long): everyday_timers(long)[name] for name in ("game add", "explain")}
    found = medians(options.runs * QUICK_RUNS_PER_RUN, {name: timers[name] for name, _ in in_the_long} | in_the_long)
    for name, _ in in_the_long:
        compare(f"`{name}`, {ledgers.long.games:,} games", found[name, long], "300 players", found[name], "at most 2×")


def _copy_of(ledger, name):
    copy = Ledger(ledger.path.with_stem(name), ledger.history, ledger.rules)
    shutil.copy(ledger.path, copy.path)
    os.sync()
    return copy


def everyday_timers(ledger):
    one, other = ledger.history.names[100:102]
    return {
        "game add": ledger.timer("game", "add", one, other, "1-0", "--again"),
        "explain": ledger.timer("explain", one),
        "ratings": ledger.timer("ratings"),
        "status": ledger.timer("status"),
    }


def _timer_on_a_copy(ledger, *words):
    """The whole step, commit included, but for its backup."""
    program = sys.executable, "-m", "tests.benchmarks.without_backup"
    return lambda: cost_of(*program, "--db", _copy_of(ledger, "copy").path, *words)


def _closing(ledger):
    cost_of(*ledger.command("import", "games", ledger.history.next_month))
    return _timer_on_a_copy(ledger, "period", "close", "--yes")


def _correcting(ledger):
    cost_of(*ledger.command("period", "close", "--yes"))
    listing = ledger.command("game", "list", "--period", ledger.history.month_after, "--format", "json")
    game = json.loads(output_of(*listing).stdout)[0]
    return _timer_on_a_copy(ledger, "game", "void", game["id"], "--reason", "benchmark", "--yes")
