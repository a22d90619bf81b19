"""Names, numbers and marks as they stand in a cell or a tag. Each reader raises a Refusal for what it cannot read."""

import re
from contextlib import suppress
from functools import lru_cache

from app.domain.errors import Refusal
from app.domain.limits import FIRST_YEAR, MAX_GAME_COUNT, MAX_RATING, MAX_ROUND
from app.domain.months import Day, Month, month_of
from app.domain.names import STRAY_BYTE, checked_name, text_key, tidy
from app.readers.faults import ENCODING, quoted
from app.readers.values.dates import split_date
from app.readers.words import BYE, ROUND

_GUARDED = re.compile(r"'+[=+\-@]")
_DITTO = re.compile(r"""\(?(?:ditto|idem|do\.|(?:same )?as above|-? ?(?:"|''|[〃„“”]) ?-?)\)?\.?""")
_NOBODY = re.compile(
    r"[?*-]+|n\.? ?n\.?|n/a|tb[acd]|unknown|draw"
    r"|\(?(?:default(?:ed)?|forfeit|walkover|w/o|w\.o\.?|no[ -]show|absent)\)?"
    r"|\(? ?(?:[01½]|1/2|\w+[ -]point|half|full|zero)[ -]bye ?\)?|bye \(?[0-9½][0-9/.,]*\)?"
)
_SPREADSHEET_ERROR = re.compile(r"#(?:n/[abd]|nv|[^\W\d]{3,8}[!?]|div/0!)|err:[0-9]{3}")
_BYE = re.compile(
    rf"[(\[*-]* ?(?:{'|'.join(BYE)}|not paired|no opponent|nicht ausgelost|no emparejado|niet ingedeeld) ?[)\]*,-]*"
)
_HALF_POINT_BYE = re.compile(r"\(? ?(?:(?:half[ -]point|half|1.2)[ -]bye|bye \(?(?:1.2|0[.,]5)\)?) ?\)?")
_ABSENCE = re.compile(r"afwezig(?: .*)?|afw(?:[mz]m|\.)?|extern(?:e wedstrijd)?|clubverplichting|abwesend|entschuldigt")
_DEFAULTED = re.compile(
    r"\(?(?:default(?:ed)?|def\.?|forfeit|forfait|walkover|w[/.]o\.?|no[ -]show|absent|n\.?o\.?)\)?"
)
_NOTHING = {"", "-", "--", "?", "n/a", "na", "none", "null", "nan", "unknown"}
_UNRATED = _NOTHING | {"unrated", "unr", "unr.", "ur", "u", "ug", "ungraded", "nr", "new", "nnnn", "restp."}
_THOUSANDS = re.compile(r"^([0-9])[,.' ]([0-9]{3})(?=$|[.,])")
_RATING_MARK = re.compile(
    r"(?<=[0-9]{3}) ?(?:[a-hknp*?]|[/p-][0-9]{1,2}|- ?[0-9]{1,3}|\(p[0-9]{0,2}\))$"
    r"|(?<=[0-9]) ?(?:\([+-]?[0-9.]{1,6}\)|[▲▼↑↓])$"
)
"""The mark is a federation's category or count of games, or the latest change."""
_DECIMAL = re.compile(r"([0-9]{1,15})(?:[.,]([0-9]+))?")
_ROUND = re.compile(
    rf"(?:r|week|{'|'.join(ROUND)})?\.? ?([0-9]{{1,9}})(?:st|nd|rd|th|e|a)?(?:[.,][0-9?]*)*(?: ?(?:{'|'.join(ROUND)}))?"
)
_YES = {"true", "yes", "y", "1", "x", "rated"}
_NO = {"false", "no", "n", "0", "unrated", "casual", "friendly"}
_key = lru_cache(maxsize=64)(text_key)
"""Each cell is asked several questions in a row."""


def unguarded(text: str) -> str:
    """The text loses the one apostrophe that keeps a spreadsheet from running a CSV cell as a formula."""
    return text[1:] if _GUARDED.match(text) else text


def is_nothing(text: str) -> bool:
    return _key(text) in _NOTHING


def is_unrated(text: str) -> bool:
    return _key(text).strip("-") in _UNRATED


def is_bye(name: str) -> bool:
    return _BYE.fullmatch(_key(name)) is not None


def is_half_point_bye(name: str) -> bool:
    return _HALF_POINT_BYE.fullmatch(_key(name)) is not None


def is_default(name: str) -> bool:
    """Such a word is written for a board that a team left empty."""
    return _DEFAULTED.fullmatch(_key(name)) is not None


def is_absence(name: str) -> bool:
    """Such a word is written in the place of an opponent, for a player who was away."""
    return _ABSENCE.fullmatch(_key(name)) is not None


def is_error(text: str) -> bool:
    """An error is what a spreadsheet shows for a formula that failed."""
    return _SPREADSHEET_ERROR.fullmatch(_key(text)) is not None


def read_name(text: str) -> str:
    name = _written_out(checked_name(_decoded(text)))
    if _NOBODY.fullmatch(_key(name)) or not any(map(str.isalnum, name)):
        raise Refusal(
            "{name} stands where a player's name should be. Write the name, or bye for nobody.",
            code="not-a-name",
            name=quoted(name),
        )
    return name


def read_event(text: str) -> str | None:
    return _written_out(checked_name(_decoded(text), "event's name")) if tidy(text).strip("?-., ") else None


def _written_out(name: str) -> str:
    """Once a sheet is sorted, the row above is another."""
    if _DITTO.fullmatch(_key(name)):
        raise Refusal("{text} stands for another cell. Write the name out.", code="not-a-name", text=quoted(name))
    return name


def read_fide_id(text: str) -> int | None:
    """Programs fill this field with 0, dashes and user names, none of which is an id."""
    key = _key(text).strip("='\"“” ")
    found = re.fullmatch(r"([0-9]{1,15})(?:[.,]0+)?", re.sub(r"[,.' ](?=[0-9]{3})", "", key))
    return int(found[1]) or None if found else None


def is_other_id(text: str) -> bool:
    """This is something in the place of a FIDE id that is neither one nor a way to write none."""
    return bool(text.strip("0.,-'\" ")) and not read_fide_id(text) and not is_unrated(text)


def read_namesake_id(text: str) -> int | None:
    return _whole_number(text, "a namesake's id")


def read_game_count(text: str) -> int | None:
    count = _whole_number(text, "a number of games")
    if count and count > MAX_GAME_COUNT:
        raise Refusal(
            "{count:,} games is more than the {max_game_count:,} that a rating can have behind it.",
            code="not-a-game-count",
            count=count,
            max_game_count=MAX_GAME_COUNT,
        )
    return count


def read_rating(text: str) -> int | None:
    """None means unrated. A club's own sheet may keep decimals, which are rounded, and a federation's marks (1850P)."""
    key = _RATING_MARK.sub("", text_key(text))
    if is_unrated(text):
        return None
    if found := _DECIMAL.fullmatch(_THOUSANDS.sub(r"\1\2", key)):
        whole, decimals = int(found[1]), (found[2] or "").rstrip("0")
        rating = whole + (decimals >= "5")
        # 1.85 is what a spreadsheet makes of 1.850.
        if rating <= MAX_RATING and (whole >= 100 or not decimals):
            return rating or None
    raise Refusal(
        "{text} is not a rating. Write a number up to {max_rating}, or nothing for unrated.",
        code="not-a-rating",
        text=quoted(text),
        max_rating=MAX_RATING,
    )


def read_birth_year(text: str, today: Day) -> int | None:
    key, this_year = text_key(text), int(today[:4])
    if key in _NOTHING or not key.strip("0./- "):
        return None
    if found := re.search(r"(?<![0-9])[0-9]{4}(?![0-9])", _THOUSANDS.sub(r"\1\2", key)):
        years = {int(found[0])}
    else:
        days = []
        with suppress(Refusal):
            if written := split_date(text):
                days = [written.day(order) for order in written.usual_orders]
        years = {int(day[:4]) for day in days if day}
        years = {year - 100 if this_year < year < this_year + 100 else year for year in years}
    if len(years) != 1 or not FIRST_YEAR <= min(years) <= this_year:
        raise Refusal(
            "{text} is not a year of birth. Write the year in full, such as 1998.",
            code="not-a-birth-year",
            text=quoted(text),
        )
    return min(years)


def read_month(text: str) -> Month | None:
    """A month is written as its first day, which reads the same in whichever order a spreadsheet has saved it."""
    if is_nothing(text):
        return None
    written = split_date(text)
    days = {written.day(order) for order in written.usual_orders + written.other_orders} if written else set()
    if len(months := {month_of(day) for day in days if day and day.endswith("-01")}) != 1:
        sentence = "{cell} is not a month. Write it as in 2026-04, or as its first day."
        raise Refusal(sentence, code="not-a-month", cell=quoted(text))
    return months.pop()


def read_round(text: str) -> int | None:
    """`read_round` gives the 3 of `3.12`, which is board 12 of round 3."""
    key = text_key(text)
    if key in _NOTHING or key.startswith("?"):
        return None
    found = _ROUND.fullmatch(key)
    if not found or int(found[1]) > MAX_ROUND:
        raise Refusal(
            "{text} is not a round from 1 to {max_round}.", code="not-a-round", text=quoted(text), max_round=MAX_ROUND
        )
    return int(found[1]) or None


def read_flag(text: str, column: str, *, default: bool) -> bool:
    key = text_key(text)
    if key and key not in _YES and key not in _NO:
        raise Refusal(
            "The {column} cell holds {text}. Write true or false.",
            code="not-true-or-false",
            column=column,
            text=quoted(text),
        )
    return key in _YES if key else default


def _decoded(text: str) -> str:
    if is_error(text):
        raise Refusal(
            "{text} is a spreadsheet's error, where a name should be. Mend the formula.",
            code="spreadsheet-error",
            text=quoted(text),
        )
    if STRAY_BYTE.search(text):
        name = quoted(STRAY_BYTE.sub("?", text))
        message = "{name} has a letter in another encoding. Name that with {encoding}, such as cp1252 or cp1250."
        raise Refusal(message, code="wrong-encoding", name=name, encoding=ENCODING)
    return text


def _whole_number(text: str, what: str) -> int | None:
    key = _key(text)
    if key in _NOTHING:
        return None
    found = _DECIMAL.fullmatch(_THOUSANDS.sub(r"\1\2", key))
    if not found or (found[2] or "").strip("0"):
        raise Refusal(
            "{text} is not {what}. Write a whole number.", code="not-a-whole-number", text=quoted(text), what=what
        )
    return int(found[1])
