"""Columns that several reports share."""

from app.domain.lists import LISTS
from app.reports.report import Column

ID = Column("id", "Id", "number")
BY_LIST = tuple(Column(name, name.capitalize(), "number") for name in LISTS)


def time_in_words(at: str | None) -> str:
    """To the minute, in the time of the place where it happened."""
    return (at or "")[:16].replace("T", " ")


def time_column(key: str, title: str) -> Column:
    return Column(key, title, "mark", display=lambda row: time_in_words(row[key]))
