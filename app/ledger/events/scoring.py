"""Checking what an event sets about its rounds and its scoring."""

from collections.abc import Callable

from app.domain.errors import Refusal
from app.domain.keizer import parse_share
from app.domain.limits import MAX_ROUND
from app.domain.points import parse_game_points, parse_points, plain_points
from app.storage.events import StoredEvent

RANGES = {
    "rounds": range(1, MAX_ROUND + 1),
    "cycles": range(1, 21),
    "top_value": range(1, 10_001),
    "paid_absences": range(MAX_ROUND + 1),
    "repeat_after": range(MAX_ROUND + 1),
}


def with_checked_scoring(event: StoredEvent) -> StoredEvent:
    for setting, allowed in RANGES.items():
        if (value := getattr(event, setting)) is not None and value not in allowed:
            field, most = setting.replace("_", "-"), allowed[-1]
            raise Refusal(f"{value} will not do for {field}. Give a number from {allowed[0]} to {most:,}.", field)
    event = event._replace(
        points=_as_stored(event.points, "points", lambda text: plain_points(*parse_game_points(text))),
        bye_points=_as_stored(event.bye_points, "bye-points", lambda text: plain_points(parse_points(text))),
        bye_share=_as_stored(event.bye_share, "bye-share", parse_share),
        absent_share=_as_stored(event.absent_share, "absent-share", parse_share),
    )
    if event.scoring.bye > event.scoring.win:
        raise Refusal(f"A bye of {event.bye_points} would be worth more than a win. Check the points.", "bye-points")
    return event


def _as_stored(text: str | None, field: str, parse: Callable[[str], object]) -> str | None:
    try:
        return None if text is None else str(parse(text))
    except Refusal as refusal:
        raise Refusal(refusal.message, field) from refusal
