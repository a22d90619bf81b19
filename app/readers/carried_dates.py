"""A date that is written only on a night's first row."""

from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from typing import NamedTuple

from app.domain.months import Day
from app.readers.glossary import Meaning, Topic
from app.readers.records import GameFile

EMPTY_DATE = "empty date"
"""The question about empty cells is answered under this word."""


class DatedLine(NamedTuple):
    line: int
    text: str
    is_played: bool


def carried_dates(
    file: GameFile, lines: Iterable[DatedLine], day_of: Callable[[str], Day | None], *, has_stand_in: bool
) -> dict[int, str]:
    """By line, this gives the date that a row without one takes from above. Each tab stands by itself."""
    carried: dict[int, str] = {}
    for _, of_tab in groupby(sorted(lines), key=lambda each: file.tab_at(each.line)):
        above, dated, played, taken = "", list[DatedLine](), list[int](), dict[int, str]()
        for each in of_tab:
            if each.text.strip():
                above = each.text
                dated.append(each)
            elif above:
                taken[each.line] = above
                played += [each.line] if each.is_played else []
        if not played:
            continue
        days = [day_of(each.text) or "" for each in dated]
        steps = {(one < other, one > other) for one, other in pairwise(days)}
        is_plain = all(days) and len(steps) <= 1 and (False, False) not in steps
        if has_stand_in and not (is_plain and played[0] < dated[-1].line):
            continue
        if has_stand_in or not is_plain:
            choices = (Meaning.DATE_ABOVE, Meaning.GIVEN_DATE) if has_stand_in else (Meaning.DATE_ABOVE,)
            file.glossary.doubt(Topic.DATES, EMPTY_DATE, choices).lines += played
            if file.glossary.known(EMPTY_DATE, choices) is not Meaning.DATE_ABOVE:
                continue
        carried |= taken
    return carried
