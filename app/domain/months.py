"""Months as consecutive integers, and days as ISO text: both sort, and both are cheap by the million."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date
from functools import cache
from typing import TypeAlias

from app.domain.errors import Refusal

Month: TypeAlias = int
"""A month is year × 12 + month − 1, so that the next month is one more."""

Day: TypeAlias = str
"""A day is written YYYY-MM-DD."""

MONTH_NAMES = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip


@cache
def month_of(day: Day) -> Month:
    return int(day[:4]) * 12 + int(day[5:7]) - 1


def year_of(month: Month) -> int:
    return month // 12


def parse_month(text: str) -> Month:
    found = re.fullmatch(r"([12][0-9]{3})-(0?[1-9]|1[0-2])", text.strip())
    if not found:
        raise Refusal("{text!r} is not a month. Write it as YYYY-MM, such as 2026-03.", code="not-a-month", text=text)
    return int(found[1]) * 12 + int(found[2]) - 1


@cache
def month_text(month: Month) -> str:
    return f"{month // 12:04}-{month % 12 + 1:02}"


def month_in_words(month: Month) -> str:
    return f"{MONTH_NAMES[month % 12]} {month // 12}"


def from_in_words(from_month: Month | None) -> str:
    return "from the beginning" if from_month is None else f"from {month_in_words(from_month)}"


def first_day_of(month: Month) -> Day:
    return f"{month_text(month)}-01"


def last_day_of(month: Month) -> Day:
    return f"{month_text(month)}-{monthrange(year_of(month), month % 12 + 1)[1]}"


def day_in_words(day: Day) -> str:
    return f"{int(day[8:])} {month_in_words(month_of(day))}"


@cache
def date_in_words(text: str) -> str:
    """The text is a day or a month, as programs write them."""
    return day_in_words(text) if text[8:] else month_in_words(month_of(text))


def days_in_words(first: Day | None, last: Day | None) -> str:
    """What the two days share is said once, as in 2 to 4 May 2026."""
    start, end = (day_in_words(day).split() if day else [] for day in (first, last))
    if bool(start) != bool(end):
        return " ".join(["from", *start] if start else ["until", *end])
    while start and start[-1] == end[len(start) - 1]:
        start.pop()
    return " to ".join(" ".join(words) for words in (start, end) if words)


def days_between(first: Day, last: Day) -> int:
    return (date.fromisoformat(last) - date.fromisoformat(first)).days


def months_in_words(months: Sequence[Month]) -> str:
    first, last = month_in_words(months[0]), month_in_words(months[-1])
    return first if first == last else f"{first} to {last}"


def list_day(month: Month) -> str:
    """A list is in force from this day, once it has closed the month."""
    return f"1 {month_in_words(month + 1)}"
