"""Time `clubledger round pair` for 200 players, as a whole process, in every round of each system, and gacrux alone.

python -m tests.benchmarks.pairing [SYSTEM...]
"""

import random
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import CLUBLEDGER, cost_of, heading, median_of, row
from tests.club import Club

PLAYERS = 200
ROUNDS = {"swiss": 9, "keizer": 9, "free": 9, "knockout": 8, "round-robin": 1}


def gacrux_alone(club):
    """Its own command, pairing the next round of the event's report file."""
    report, pairs = club.folder / "open.trf", club.folder / "pairs.txt"
    club.run("export", "trf", "--event", "Open", "-o", report)
    cost = cost_of(
        sys.executable, "-m", "gacrux.pairingchecker", "-p", "-m", "dutch", "-d", "T", "-i", report, "-o", pairs
    )
    assert pairs.read_text().split()[0] == str(PLAYERS // 2), pairs.read_text()
    return cost


def rounds_of(folder, system, count):
    """Each round's cost, and that of gacrux alone where there is a report file to give it."""
    dice, club = random.Random(7), Club(folder / system)
    strengths = {f"Player Number{number}": dice.randint(1400, 2400) for number in range(PLAYERS)}
    club.add_players(**strengths)
    club.run("event", "add", "Open", "--system", system, *(["--rounds", count] if system == "swiss" else []))
    club.run("event", "enter", "Open", "--members")
    for number in range(1, count + 1):
        day = f"2025-03-{number:02}"
        alone = gacrux_alone(club) if system == "swiss" and number > 1 else None
        yield cost_of(CLUBLEDGER, "--db", club.db, "round", "pair", "--event", "Open", "--date", day), alone
        if number == count:
            return
        games = []
        for board in club.json("round", "show", "--event", "Open")["boards"]:
            white, black = board["white"], board["black"]
            expected = 1 / (1 + 10 ** ((strengths[black] - strengths[white]) / 400))
            drawn = system != "knockout" and dice.random() < 0.2
            result = "1/2-1/2" if drawn else "1-0" if dice.random() < expected else "0-1"
            games.append([day, white, black, result, "", "Open", number])
        club.add_games(*games, options=["--append"])


def report(what, costs):
    usual, slowest = median_of(costs), max(costs)
    row(what, str(len(costs)), *(f"{each:.2f} s" for each in (usual.seconds, slowest.seconds, usual.processor)))


def main(*systems):
    heading("System", "Pairings", "Median", "Slowest", "Processor, median")
    with TemporaryDirectory() as scratch:
        for system in systems or ROUNDS:
            ours, alone = zip(*rounds_of(Path(scratch), system, ROUNDS[system]), strict=True)
            report(system, ours)
            if any(alone):
                report(f"{system}, from round 2", ours[1:])
                report("gacrux alone, the same rounds", alone[1:])


if __name__ == "__main__":
    main(*sys.argv[1:])
