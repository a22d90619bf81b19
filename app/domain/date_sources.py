"""Where a game's date came from. The numbers are stored."""

from enum import IntEnum


class DateSource(IntEnum):
    GIVEN = 0
    INFERRED = 1
    """The date comes from the round, the rest of the file or the event's end."""
    STAND_IN = 2
    """The organiser gave one date for all the games that had none."""
    ROUND = 3
    """The date comes from a tournament's schedule.

    The ledger marks these, since a game may have been played on another day.
    """
