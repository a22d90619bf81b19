"""The list of months."""

from collections.abc import Sequence

from app.domain.lists import LISTS
from app.domain.months import month_text
from app.ledger.periods.status import PeriodRecord
from app.reports.report import BY_LIST, Column, Report, time_column


def periods_report(periods: Sequence[PeriodRecord]) -> Report:
    any_closed = any(period.closed_at for period in periods)
    columns = (
        Column("period", "Month", "mark"),
        Column("state", "State"),
        *BY_LIST,
        *((time_column("closed_at", "Closed"), Column("revision", "Revision", "number")) if any_closed else ()),
    )
    if not any_closed:
        columns += tuple(Column(key, key, audience="programs") for key in ("closed_at", "revision"))
    rows = [
        {
            "period": month_text(period.month),
            "closed_at": period.closed_at,
            "revision": period.revision,
            "state": "closed" if period.closed_at else "open",
            **{list_name: period.games[list_name] for list_name in LISTS},
        }
        for period in periods
    ]
    return Report("Months and their games", columns, rows)
