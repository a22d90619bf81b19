"""A club in memory, so that a test reads as a tiny ledger. Months count from 1, which is January 2026."""

from collections import defaultdict
from dataclasses import replace
from itertools import count

from app.domain.months import month_text, parse_month
from app.rating.listing import Shown, shown
from app.rating.records import Game, Start
from app.rating.replay import Birth, Conditions, replay
from app.rating.rules import PRESETS

BEFORE_JANUARY = parse_month("2025-12")


def listed(rating, change, *rest):
    """A row under rules whose figure is the rating."""
    return Shown(rating, change, *rest, rating, change)


class Club:
    def __init__(self, preset="club", on="classical", **settings):
        self.list_name = on
        self.versions = [(None, replace(PRESETS[preset], **settings))]
        self.starts, self.births, self.estimates = [], {}, {}
        self.games = defaultdict(lambda: defaultdict(list))
        self.last_use_of_basis = {}
        self._ids = count(1)

    def bring(self, player, rating, games=None, *, born=None, month=None, on=None):
        self.starts.append(Start(on or self.list_name, player, month and BEFORE_JANUARY + month, rating, games))
        if born:
            self.births[player] = Birth(born)
        return self

    def adopt(self, month, preset, **settings):
        self.versions.append((BEFORE_JANUARY + month, replace(PRESETS[preset], **settings)))
        return self

    def play(self, white, black, *scores, month=1, basis=None, event=None, day=5, on=None):
        """One game for each of White's scores."""
        period, basis = BEFORE_JANUARY + month, BEFORE_JANUARY + (month if basis is None else basis)
        if basis < period:
            self.last_use_of_basis[basis] = max(period, self.last_use_of_basis.get(basis, 0))
        for score in scores:
            game = Game(white, black, int(2 * score), basis, event, f"{month_text(basis)}-{day:02}", next(self._ids))
            self.games[period][on or self.list_name].append(game)
        return self

    def meet(self, player, rating, *scores, **when):
        """Games against a fresh established opponent."""
        opponent = f"opponent {next(self._ids)}"
        return self.bring(opponent, rating, on=when.get("on")).play(player, opponent, *scores, **when)

    def conditions(self):
        return Conditions(BEFORE_JANUARY + 1, self.versions, self.starts, self.births, estimates=self.estimates)

    def months(self, last, asked=()):
        months = range(BEFORE_JANUARY + 1, BEFORE_JANUARY + last + 1)
        return list(replay(self.conditions(), months, self.games.__getitem__, self.last_use_of_basis, asked=asked))

    def row(self, player, month=1, on=None):
        row = self.months(month)[-1].after[on or self.list_name].get(player)
        return row and shown(row, BEFORE_JANUARY + month)

    def rating(self, player, month=1, on=None):
        return self.row(player, month, on).rating

    def working(self, player, month=1):
        return self.months(month, [player])[-1].workings[self.list_name, player]
