"""An address as a picture that a phone's camera can read."""

import segno
from markupsafe import Markup


def qr_code(address: str, title: str) -> Markup:
    """Black on white in a dark theme too, since many cameras read no other."""
    code = segno.make_qr(address, error="m")
    return Markup(code.svg_inline(dark="#000", light="#fff", omitsize=True, title=title, svgclass="qr", lineclass=None))
