"""Ratings that FIDE published, from the games behind them. docs/rules.md gives the sources and the selection."""

import csv
from pathlib import Path

import pytest

from tests.rating.club import Club

CASES = list(csv.DictReader(Path(__file__).with_name("published.csv").read_text("utf-8").splitlines()))
"""`games` has each opponent's rating and the score, with | between events. An empty rating means unrated."""


@pytest.mark.parametrize("case", CASES)
def test_fide_published_the_same(case):
    club = Club("fide", on=case["list"])
    if case["rating"]:
        games = 10 if case["k"] == "40" else 100
        club.bring("Player", int(case["rating"]), games, on="classical" if case["borrowed"] else None)
    for number, event in enumerate(case["games"].split("|"), 1):
        for opponent, score in (game.split(":") for game in event.split()):
            club.meet("Player", int(opponent), float(score), event=number, day=number)
    row = club.row("Player")
    assert (row and row.rating) == (int(case["published"]) if case["published"] else None)
