"""A real ledger file, driven through the command line inside the test's own process."""

import csv
import json
import re
import sys
from contextlib import chdir, contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from click.testing import CliRunner

from app.cli.main import cli
from app.domain.messages import Message

GAME_COLUMNS = ("date", "white", "black", "result", "list", "event", "round")
PROCESS = [sys.executable, "-c", "from app.cli.main import run; run()"]
"""The command, for tests that need a process of its own."""


@cache
def _empty_ledger(rules):
    with TemporaryDirectory() as folder:
        club = Club(Path(folder), rules=None)
        club.run("init", "--rules", rules)
        return club.db.read_bytes()


@contextmanager
def codes_said():
    """For each coded message that an edge draws meanwhile, a list of its codes."""
    said, draw = [], Message.drawn

    def noting(message, how):
        said.extend(filter(None, [message.codes]))
        return draw(message, how)

    with patch.object(Message, "drawn", noting):
        yield said


class Club:
    def __init__(self, folder, rules="club"):
        """With `rules=None` there is no ledger yet."""
        folder.mkdir(exist_ok=True)
        self.folder, self.db = folder, folder / "club.db"
        if rules:
            self.db.write_bytes(_empty_ledger(rules))

    def attempt(self, *words):
        with chdir(self.folder):
            return CliRunner().invoke(cli, ["--db", str(self.db), *map(str, words)], catch_exceptions=False)

    def run(self, *words):
        """Standard output and standard error, as a terminal would show them."""
        done = self.attempt(*words)
        assert done.exit_code == 0, done.output
        return done.output

    def refused(self, *words):
        """The message. A refusal must leave the file as it was."""
        before = self.db.read_bytes() if self.db.is_file() else None
        done = self.attempt(*words)
        assert done.exit_code in (1, 2), done.output
        assert (self.db.read_bytes() if self.db.is_file() else None) == before
        return done.stderr

    def refusal_code(self, *words):
        with codes_said() as codes:
            self.refused(*words)
        return codes[-1][0]

    def codes(self, *words):
        """The codes of all that the command says, whether or not it succeeds."""
        with codes_said() as codes:
            self.attempt(*words)
        return [code for message in codes for code in message]

    def json(self, *words):
        done = self.attempt(*words, "--format", "json")
        assert done.exit_code == 0, done.output
        return json.loads(done.stdout)

    def table(self, name, header, rows):
        with (self.folder / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([header, *([*row, *[""] * (len(header) - len(row))] for row in rows)])
        return self.folder / name

    def add_players(self, **classical_ratings):
        return self.run("import", "players", self.table("players.csv", ("name", "rating"), classical_ratings.items()))

    def add_games(self, *rows, options=()):
        """Each row has the first few of `GAME_COLUMNS`. If the import asks, they are new games or else `--replace`."""
        words = ["import", "games", self.table("games.csv", GAME_COLUMNS, rows), *options]
        done = self.attempt(*words)
        if asked := done.exit_code and re.search(r"--version-of (\d+)|--event", done.output):
            return self.run(*words, *(["--version-of", asked[1]] if "--replace" in options else ["--separate"]))
        assert done.exit_code == 0, done.output
        return done.output

    def ratings(self, *words):
        return {row["name"]: row for row in self.json("ratings", *words)["players"]}

    def numbers(self, *words):
        return {name: row["rating"] for name, row in self.ratings(*words).items()}

    def games(self, *words):
        return sorted((g["date"], g["white"], g["black"], g["result"]) for g in self.json("game", "list", *words))
