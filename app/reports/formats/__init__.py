"""A report as the bytes of a file, in each of the formats."""

import re
from collections.abc import Sequence
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import IO

from app.domain.errors import Refusal
from app.domain.remedies import Field
from app.reports.report import Report

# Imported on use, so that a table in the terminal does not wait for Jinja2, XlsxWriter or typst.
_MODULES = {
    "table": "terminal",
    "csv": "csv_file",
    "json": "json_file",
    "xlsx": "xlsx_file",
    "html": "html_file",
    "md": "markdown_file",
    "pdf": "pdf_file",
}
FORMATS = tuple(_MODULES)
PUBLIC_FORMATS = ("html", "md", "pdf")
"""These formats are pinned up or sent out, and so follow the club's choices about what is public."""
PROGRAM_FORMATS = ("csv", "json", "xlsx")

_LONGEST_NAME = 100
_USUAL_ENDINGS = {".htm": ".html", ".markdown": ".md"}


def format_for(path: Path, allowed: Sequence[str] = FORMATS) -> str:
    endings = {".txt" if name == "table" else f".{name}": name for name in allowed}
    found = endings.get(_USUAL_ENDINGS.get(path.suffix.lower(), path.suffix.lower()))
    if found is None:
        raise Refusal(
            "This cannot be written as {path!r}. End the name in one of {endings}.",
            code="no-such-ending",
            path=path.name,
            endings=", ".join(endings),
        )
    return found


def file_name(title: str, ending: str) -> str:
    """Only letters, digits and hyphens of the title are kept, so that it suits any header and any system."""
    from anyascii import anyascii

    stem = "-".join(re.findall("[a-z0-9]+", anyascii(title).lower()))[-_LONGEST_NAME:].strip("-")
    return f"{stem or 'clubledger'}.{ending}"


def write(report: Report, fmt: str, file: IO[bytes]) -> None:
    if fmt not in _MODULES:
        raise Refusal(
            "There is no format called {fmt!r}. Use one of {formats}.",
            Field.FORMAT,
            code="no-such-format",
            fmt=fmt,
            formats=", ".join(FORMATS),
        )
    import_module(f"{__name__}.{_MODULES[fmt]}").write(report, file)


def render(report: Report, fmt: str) -> bytes:
    content = BytesIO()
    write(report, fmt, content)
    return content.getvalue()
