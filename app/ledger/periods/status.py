"""The ledger at a glance: its months, events and imports."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.domain.lists import ListName
from app.domain.memberships import MEMBER
from app.domain.months import Day, Month
from app.domain.systems import System
from app.ledger.ratings.replay import rules_in
from app.ledger.transaction.ledger import Ledger
from app.standings.settings import FREE, SWISS


class PeriodRecord(NamedTuple):
    month: Month
    games: Counter[str]
    """By list: played games and forfeits."""
    closed_at: str | None = None
    revision: int | None = None
    """The highest among its three lists."""


class EventRecord(NamedTuple):
    id: int
    name: str
    start: Day | None
    end: Day | None
    list_name: ListName | None
    tiebreaks: str | None
    edition: int | None
    system: System
    games: int
    first_game: Day | None
    last_game: Day | None


class ImportRecord(NamedTuple):
    id: int
    at: str
    kind: str
    file_name: str
    added: int
    undone: bool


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

    @property
    def due(self) -> list[PeriodRecord]:
        """The open months that have ended."""
        return [period for period in self.open_periods if period.month < self.this_month]


def status_of(ledger: Ledger) -> Status:
    players = list(ledger.roster)
    return Status(
        club=ledger.name,
        rules=rules_in(ledger, ledger.oldest_open()).name,
        players=len(players),
        members=sum(player.membership == MEMBER for player in players),
        has_games=bool(ledger.store.value("SELECT 1 FROM games WHERE NOT voided")),
        closed=ledger.closed,
        this_month=ledger.this_month,
        open_periods=_open_periods(ledger),
    )


def list_periods(ledger: Ledger) -> list[PeriodRecord]:
    games = _games_by_period(ledger, 0)
    closed = ledger.store.sql(
        "SELECT month, at, (SELECT max(revision) FROM published_lists WHERE list_name IN "
        "(SELECT name FROM rating_lists) AND month = periods.month) FROM periods JOIN log ON log.id = log_id "
        "ORDER BY month"
    )
    return [PeriodRecord(month, games[month], at, revision) for month, at, revision in closed] + _open_periods(ledger)


def list_events(ledger: Ledger) -> list[EventRecord]:
    """Newest first."""
    rows = ledger.store.sql(
        "SELECT events.id, name, start_date, end_date, events.list_name, tiebreaks, edition, "
        "coalesce(system, CASE WHEN count(round) THEN ? ELSE ? END), count(black_id), min(date), max(date) "
        "FROM events LEFT JOIN games ON event_id = events.id AND NOT voided GROUP BY events.id "
        "ORDER BY coalesce(start_date, min(date), '9999') DESC, events.id DESC",
        [SWISS, FREE],
    )
    return [EventRecord._make(row) for row in rows]


def list_imports(ledger: Ledger) -> list[ImportRecord]:
    rows = ledger.store.sql(
        "SELECT imports.id, at, kind, file_name, added, undone FROM imports JOIN log ON log.id = log_id "
        "ORDER BY imports.id"
    )
    return [ImportRecord._make((*row[:-1], bool(row[-1]))) for row in rows]


def _open_periods(ledger: Ledger) -> list[PeriodRecord]:
    first = ledger.oldest_open()
    games = _games_by_period(ledger, first)
    return [PeriodRecord(month, games[month]) for month in range(first, max(first, ledger.this_month, *games) + 1)]


def _games_by_period(ledger: Ledger, first: Month) -> Mapping[Month, Counter[str]]:
    games: defaultdict[Month, Counter[str]] = defaultdict(Counter)
    for month, list_name, count in ledger.store.sql(
        "SELECT period, list_name, count(black_id) FROM games WHERE period >= ? AND NOT voided "
        "GROUP BY period, list_name",
        [first],
    ):
        games[month][list_name] = count
    return games
