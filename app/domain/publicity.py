"""What a club chooses about the pages and sheets that anybody may read."""

from typing import NamedTuple

from app.domain.months import MONTH_NAMES


class Publicity(NamedTuple):
    short_junior_names: bool = False
    junior_awards: bool = False
    season_starts: int = 9
    """The month of the year, from 1 to 12."""
    hide_figures: bool = False
    """Those of unrated players, under rules that keep them."""
    official_ratings: bool = False


_WHEN_OFF_AND_ON = {
    "short_junior_names": (
        "Juniors' names are public in full.",
        "Juniors are shown in public by first name and initial.",
    ),
    "junior_awards": ("Junior awards are not public.", "Junior awards are public."),
    "hide_figures": (
        "Unrated players' figures are on the public lists, where the rules keep them.",
        "Unrated players' figures are left off the public lists. The workings still hold them.",
    ),
    "official_ratings": ("Official ratings are not public.", "Official ratings are on the members' pages of the site."),
}


def choice_in_words(choice: str, value: int) -> str:
    if choice == "season_starts":
        return f"The season starts in {MONTH_NAMES[value - 1]}."
    return _WHEN_OFF_AND_ON[choice][value]
