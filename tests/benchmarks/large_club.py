"""An invented club of 300 players, ten years and 30,000 games."""

import random
import subprocess

from tests.club import GAME_COLUMNS, PROCESS, Club

PLAYERS, GAMES_A_MONTH = 300, 250
MONTHS = [f"{year}-{month:02}" for year in range(2015, 2025) for month in range(1, 13)]
NEXT_MONTH = "2025-01"


def games(dice, strengths, months, games_a_month=GAMES_A_MONTH):
    """Each month has a five-round rapid event of 20 players, and casual games between any two members."""

    def game(day, white, black, *rest):
        expected = 1 / (1 + 10 ** ((strengths[black] - strengths[white]) / 400))
        result = "1/2-1/2" if dice.random() < 0.2 else "1-0" if dice.random() < expected else "0-1"
        return day, white, black, result, *rest

    for month in months:
        entrants = dice.sample(list(strengths), 20)
        for round_number in range(1, 6):
            dice.shuffle(entrants)
            for pair in zip(entrants[::2], entrants[1::2], strict=True):
                yield game(f"{month}-10", *pair, "rapid", f"Rapid of {month}", round_number)
        for _ in range(games_a_month - 50):
            day, list_name = f"{month}-{dice.randint(1, 28):02}", dice.choice(["classical", "classical", "blitz"])
            yield game(day, *dice.sample(list(strengths), 2), list_name)


class LargeClub(Club):
    """Its commands run as processes, of this program or of another release."""

    def __init__(self, folder, rules="club", program=PROCESS, players=PLAYERS):
        super().__init__(folder, rules=None)
        self.program, self.dice = program, random.Random(5)
        self.strengths = {f"Player Number{number}": self.dice.randint(1450, 2200) for number in range(players)}
        self.run("init", "--rules", rules)
        self.add_players(**self.strengths)
        self.play(MONTHS)

    def run(self, *words):
        command = [*self.program, "--db", self.db, *map(str, words)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def play(self, months):
        played = games(self.dice, self.strengths, months, GAMES_A_MONTH * len(self.strengths) // PLAYERS)
        sheet = self.table(f"{months[0]}.csv", GAME_COLUMNS, played)
        self.run("import", "games", sheet)
        self.run("period", "close", months[-1], "--yes")
