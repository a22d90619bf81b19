"""A game's result and the source of its date, as stored. Scores are in half points, so that they stay integers."""

from enum import IntEnum, StrEnum


class Result(StrEnum):
    WHITE_WINS = "1-0"
    DRAW = "1/2-1/2"
    BLACK_WINS = "0-1"
    WHITE_BY_FORFEIT = "1F-0F"
    BLACK_BY_FORFEIT = "0F-1F"
    DOUBLE_FORFEIT = "0F-0F"
    PAIRING_BYE = "bye-pairing"
    FULL_BYE = "bye-full"
    HALF_BYE = "bye-half"
    ZERO_BYE = "bye-zero"


PLAYED = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)
FORFEITS = (Result.WHITE_BY_FORFEIT, Result.BLACK_BY_FORFEIT, Result.DOUBLE_FORFEIT)
BYES = (Result.PAIRING_BYE, Result.FULL_BYE, Result.HALF_BYE, Result.ZERO_BYE)
WHITE_WINS, DRAW, BLACK_WINS = PLAYED
WHITE_BY_FORFEIT, BLACK_BY_FORFEIT, DOUBLE_FORFEIT = FORFEITS
PAIRING_BYE, FULL_BYE, HALF_BYE, ZERO_BYE = BYES

BYE_OF_KIND = {bye.removeprefix("bye-"): bye for bye in BYES}

HALF_POINTS = {
    WHITE_WINS: (2, 0),
    DRAW: (1, 1),
    BLACK_WINS: (0, 2),
    WHITE_BY_FORFEIT: (2, 0),
    BLACK_BY_FORFEIT: (0, 2),
    DOUBLE_FORFEIT: (0, 0),
    PAIRING_BYE: (2, 0),
    FULL_BYE: (2, 0),
    HALF_BYE: (1, 0),
    ZERO_BYE: (0, 0),
}
"""White's come first, and then Black's. The player with a bye stands as White."""

MIRRORED = {result: result for result in HALF_POINTS} | {
    WHITE_WINS: BLACK_WINS,
    BLACK_WINS: WHITE_WINS,
    WHITE_BY_FORFEIT: BLACK_BY_FORFEIT,
    BLACK_BY_FORFEIT: WHITE_BY_FORFEIT,
}
"""Each result has the same outcome with the players named the other way round."""


def result_text(result: str) -> str:
    return "½-½" if result == DRAW else result


def points_text(half_points: int) -> str:
    whole, half = divmod(half_points, 2)
    return f"{whole or ''}½" if half else str(whole)


class DateSource(IntEnum):
    """A source says where a game's date came from. The numbers are stored."""

    GIVEN = 0
    INFERRED = 1
    """The date comes from the round, the rest of the file or the event's end."""
    STAND_IN = 2
    """The organiser gave one date for all the games that had none."""
    ROUND = 3
    """The date comes from a tournament's schedule.

    The ledger marks these, since a game may have been played on another day.
    """
