"""The days of a TRF event and its rounds, from lines 042, 052 and 132, which often disagree."""

import re
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.months import Day, days_between
from app.domain.remedies import Field, Fill
from app.readers.faults import file_fault, quoted
from app.readers.records import ReadOptions
from app.readers.trf.lines import HeaderLine, TrfLines
from app.readers.values.dates import DMY, MDY, ORDERS, YMD, Written, split_date

_ROUND_ORDERS = (YMD, "ydm", DMY, MDY)
"""The standard's comes first."""
_ROUND_DATE = re.compile(r"(?:19|20)\d\d[./-]\d\d[./-]\d\d|\d\d?[./-]\d\d?[./-](?:\d{4}|\d\d)", re.ASCII)
_FIRST_ROUND_AT = 87
"""`_FIRST_ROUND_AT` is column 92, in a header's text."""
_LONGEST_USUAL_EVENT = 360


class Schedule(NamedTuple):
    start: Day | None
    end: Day | None
    rounds: dict[int, Day]
    """Only those that fit the start and the end are kept."""


class _Reading(NamedTuple):
    order: str
    round_order: str
    schedule: Schedule


def read_schedule(name: str, lines: TrfLines, options: ReadOptions, warnings: list[Message]) -> Schedule:
    start, end = (_written(lines.header(code), code, warnings) for code in ("042", "052"))
    spans = _spans(start, end, options)
    if not spans:
        warnings.append(
            Message(
                "The start and end on lines 042 and 052 are not real dates in order, and were left out.",
                code="event-dates-left-out",
            )
        )
        spans = {YMD: (None, None)}
    round_dates = _round_dates(lines.header("132").text)
    readings = [
        _Reading(order, round_order, Schedule(*span, _fitting(round_dates, round_order, *span)))
        for order, span in spans.items()
        for round_order in (_ROUND_ORDERS if any(span) else _orders_unchecked(round_dates))
    ]
    likeliest = _likeliest(readings, options.today)
    choices = {(reading.schedule.start, reading.schedule.end): reading.order for reading in reversed(likeliest)}
    if len(choices) > 1:
        header = lines.header("042" if start else "052")
        spelled = " or ".join(f"{span[0] or span[1]} ({order})" for span, order in reversed(choices.items()))
        message = "The date {date} may be {spelled}. Say which with {order}."
        raise file_fault(
            name,
            header.line,
            message,
            code="date-order-unclear",
            date=quoted(header.text),
            spelled=spelled,
            order=Fill(Field.DATE_ORDER),
        )
    return likeliest[0].schedule


def _written(header: HeaderLine, code: str, warnings: list[Message]) -> Written | None:
    try:
        return split_date(header.text, whole=True)
    except Refusal:
        warnings.append(
            Message(
                "The date {text} on line {tag} cannot be read, and was left out.",
                code="date-left-out",
                text=quoted(header.text),
                tag=code,
            )
        )
        return None


def _spans(
    start: Written | None, end: Written | None, options: ReadOptions
) -> dict[str, tuple[Day | None, Day | None]]:
    spans = {}
    for order in ORDERS:
        first, last = (_day(written, order, options.date_order) for written in (start, end))
        if bool(first) == bool(start) and bool(last) == bool(end) and not (first and last and first > last):
            spans[order] = (first, last)
    return spans


def _day(written: Written | None, order: str, wanted: str | None) -> Day | None:
    if written is None:
        return None
    orders = written.orders(wanted)
    if YMD in written.other_orders and not wanted:
        orders += (YMD,)
    if len(orders) == 1:
        return written.day(orders[0])
    return written.day(order) if order in orders else None


def _round_dates(text: str) -> dict[int, Written]:
    """Dates are taken by column where the dates stand about over their rounds, so that a gap stays a gap; otherwise in
    sequence.
    """
    found = list(_ROUND_DATE.finditer(text))
    rounds = [round((date.start() - _FIRST_ROUND_AT) / 10) + 1 for date in found]
    if len(set(rounds)) < len(rounds) or (found and abs((found[0].start() - _FIRST_ROUND_AT + 5) % 10 - 5) > 3):
        rounds = [0]
    if min(rounds, default=1) < 1:
        rounds = list(range(1, len(found) + 1))
    parts = (re.split("[./-]", date[0]) for date in found)
    return {number: Written((a, b, c), _ROUND_ORDERS) for number, (a, b, c) in zip(rounds, parts, strict=True)}


def _orders_unchecked(dates: dict[int, Written]) -> tuple[str, ...]:
    """With no start or end to check them against, only the standard's order is trusted, and only if it all holds."""
    days = [day for written in dates.values() if (day := written.day(YMD))]
    holds = days and len(days) == len(dates) and days == sorted(days)
    return (YMD,) if holds and days_between(days[0], days[-1]) <= _LONGEST_USUAL_EVENT else ("",)


def _fitting(dates: dict[int, Written], order: str, start: Day | None, end: Day | None) -> dict[int, Day]:
    def fits(day: Day) -> bool:
        if start and end:
            return start <= day <= end
        distance = days_between(start, day) if start else days_between(day, end) if end else 0
        return 0 <= distance <= _LONGEST_USUAL_EVENT

    return {number: day for number, written in dates.items() if order and (day := written.day(order)) and fits(day)}


def _likeliest(readings: list[_Reading], today: Day) -> list[_Reading]:
    """Each test keeps the readings that pass it, unless none does."""
    begun = [each for each in readings if (each.schedule.start or "") <= today] or readings
    brief = [each for each in begun if _length(each.schedule) <= _LONGEST_USUAL_EVENT] or begun
    most = max(len(each.schedule.rounds) for each in brief)
    best = [each for each in brief if len(each.schedule.rounds) == most]
    # 05.03.26 on every line fits the standard's order too, as a day in 2005: that is for the organiser to say.
    newest = max(_year(each.schedule) for each in best)
    standard = [each for each in best if most and each.round_order == YMD and _year(each.schedule) == newest]
    return standard or best


def _length(schedule: Schedule) -> int:
    return days_between(schedule.start, schedule.end) if schedule.start and schedule.end else 0


def _year(schedule: Schedule) -> str:
    return (schedule.start or schedule.end or "")[:4]
