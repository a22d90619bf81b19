"""An organiser's guess at a newcomer's strength."""

import re

from app.domain.errors import Refusal
from app.domain.limits import MAX_RATING
from app.domain.remedies import Field

LEVELS = {
    "beginner": 800,
    "casual player": 1200,
    "club player": 1600,
    "strong player": 1850,
    "expert": 2050,
    "master": 2250,
}
"""For an organiser who has no number in mind."""
LOWEST_ESTIMATE = 100


def parse_estimate(text: str) -> int:
    """A number, or one of the levels, with or without the word "player"."""
    words = " ".join(text.casefold().split())
    if level := LEVELS.get(words) or LEVELS.get(f"{words} player"):
        return level
    if re.fullmatch("[0-9]{3,4}", words) and LOWEST_ESTIMATE <= int(words) <= MAX_RATING:
        return int(words)
    levels = ", ".join(f"{level} ({rating})" for level, rating in LEVELS.items())
    raise Refusal(
        f"{text[:60]!r} is not an estimate. Give {levels} or a number from {LOWEST_ESTIMATE} to {MAX_RATING}.",
        Field.ESTIMATE,
    )
