"""Timing whole processes, and printing Markdown tables. It needs Linux or macOS."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

CLUBLEDGER = str(Path(sys.executable).with_name("clubledger"))
MEGABYTE = 1_000_000

# An installed program has its bytecode.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


class Cost(NamedTuple):
    seconds: float
    processor: float
    megabytes: float

    def then(self, other):
        return Cost(
            self.seconds + other.seconds, self.processor + other.processor, max(self.megabytes, other.megabytes)
        )


def cost_of(*command):
    began = time.perf_counter()
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(list(map(str, command)), env=_ENVIRONMENT, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    unit = 1 if sys.platform == "darwin" else 1024
    return Cost(time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / MEGABYTE)


def output_of(*command):
    return subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)


def median_of(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def medians(runs, timers):
    """In turns, so that a slow spell of the machine falls on all alike."""
    rounds = [{name: timer() for name, timer in timers.items()} for _ in range(runs)]
    return {name: median_of(each[name] for each in rounds) for name in timers}


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def heading(*titles):
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def heading_of_comparisons():
    heading("What", "Time", "Against", "Ratio", "In processor time", "Target")


def compare(what, ours, against, theirs, target=""):
    ratios = f"{ours.seconds / theirs.seconds:.2f}×", f"{ours.processor / theirs.processor:.2f}×"
    row(what, f"{ours.seconds:.2f} s", f"{against}: {theirs.seconds:.2f} s", *ratios, target)
