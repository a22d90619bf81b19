"""Whether somebody has come."""

from enum import StrEnum


class Presence(StrEnum):
    HERE = "here"
    ABSENT = "absent"
    HALF_BYE = "half-bye"
    DUTY = "duty"
    """Playing for the club elsewhere, which a Keizer rewards."""
    WITHDRAWN = "withdrawn"
    """Out of the event for this round."""
