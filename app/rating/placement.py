"""In which month a game is rated, and which month's ratings it uses."""

from typing import NamedTuple

from app.domain.months import Day, Month, days_between, month_of

SHORT_EVENT_DAYS = 30
LATE_MONTHS_ALLOWED = 3  # after 9.1


class Placement(NamedTuple):
    period: Month
    basis: Month


def is_outside(date: Day, start: Day | None, end: Day | None) -> bool:
    return (start is not None and date < start) or (end is not None and date > end)


def own_placement(date: Day, start: Day | None = None, end: Day | None = None) -> Placement:
    """The placement is for a game entered in time, in an event with these dates or in none."""
    if start and end and start <= date <= end and days_between(start, end) <= SHORT_EVENT_DAYS:
        return Placement(month_of(end), month_of(start))
    return Placement(month_of(date), month_of(date))
