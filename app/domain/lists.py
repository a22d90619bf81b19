"""The three rating lists."""

from enum import StrEnum

from app.domain.errors import Refusal


class ListName(StrEnum):
    CLASSICAL = "classical"
    RAPID = "rapid"
    BLITZ = "blitz"


CLASSICAL, RAPID, BLITZ = LISTS = tuple(ListName)


def parse_list(text: str) -> ListName:
    name = text.strip().casefold()
    if name == "standard":
        return CLASSICAL
    if name not in LISTS:
        raise Refusal(
            "There is no list called {text!r}. Use classical, rapid or blitz.", code="no-such-list", text=text
        )
    return ListName(name)


def list_for_time(base_minutes: float, increment_seconds: float) -> ListName | None:
    """A time control is judged by the time for sixty moves. None means that it is too fast for any list."""
    minutes = base_minutes + increment_seconds
    if minutes >= 60:
        return CLASSICAL
    if minutes > 10:
        return RAPID
    return BLITZ if minutes > 3 else None
