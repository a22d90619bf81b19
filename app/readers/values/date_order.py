"""Whether a file puts the day, the month or the year first: decided once, from all its dates."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.messages import joined
from app.domain.months import Day, days_between
from app.domain.remedies import Field, Fill
from app.readers.faults import DATE, file_fault, quoted
from app.readers.records import ReadOptions
from app.readers.values.dates import (
    DMY,
    MDY,
    ORDERS,
    YMD,
    Written,
    day_in_year,
    lacks_only_a_year,
    only_day,
    split_date,
)


class DateCell(NamedTuple):
    line: int
    text: str
    played: bool


class _Evidence(NamedTuple):
    cell: DateCell
    written: Written


class FileDates:
    """`FileDates` reads one file's dates.

    `cells` goes through the file again, and is called only if the order matters.
    """

    def __init__(self, name: str, options: ReadOptions, cells: Callable[[], Iterable[DateCell]]) -> None:
        self._name, self._options, self._cells = name, options, cells
        self.lacked_a_year = False

    def read(self, text: str) -> Day | Refusal | None:
        """A fault of this one date is returned; doubt about the file's order is raised.

        None means that it gives no month.
        """
        try:
            written = split_date(text)
        except Refusal as refusal:
            return self._without_year(text) or refusal
        if written is None:
            return None
        orders = self._orders(written)
        try:
            return only_day(text, written, orders, self._options.today)
        except Refusal as refusal:
            return refusal

    def _without_year(self, text: str) -> Day | Refusal | None:
        """`5 Oct` is the last such day up to the date that the organiser gave."""
        if not (latest := self._options.date):
            message = "{text} has no year. Write it in, or give the day of the file's last game with {date}."
            return (
                Refusal(message, code="date-without-year", text=quoted(text), date=DATE)
                if lacks_only_a_year(text)
                else None
            )
        days = [day_in_year(text, int(latest[:4]) - back) for back in (0, 1)]
        found = next((day for day in days if day and day <= latest), None)
        self.lacked_a_year = self.lacked_a_year or found is not None
        return found

    def read_planned(self, text: str) -> Day | None:
        """`read_planned` gives the date of a game that is not yet played, if it is certain."""
        with suppress(Refusal):
            if written := split_date(text, whole=True):
                return only_day(text, written, self._orders(written), None)
        return None

    def _orders(self, written: Written) -> tuple[str, ...]:
        orders = written.orders(self._options.date_order)
        if self._options.date_order or not _order_matters(written):
            return orders
        fitting = self._fitting_orders
        return tuple(order for order in orders if order in fitting) or orders

    @cached_property
    def _fitting_orders(self) -> list[str]:
        evidence = self._evidence()
        undecided = [each for each in evidence if len(each.written.usual_orders) > 1]
        orders = self._narrowed(list(ORDERS), undecided, latest=None)
        played = [each for each in undecided if each.cell.played]
        orders = self._narrowed(orders, played, self._options.today)
        for each in played:
            days = self._days(each.written, orders, self._options.today)
            if len(set(days.values())) > 1:
                raise self._either(each.cell, days)
        self._doubt_year_last(evidence, orders)
        return orders

    def _evidence(self) -> list[_Evidence]:
        found: dict[tuple[Written, bool], _Evidence] = {}
        for cell in self._cells():
            with suppress(Refusal):
                if (written := split_date(cell.text)) and _order_matters(written):
                    found.setdefault((written, cell.played), _Evidence(cell, written))
        return list(found.values())

    def _narrowed(self, orders: list[str], evidence: list[_Evidence], latest: Day | None) -> list[str]:
        """`_narrowed` gives the orders that suit every date.

        A date that suits none is a slip in its row, and no evidence.
        """
        left, witness = orders, None
        for cell, written in evidence:
            suiting = self._days(written, orders, latest)
            narrower = [order for order in left if order in suiting]
            if suiting and not narrower and witness:
                raise self._ask(
                    cell,
                    f"The date {quoted(cell.text)} and line {witness.line}'s {quoted(witness.text)} "
                    "cannot both be real, past dates in one order.",
                    orders,
                )
            if narrower and narrower != left:
                left, witness = narrower, cell
        return left

    def _doubt_year_last(self, evidence: list[_Evidence], orders: list[str]) -> None:
        """26/03/05, 26/03/12 and 26/03/19 are more likely three club nights than games of 2005, 2012 and 2019."""
        short = [each for each in evidence if each.cell.played and YMD in each.written.other_orders]
        order = MDY if MDY in orders and DMY not in orders else DMY
        year_first = [day for each in short if (day := each.written.day(YMD)) and day <= self._options.today]
        year_last = [day for each in short if (day := each.written.day(order))]
        if year_last and len(year_first) == len(short) and _span(year_last) > 2 * _span(year_first) + 366:
            raise self._either(short[0].cell, self._days(short[0].written._replace(usual_orders=ORDERS), [order, YMD]))

    @staticmethod
    def _days(written: Written, orders: list[str], latest: Day | None = None) -> dict[str, Day]:
        days = {order: written.day(order) for order in orders if order in written.usual_orders}
        return {order: day for order, day in days.items() if day and (latest is None or day <= latest)}

    def _either(self, cell: DateCell, days: dict[str, Day]) -> Refusal:
        readings = " or ".join(f"{day} ({order})" for order, day in days.items())
        return self._ask(cell, f"The date {quoted(cell.text)} may be {readings}.", list(days))

    def _ask(self, cell: DateCell, cause: str, orders: list[str]) -> Refusal:
        choices = joined([Fill(Field.DATE_ORDER, orders[0]), *orders[1:]], " or ")
        message = "{cause} Say which order the file uses with {choices}."
        return file_fault(self._name, cell.line, message, code="date-order-unclear", cause=cause, choices=choices)


def _order_matters(written: Written) -> bool:
    return len(written.usual_orders) > 1 or YMD in written.other_orders


def _span(days: list[Day]) -> int:
    return days_between(min(days), max(days))
