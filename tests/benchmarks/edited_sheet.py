"""What it costs to import a long sheet again after an edit, in processor time and without start-up.

python -m tests.benchmarks.edited_sheet [ROWS [PLAYERS]]
"""

import random
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from app.domain.results import PLAYED
from tests.club import Club

COLUMNS, GAMES_A_DAY = ("date", "white", "black", "result"), 100


def with_some_results_changed(rows, chance):
    edited = [list(row) for row in rows]
    for row in chance.sample(edited, 100):
        row[3] = chance.choice([each for each in PLAYED if each != row[3]])
    return edited


def sorted_as_well(rows, chance):
    return sorted(with_some_results_changed(rows, chance), key=lambda row: row[1])


def a_year_earlier(rows, _):
    return [[str(date.fromisoformat(day) - timedelta(365)), *rest] for day, *rest in rows]


EDITS = {
    "100 results changed": (True, with_some_results_changed),
    "The same, without dates": (False, with_some_results_changed),
    "The same, and sorted by name": (False, sorted_as_well),
    "Every date changed": (True, a_year_earlier),
}


def main(count=30_000, players=40):
    chance, first_day = random.Random(1), date.today() - timedelta(count // GAMES_A_DAY)
    rows = [
        [str(first_day + timedelta(at // GAMES_A_DAY)), *(f"Player {each}" for each in pair), chance.choice(PLAYED)]
        for at in range(count)
        for pair in [chance.sample(range(players), 2)]
    ]
    print("| Edit | To the question | With `--replace` |\n|---|---|---|")
    for title, (dated, edit) in EDITS.items():
        with TemporaryDirectory() as folder:
            club, words = Club(Path(folder)), ["import", "games", "sheet.csv", "--date", date.today()]
            club.table("sheet.csv", COLUMNS[not dated :], [row[not dated :] for row in rows])
            club.run(*words)
            club.table("sheet.csv", COLUMNS[not dated :], [row[not dated :] for row in edit(rows, chance)])
            start = time.process_time()
            club.refused(*words, "--version-of", 1)
            asked = time.process_time()
            [summary] = club.json(*words, "--version-of", 1, "--replace")["files"]
            print(f"| {title} | {asked - start:.1f} s | {time.process_time() - asked:.1f} s |", flush=True)
            assert not summary["games"], summary


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
