"""What a player is to the club, an organiser's guess at their strength, and their id with a national federation."""

import re
from enum import StrEnum

from app.domain.errors import Refusal
from app.domain.limits import MAX_RATING
from app.domain.names import tidy
from app.domain.remedies import Field


class Membership(StrEnum):
    MEMBER = "member"
    GUEST = "guest"
    LEFT = "left"


MEMBER, GUEST, LEFT = MEMBERSHIPS = tuple(Membership)


LEVELS = {
    "beginner": 800,
    "casual player": 1200,
    "club player": 1600,
    "strong player": 1850,
    "expert": 2050,
    "master": 2250,
}
"""The levels are for an organiser who has no number in mind."""
LOWEST_ESTIMATE = 100


def parse_estimate(text: str) -> int:
    """An estimate is a number, or one of the levels, with or without the word "player"."""
    words = " ".join(text.casefold().split())
    if level := LEVELS.get(words) or LEVELS.get(f"{words} player"):
        return level
    if re.fullmatch("[0-9]{3,4}", words) and LOWEST_ESTIMATE <= int(words) <= MAX_RATING:
        return int(words)
    levels = ", ".join(f"{level} ({rating})" for level, rating in LEVELS.items())
    raise Refusal(
        "{text!r} is not an estimate. Give {levels} or a number from {lowest_estimate} to {max_rating}.",
        Field.ESTIMATE,
        code="not-an-estimate",
        text=text[:60],
        levels=levels,
        lowest_estimate=LOWEST_ESTIMATE,
        max_rating=MAX_RATING,
    )


LONGEST_NATIONAL_ID = 30


def national_id_key(national_id: str) -> str:
    """A spreadsheet drops leading zeros, and people differ about capitals, spaces and hyphens."""
    return re.sub(r"[\W_]", "", national_id).casefold().lstrip("0")


def checked_national_id(text: str) -> str:
    national_id = tidy(text)
    if len(national_id) > LONGEST_NATIONAL_ID or not re.search("[1-9]", national_id):
        raise Refusal(
            "{national_id!r} is not a national id. Give it as the federation writes it, such as 123456A.",
            Field.NATIONAL_ID,
            code="not-a-national-id",
            national_id=national_id[:60],
        )
    return national_id
