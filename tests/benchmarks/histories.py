"""Seeded, invented histories that end with the month before last, and one more month to follow them."""

import csv
import random
from datetime import date
from itertools import product
from pathlib import Path
from typing import NamedTuple

from app.domain.lists import LISTS
from app.domain.months import month_of, month_text

SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstvz", "aeiou")]
SHARE_WITH_A_RATING, SHARE_OF_DRAWS = 0.7, 0.25


class Size(NamedTuple):
    games: int
    players: int
    months: int


class History(NamedTuple):
    players: Path
    games: Path
    next_month: Path
    names: list[str]
    last_month: str
    month_after: str


def invented_names(chance, count):
    names = set()
    while len(names) < count:
        names.add(" ".join("".join(chance.choices(SYLLABLES, k=length)).title() for length in (3, 4)))
    return sorted(names)


def write_history(folder, size, seed=1):
    chance = random.Random(seed)
    names = invented_names(chance, size.players)
    strengths = {name: min(2700, max(1200, round(chance.gauss(1800, 220)))) for name in names}
    last_month = month_of(date.today().isoformat()) - 1
    files = folder / "players.csv", folder / "games.csv", folder / "next.csv"
    history = History(*files, list(strengths), month_text(last_month - 1), month_text(last_month))

    def players():
        for name, strength in strengths.items():
            rating = max(1400, strength) if chance.random() < SHARE_WITH_A_RATING else ""
            yield name, chance.randint(1945, 2009), rating, rating, rating

    def games(count, first_month, months):
        for number in range(count):
            month, day = divmod(number * months * 28 // count, 28)
            white, black = chance.sample(history.names, 2)
            expected = 1 / (1 + 10 ** ((strengths[black] - strengths[white]) / 400))
            draws, luck = SHARE_OF_DRAWS * 4 * expected * (1 - expected), chance.random()
            result = "1-0" if luck < expected - draws / 2 else "1/2-1/2" if luck < expected + draws / 2 else "0-1"
            yield f"{month_text(first_month + month)}-{day + 1:02}", white, black, result, chance.choice(LISTS)

    columns = ["date", "white", "black", "result", "list"]
    _write(history.players, ["name", "born", *LISTS], players())
    _write(history.games, columns, games(size.games, last_month - size.months, size.months))
    _write(history.next_month, columns, games(size.games // size.months, last_month, 1))
    return history


def _write(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(rows)
