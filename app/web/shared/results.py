"""A result as a page words it."""

from app.domain.claims import Claim
from app.domain.results import DOUBLE_FORFEIT, FORFEITS, HALF_POINTS, Result


def result_text(result: Result | Claim) -> str:
    return "not played" if result is Claim.NOT_PLAYED else result.replace("1/2", "½").replace("-", "–")


def outcome_for(result: Result | Claim, has_white: bool) -> str:
    """Such as "you won", for the player with this colour."""
    if result is Claim.NOT_PLAYED:
        return "it was not played"
    result = Result(result.value)
    if result is DOUBLE_FORFEIT:
        return "you both lost by forfeit"
    words = ("you lost", "it was a draw", "you won")[HALF_POINTS[result][0 if has_white else 1]]
    return f"{words} by forfeit" if result in FORFEITS else words
