"""The stored names of the systems, and what a Keizer may set. `app/systems` says what each one does."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.points import parse_number


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    KEIZER = "keizer"
    KNOCKOUT = "knockout"
    LADDER = "ladder"
    FREE = "free"
    SERIES = "series"
    LEAGUE = "league"


class Ending(StrEnum):
    """Who has said that an event is over."""

    DECLARED = "declared"
    WITH_ITS_SERIES = "with its series"
    BY_A_CROSSTABLE = "by a crosstable"


class KeizerRules(NamedTuple):
    top_value: int | None = None
    """None means one and a half times the number of entrants."""
    bye_share: Fraction = Fraction(2, 3)
    absent_share: Fraction = Fraction(1, 3)
    paid_absences: int | None = None
    """None means that every absence is paid."""
    repeat_after: int = 5


def parse_share(text: str) -> Fraction:
    share = parse_number(text)
    if share is None or share > 1:
        raise Refusal(
            "{text!r} is not a share of a player's value. Give one from 0 to 1, such as 2/3 or 0.5.",
            code="not-a-share",
            text=text,
        )
    return share
