"""What pages of both the desk and the hall show: a result, and an address as a QR code."""

import segno
from markupsafe import Markup

from app.domain.boards import Claim
from app.domain.language import tr
from app.domain.results import Result


def qr_code(address: str, title: str) -> Markup:
    """The code is black on white in a dark theme too, since many cameras read no other."""
    code = segno.make_qr(address, error="m")
    return Markup(code.svg_inline(dark="#000", light="#fff", omitsize=True, title=title, svgclass="qr", lineclass=None))


def result_text(result: Result | Claim) -> str:
    return tr("not played") if result is Claim.NOT_PLAYED else result.replace("1/2", "½").replace("-", "–")
