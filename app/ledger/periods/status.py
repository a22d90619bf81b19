"""The ledger at a glance, and its months."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from app.domain.lists import ListName
from app.domain.months import Month
from app.domain.players import MEMBER
from app.ledger.ratings.replay import rules_in
from app.ledger.sheets.doubles import likely_doubles
from app.ledger.transaction.ledger import Ledger
from app.storage import games
from app.storage.publications import closed_periods, newest_revisions


class PeriodRecord(NamedTuple):
    month: Month
    games: Counter[ListName]
    """Played games and forfeits are counted, by list."""
    closed_at: str | None = None
    revision: int | None = None
    """`revision` is the highest among its three lists."""


@dataclass(frozen=True)
class Status:
    club: str
    rules: str
    players: int
    members: int
    has_games: bool
    closed: range
    this_month: Month
    open_periods: list[PeriodRecord]
    likely_doubles: int

    @property
    def due(self) -> list[PeriodRecord]:
        """`due` gives the open months that have ended."""
        return [period for period in self.open_periods if period.month < self.this_month]


def status_of(ledger: Ledger) -> Status:
    players = list(ledger.roster)
    return Status(
        club=ledger.name,
        rules=rules_in(ledger, ledger.oldest_open()).name,
        players=len(players),
        members=sum(player.membership == MEMBER for player in players),
        has_games=games.has_games(ledger.store),
        closed=ledger.closed,
        this_month=ledger.this_month,
        open_periods=_open_periods(ledger),
        likely_doubles=len(likely_doubles(ledger, at_a_glance=True)),
    )


def list_periods(ledger: Ledger) -> list[PeriodRecord]:
    counts = games.counts_by_period(ledger.store, 0)
    revisions = newest_revisions(ledger.store)
    closed = [
        PeriodRecord(each.month, counts[each.month], each.entry.at, revisions[each.month])
        for each in closed_periods(ledger.store)
    ]
    return closed + _open_periods(ledger)


def _open_periods(ledger: Ledger) -> list[PeriodRecord]:
    first = ledger.oldest_open()
    counts = games.counts_by_period(ledger.store, first)
    return [PeriodRecord(month, counts[month]) for month in range(first, max(first, ledger.this_month, *counts) + 1)]
