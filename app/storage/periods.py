"""The closed months."""

from collections.abc import Iterable
from typing import NamedTuple

from app.domain.months import Month
from app.storage.store import Store


class ClosedPeriod(NamedTuple):
    month: Month
    log_id: int
    closed_at: str
    revision: int
    """The highest among its three lists."""


def closed_months(store: Store) -> range:
    first, last = store.sql("SELECT (SELECT min(month) FROM periods), (SELECT max(month) FROM periods)").fetchone()
    return range(0) if first is None else range(first, last + 1)


def closed_periods(store: Store) -> list[ClosedPeriod]:
    """Oldest first."""
    rows = store.sql(
        "SELECT month, log_id, at, (SELECT max(revision) FROM published_lists WHERE list_name IN "
        "(SELECT name FROM rating_lists) AND month = periods.month) FROM periods JOIN log ON log.id = log_id "
        "ORDER BY month"
    )
    return [ClosedPeriod._make(row) for row in rows]


def add_periods(store: Store, months: Iterable[Month], log_id: int) -> None:
    store.for_each("INSERT INTO periods (month, log_id) VALUES (?, ?)", [(month, log_id) for month in months])
