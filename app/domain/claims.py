"""What a player says of a game, and how far the organiser has got with it."""

from enum import StrEnum

from app.domain.results import MIRRORED, Result


class Claim(StrEnum):
    WHITE_WON = "1-0"
    DRAWN = "1/2-1/2"
    BLACK_WON = "0-1"
    NOT_PLAYED = "not-played"

    @property
    def result(self) -> Result | None:
        return None if self is Claim.NOT_PLAYED else Result(self.value)

    @property
    def mirrored(self) -> "Claim":
        """With the players named the other way round."""
        return Claim(MIRRORED[self.result].value) if self.result else self


class Verdict(StrEnum):
    WAITING = "waiting"
    ACCEPTED = "accepted"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
