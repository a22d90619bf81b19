"""What pages of both the desk and the hall show: a result in words, and an address as a QR code."""

import segno
from markupsafe import Markup

from app.domain.boards import Claim
from app.domain.results import DOUBLE_FORFEIT, FORFEITS, HALF_POINTS, Result


def qr_code(address: str, title: str) -> Markup:
    """Black on white in a dark theme too, since many cameras read no other."""
    code = segno.make_qr(address, error="m")
    return Markup(code.svg_inline(dark="#000", light="#fff", omitsize=True, title=title, svgclass="qr", lineclass=None))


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
