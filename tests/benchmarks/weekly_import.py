"""What one import costs as the imports before it pile up, in processor time and without start-up.

python -m tests.benchmarks.weekly_import [WEEKS]
"""

import random
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.club import Club

PLAYERS, GAMES_A_NIGHT, WEEKS_IN_A_WINDOW = 40, 15, 10
HABITS = {
    "One growing sheet with dates": (True, None),
    "One growing sheet without dates": (False, None),
    "A sheet of the last ten weeks": (True, WEEKS_IN_A_WINDOW),
    "A fresh file each week": (True, 1),
}


def seconds_by_week(club, weeks, dated, window):
    chance, rows, seconds = random.Random(1), [], []
    for week in range(weeks):
        day = str(date.today() - timedelta(weeks=weeks - week))
        seated = [f"Player {number}" for number in chance.sample(range(PLAYERS), 2 * GAMES_A_NIGHT)]
        pairs = zip(seated[::2], seated[1::2], strict=True)
        rows += [[day, *pair, chance.choice(["1-0", "1/2-1/2", "0-1"])] for pair in pairs]
        kept = rows[-window * GAMES_A_NIGHT :] if window else rows
        header = ("date", "white", "black", "result")[not dated :]
        file = club.table(f"{day}.csv" if window == 1 else "results.csv", header, [row[not dated :] for row in kept])
        start = time.process_time()
        answer = ["--version-of", 1] if week == 1 and not dated else []
        club.run("import", "games", file, "--date", day, "--keep", *answer)
        seconds.append(time.process_time() - start)
    assert len(club.games()) == len(rows)
    return seconds


def main(weeks=400):
    shown = [week for week in (25, 50, 100, 200, 400, 800) if week <= weeks]
    print(f"| Week | {' | '.join(map(str, shown))} |\n|---{'|---' * len(shown)}|")
    for habit, (dated, window) in HABITS.items():
        with TemporaryDirectory() as folder:
            seconds = seconds_by_week(Club(Path(folder)), weeks, dated, window)
        print(f"| {habit} | {' | '.join(f'{1000 * median(seconds[week - 5 : week]):.0f} ms' for week in shown)} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
