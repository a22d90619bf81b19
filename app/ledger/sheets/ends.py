"""Rows leave one end of a sheet while others arrive at the other. That is a trimming, or an edit that moved them."""

from collections.abc import Sequence
from functools import cached_property

from app.domain.months import Day
from app.ledger.sheets.rows import Cell, Row, differences, distance, opponents, outcome


def is_a_slip_of_the_year(one: Day, other: Day) -> bool:
    """Or day and month have changed places."""
    year, month, day = one.split("-")
    return one[4:] == other[4:] or other == f"{year}-{day}-{month}"


class Ends:
    def __init__(self, sheet: Sequence[Row], trimmed: Sequence[Row], added: Sequence[Row]) -> None:
        self._sheet, self._trimmed, self._added = sheet, trimmed, added

    def may_be_one(self, trimmed: Row, added: Row) -> bool:
        """The same two meet again, so their names alone are no reason to ask."""
        if opponents(trimmed) != opponents(added):
            return False
        if self._have_moved_together or (added.is_dated and added.date in self._nights):
            return True
        same_day_of_month = self._month_was_wrong and trimmed.date[8:] == added.date[8:]
        return Cell.DATE in differences(trimmed, added) and (
            same_day_of_month or is_a_slip_of_the_year(trimmed.date, added.date)
        )

    @cached_property
    def _nights(self) -> set[Day]:
        return {row.date for row in self._sheet if row.is_dated}

    @cached_property
    def _month_was_wrong(self) -> bool:
        days_added = {(outcome(row), row.date[8:]) for row in self._added}
        return all((outcome(row), row.date[8:]) in days_added for row in self._trimmed)

    @cached_property
    def _have_moved_together(self) -> bool:
        """Most of those that left follow each other among the new rows, with one edit each.

        In a match, or where the same pairs meet every night, they would do so in any case.
        """
        trimmed, added = self._trimmed, self._added
        if set(map(opponents, self._sheet)) <= set(map(opponents, trimmed)):
            return False
        return any(
            2 * sum(map(_is_one_edit_away, trimmed, added[start : start + len(trimmed)])) > len(trimmed)
            for start in range(len(added) - len(trimmed) + 1)
            if opponents(added[start]) == opponents(trimmed[0])
        )


def _is_one_edit_away(old: Row, new: Row) -> bool:
    return opponents(old) == opponents(new) and distance(old, new) == 1
