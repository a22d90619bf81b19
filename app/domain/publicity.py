"""What a club chooses about the pages and sheets that anybody may read."""

from enum import StrEnum
from typing import NamedTuple

from app.domain.language import ENGLISH, SHIPPED
from app.domain.months import MONTH_NAMES


class ShortNames(StrEnum):
    """This choice says whose names the public reads as in Ada M."""

    JUNIORS = "juniors"
    EVERYBODY = "everybody"
    NOBODY = "nobody"


class Publicity(NamedTuple):
    short_names: ShortNames = ShortNames.JUNIORS
    junior_awards: bool = False
    season_starts: int = 9
    """`season_starts` is the month of the year, from 1 to 12."""
    hide_figures: bool = False
    """The hidden figures are those of unrated players, under rules that keep them."""
    official_ratings: bool = False
    search_engines: bool = False
    language: str = ENGLISH.code


_SHORT_NAMES = {
    ShortNames.JUNIORS: "Juniors are shown in public by first name and initial.",
    ShortNames.EVERYBODY: "Everybody is shown in public by first name and initial.",
    ShortNames.NOBODY: "Juniors' names are public in full.",
}
_WHEN_OFF_AND_ON = {
    # The log of format 0002 holds the choice of names in this form.
    "short_junior_names": (_SHORT_NAMES[ShortNames.NOBODY], _SHORT_NAMES[ShortNames.JUNIORS]),
    "junior_awards": ("Junior awards are not public.", "Junior awards are public."),
    "hide_figures": (
        "Unrated players' figures are on the public lists, where the rules keep them.",
        "Unrated players' figures are left off the public lists. The workings still hold them.",
    ),
    "official_ratings": ("Official ratings are not public.", "Official ratings are on the members' pages of the site."),
    "search_engines": ("Search engines are asked to leave the site out.", "Search engines may list the site."),
}


def choice_in_words(choice: str, value: int | str) -> str:
    if choice == "language":
        return f"The members' language is {SHIPPED.get(str(value), value)}."
    if isinstance(value, str):
        return _SHORT_NAMES[ShortNames(value)]
    if choice == "season_starts":
        return f"The season starts in {MONTH_NAMES[value - 1]}."
    return _WHEN_OFF_AND_ON[choice][value]
