"""A seeded, invented archive as collectors keep them: a PGN file for each master's career.

An event is spread over the files of those who played in it, and a game between two masters is in both of theirs. Over
half of the games have only a year for a date.
"""

import csv
import random
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from tests.benchmarks.histories import invented_names

SHARE_DATED, MASTERS_IN_AN_EVENT, GAMES_FOR_EACH_OPPONENT = 53 / 116, 4, 12
SHARE_OF_ROUNDS_WITH_A_MEETING = 0.2
FIRST_DAY, DAYS = date(1985, 1, 1), 35 * 365
MOVES = "1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Ba4 Nf6 5.O-O Be7 6.Re1 b5 7.Bb3 d6 8.c3 O-O\n" * 7


class Shape(NamedTuple):
    games: int
    files: int
    events: int


class Game(NamedTuple):
    master: int
    day: date
    date: str
    white: str
    black: str
    result: str
    event: str
    round: int


def write_careers(folder, shape, seed=1):
    """The PGN files, and one CSV file with the same games, each once."""
    games, paths = sorted(_games(shape, random.Random(seed))), []
    for master, career in groupby(games, lambda game: game.master):
        paths.append(folder / f"career-{master}.pgn")
        with paths[-1].open("w", encoding="utf-8") as file:
            file.writelines(map(_as_pgn, career))
    with (folder / "all.csv").open("w", newline="", encoding="utf-8") as file:
        rows = dict.fromkeys(("" if "?" in game.date else game.day, *game[3:]) for game in games)
        csv.writer(file).writerows([Game._fields[2:], *rows])
    return paths, folder / "all.csv"


def _games(shape, chance):
    names = [name.replace(" ", ", ") for name in invented_names(chance, shape.games // GAMES_FOR_EACH_OPPONENT)]
    chance.shuffle(names)
    masters, others = names[: shape.files], names[shape.files :]
    rounds = round(shape.games / shape.events / MASTERS_IN_AN_EVENT)
    for event in range(shape.events):
        start, is_dated = FIRST_DAY + timedelta(chance.randrange(DAYS)), chance.random() < SHARE_DATED
        field = chance.sample(range(shape.files), MASTERS_IN_AN_EVENT)
        for number in range(1, rounds + 1):
            day = start + timedelta(number)
            written = f"{day:%Y.%m.%d}" if is_dated else f"{day.year}.??.??"
            meeting = chance.sample(field, 2) if chance.random() < SHARE_OF_ROUNDS_WITH_A_MEETING else []
            boards = [(meeting, [masters[each] for each in meeting])] if meeting else []
            for master, opponent in zip(field, chance.sample(others, len(field)), strict=True):
                boards += [] if master in meeting else [([master], chance.sample([masters[master], opponent], 2))]
            for owners, sides in boards:
                result, name = chance.choice(["1-0", "1/2-1/2", "0-1"]), f"Open {event} of {start.year}"
                yield from (Game(master, day, written, *sides, result, name, number) for master in owners)


def _as_pgn(game):
    tags = {
        "Event": game.event, "Site": "Invented", "Date": game.date, "Round": game.round, "White": game.white,
        "Black": game.black, "Result": game.result, "WhiteElo": 2500, "BlackElo": 2500, "ECO": "C92",
    }  # fmt: skip
    return "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items()) + f"\n{MOVES}{game.result}\n\n"
