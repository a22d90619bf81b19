"""Time `clubledger round pair` for 200 players, as a whole process, in every round of each system.

python -m tests.benchmarks.pairing
"""

import os
import random
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.club import PROCESS, Club

PLAYERS = 200
ROUNDS = {"swiss": 9, "keizer": 9, "free": 9, "knockout": 8, "round-robin": 1}


def timed(club, *words):
    """Seconds on the clock, and of the processor."""
    start, before = time.perf_counter(), os.times()
    subprocess.run([*PROCESS, "--db", club.db, *words], check=True, capture_output=True)
    after = os.times()
    return time.perf_counter() - start, sum(after[2:4]) - sum(before[2:4])


def rounds_of(folder, system, count):
    dice, club = random.Random(7), Club(folder / system)
    strengths = {f"Player Number{number}": dice.randint(1400, 2400) for number in range(PLAYERS)}
    club.add_players(**strengths)
    club.run("event", "add", "Open", "--system", system, *(["--rounds", count] if system == "swiss" else []))
    club.run("event", "enter", "Open", "--members")
    for number in range(1, count + 1):
        day = f"2025-03-{number:02}"
        yield timed(club, "round", "pair", "--event", "Open", "--date", day)
        games = []
        for board in club.json("round", "show", "--event", "Open")["boards"]:
            white, black = board["white"], board["black"]
            expected = 1 / (1 + 10 ** ((strengths[black] - strengths[white]) / 400))
            drawn = system != "knockout" and dice.random() < 0.2
            result = "1/2-1/2" if drawn else "1-0" if dice.random() < expected else "0-1"
            games.append([day, white, black, result, "", "Open", number])
        club.add_games(*games, options=["--append"])


def loads_no_engine():
    script = (
        "import sys, app.ledger.games.steps, app.ledger.rounds.pairing; print({'gacrux', 'networkx'} & {*sys.modules})"
    )
    return (
        subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout == "set()\n"
    )


if __name__ == "__main__":
    print("| System | Pairings | Median | Slowest | Processor, median |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        for system, count in ROUNDS.items():
            clock, processor = zip(*rounds_of(Path(scratch), system, count), strict=True)
            print(f"| {system} | {count} | {median(clock):.2f} s | {max(clock):.2f} s | {median(processor):.2f} s |")
    print("gacrux and networkx are loaded only to pair." if loads_no_engine() else "An engine is loaded too early.")
