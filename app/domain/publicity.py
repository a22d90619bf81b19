"""What a club chooses about the pages and sheets that anybody may read."""

from typing import NamedTuple

from app.domain.months import MONTH_NAMES


class Publicity(NamedTuple):
    short_junior_names: bool = False
    junior_awards: bool = False
    season_starts: int = 9
    """The month of the year, from 1 to 12."""


_WHEN_OFF_AND_ON = {
    "short_junior_names": (
        "Juniors' names are public in full.",
        "Juniors are shown in public by first name and initial.",
    ),
    "junior_awards": ("Junior awards are not public.", "Junior awards are public."),
}


def choice_in_words(choice: str, value: int) -> str:
    if choice == "season_starts":
        return f"The season starts in {MONTH_NAMES[value - 1]}."
    return _WHEN_OFF_AND_ON[choice][value]
