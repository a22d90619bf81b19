"""The ways in which people write one date."""

import re
from datetime import date
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.limits import FIRST_YEAR
from app.domain.months import Day
from app.domain.names import alphabetical, text_key
from app.readers.faults import quoted
from app.readers.words import MONTHS, WEEKDAYS

DMY, MDY, YMD = ORDERS = ("dmy", "mdy", "ymd")

_A_LEAP_YEAR = 2000
_LONGEST_TEXT = 80
_LAST_SHORT_YEAR = 68
"""As in POSIX: 68 is 2068 and 69 is 1969."""

_TIME = re.compile(
    r"(?:t|,? (?:at )?)[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?: ?[ap]\.?m\.?)?"
    r"(?: ?(?:z|[a-z]{3,4})? ?(?:[+-][0-9]{1,2}(?::?[0-9]{2})?)?)$"
)
_REMARK = re.compile(r" \([a-z ]+\)$")
"""A remark is a weekday or a time zone."""
_WEEKDAY = re.compile(rf"^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|{'|'.join(WEEKDAYS)})(?:-feira)?\.?,? ")
_NO_MONTH = re.compile(
    r"[?./ -]*|0000[./-]00[./-]00|[12][0-9?]{3}(?:[./-](?:\?\??|00)[./-][0-9?]{1,2})?|\?{4}[0-9?./-]+"
)
_MONTH_ALONE = re.compile(r"([0-9]{4})[./-]([0-9]{1,2})(?:[./-](?:\?\??|00))?|([0-9]{1,2})[./-]([0-9]{4})")
_NUMBERS = re.compile(r"([0-9]{1,4}) ?([./ -]) ?([0-9]{1,2}) ?[./ -] ?([0-9]{1,4})\.?")
_DIGITS = re.compile(r"([0-9]+)(?:\.0)?")
_MONTHS = {spelling: str(number) for number, spellings in enumerate(MONTHS, 1) for spelling in spellings}
_AROUND_NUMBERS = re.compile(r"(?<=[0-9])(?:st|nd|rd|th|er|e|o)\b|\b(?:of|de|del|den|r)\b")


class Written(NamedTuple):
    """A `Written` is a date as its three numbers, with the orders in which they can be meant."""

    parts: tuple[str, str, str]
    usual_orders: tuple[str, ...]
    """Its spelling suggests these."""
    other_orders: tuple[str, ...] = ()
    """The organiser may ask for these besides."""

    def day(self, order: str) -> Day | None:
        """None means that there is no such day."""
        year, month, day = (self.parts[order.index(letter)] for letter in "ymd")
        if len(year) not in (2, 4):
            return None
        century = 0 if len(year) == 4 else 2000 if int(year) <= _LAST_SHORT_YEAR else 1900
        try:
            found = date(century + int(year), int(month), int(day))
        except ValueError:
            return None
        return found.isoformat() if found.year >= FIRST_YEAR else None

    def orders(self, wanted: str | None) -> tuple[str, ...]:
        return (wanted,) if wanted and wanted in self.usual_orders + self.other_orders else self.usual_orders


def parse_day(text: str, today: Day, *, allow_future: bool = False) -> Day:
    """A typed date has no neighbours to tell its order."""
    written = split_date(text, whole=True)
    if written is None:
        raise _not_a_date(text)
    return only_day(text, written, written.usual_orders, None if allow_future else today)


def only_day(text: str, written: Written, orders: tuple[str, ...], latest: Day | None) -> Day:
    """`only_day` gives the one real day up to `latest` that these orders give."""
    real = sorted({day for order in orders if (day := written.day(order))})
    if not real:
        raise Refusal(
            "There is no such date as {text}. Check its day, month and year.", code="no-such-date", text=quoted(text)
        )
    past = [day for day in real if latest is None or day <= latest]
    if not past:
        raise Refusal(
            "The date {text} is in the future: today is {latest}. Check its day, month and year.",
            code="date-in-the-future",
            text=quoted(text),
            latest=latest,
        )
    if len(past) > 1:
        raise Refusal(
            "The date {text} may be {past}. Write it as YYYY-MM-DD.",
            code="date-ambiguous",
            text=quoted(text),
            past=" or ".join(past),
        )
    return past[0]


def split_date(text: str, *, whole: bool = False) -> Written | None:
    """None means that the text gives no month. A month without a day is its 1st, unless the date must be `whole`."""
    if len(text.strip()) > _LONGEST_TEXT:
        raise _not_a_date(text)
    key = _WEEKDAY.sub("", _TIME.sub("", _REMARK.sub("", alphabetical(text_key(text))))).lstrip("'")
    if _NO_MONTH.fullmatch(key):
        return None
    if month := _MONTH_ALONE.fullmatch(key):
        return None if whole else Written((month[1] or month[4], month[2] or month[3], "1"), (YMD,))
    if numbers := _NUMBERS.fullmatch(key):
        return _in_numbers((numbers[1], numbers[3], numbers[4]), dotted=numbers[2] == ".")
    if digits := _DIGITS.fullmatch(key):
        return _in_digits(digits[1])
    if written := _in_words(key, whole):
        return written
    raise _not_a_date(text)


def day_in_year(text: str, year: int) -> Day | None:
    """The text is a day and a month.

    It may not be `5/10`, which has two orders, nor `Oct-25`, which may be a month and a year.
    """
    key = _WEEKDAY.sub("", alphabetical(text_key(text[:_LONGEST_TEXT])))
    if found := re.fullmatch(r"([0-9]{1,2})\. ?([0-9]{1,2})\.", key):
        return Written((found[1], found[2], str(year)), (DMY,)).day(DMY)
    written = None if re.fullmatch(r"\D+-[0-9]+", key) else _in_words(f"{key} {year}", whole=True)
    return written.day(DMY) if written else None


def lacks_only_a_year(text: str) -> bool:
    return day_in_year(text, _A_LEAP_YEAR) is not None


def _in_numbers(parts: tuple[str, str, str], dotted: bool) -> Written:
    if len(parts[0]) == 4:
        return Written(parts, (YMD,))
    year_first = () if len(parts[2]) == 4 else (YMD,)
    return Written(parts, (DMY,), (MDY, *year_first)) if dotted else Written(parts, (DMY, MDY), year_first)


def _in_digits(digits: str) -> Written:
    if len(digits) == 6:
        return Written((digits[:2], digits[2:4], digits[4:]), ORDERS)
    if len(digits) == 8:
        year_first = Written((digits[:4], digits[4:6], digits[6:]), (YMD,))
        return year_first if year_first.day(YMD) else Written((digits[:2], digits[2:4], digits[4:]), (DMY, MDY))
    if len(digits) == 5:
        # Not converted: 40326 is also 04-03-26 without its zero, and some workbooks count from 1904.
        raise Refusal(
            "The date {digits} looks like a spreadsheet's serial number. Format the column as dates and save again.",
            code="date-is-a-serial-number",
            digits=digits,
        )
    raise _not_a_date(digits)


def _in_words(key: str, whole: bool) -> Written | None:
    words = re.findall(r"[0-9]+|[^\W\d_]+", _AROUND_NUMBERS.sub(" ", key))
    months = [_MONTHS[word] for word in words if word in _MONTHS]
    numbers = [word for word in words if word.isascii() and word.isdigit()]
    if len(months) != 1 or len(words) != len(numbers) + 1:
        return None
    if len(numbers) == 1 and len(numbers[0]) == 4 and not whole:
        return Written((numbers[0], months[0], "1"), (YMD,))
    if len(numbers) == 2:
        return Written((numbers[0], months[0], numbers[1]), (YMD if len(numbers[0]) == 4 else DMY,))
    return None


def _not_a_date(text: str) -> Refusal:
    return Refusal(
        "{text} is not a date. Write day, month and year, such as 2026-03-05.", code="not-a-date", text=quoted(text)
    )
