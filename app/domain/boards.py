"""Which round, and which board of it."""

from typing import NamedTuple

from app.domain.months import Day


class RoundKey(NamedTuple):
    """A round of an event, or else the casual games of one club night."""

    event_id: int | None = None
    number: int | None = None
    night: Day | None = None


class BoardKey(NamedTuple):
    round: RoundKey
    number: int
