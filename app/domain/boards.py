"""The words of a round: which board, which colour, who has come, and what the players say of their game."""

from enum import StrEnum
from typing import NamedTuple

from app.domain.months import Day
from app.domain.results import MIRRORED, Result


class RoundKey(NamedTuple):
    """The key names a round of an event, or else the casual games of one club night."""

    event_id: int | None = None
    number: int | None = None
    night: Day | None = None


class BoardKey(NamedTuple):
    round: RoundKey
    number: int


class Colour(StrEnum):
    WHITE = "white"
    BLACK = "black"


WHITE, BLACK = COLOURS = tuple(Colour)


class Presence(StrEnum):
    HERE = "here"
    ABSENT = "absent"
    HALF_BYE = "half-bye"
    DUTY = "duty"
    """The player is playing for the club elsewhere, which a Keizer rewards."""
    WITHDRAWN = "withdrawn"
    """The player is out of the event for this round."""


class Claim(StrEnum):
    """A claim is what a player says of a game."""

    WHITE_WON = "1-0"
    DRAWN = "1/2-1/2"
    BLACK_WON = "0-1"
    NOT_PLAYED = "not-played"

    @property
    def result(self) -> Result | None:
        return None if self is Claim.NOT_PLAYED else Result(self.value)

    @property
    def mirrored(self) -> "Claim":
        """The result is the same, with the players named the other way round."""
        return Claim(MIRRORED[self.result].value) if self.result else self


class Verdict(StrEnum):
    """A verdict is how far the organiser has got with a claim."""

    WAITING = "waiting"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
