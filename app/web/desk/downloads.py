"""Files for the browser to save."""

import re
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from anyascii import anyascii
from flask import Response, send_file

from app.reports.formats import render
from app.reports.report import Report

REPORT_FORMATS = "<any(pdf, xlsx, csv):ending>"
_KINDS = {
    "pdf": "application/pdf",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv",
    "json": "application/json",
    "trf": "text/plain",
    "zip": "application/zip",
    "db": "application/vnd.sqlite3",
}
_LONGEST_NAME = 100


def report_download(report: Report, title: str, ending: str) -> Response:
    return _attachment(render(report, ending), title, ending)


def file_download(write: Callable[[Path], object], title: str, ending: str) -> Response:
    """`write` gets a path in a folder of its own, which is removed afterwards."""
    with TemporaryDirectory(prefix="clubledger-") as folder:
        path = Path(folder, f"download.{ending}")
        write(path)
        return _attachment(path.read_bytes(), title, ending)


def _attachment(content: bytes, title: str, ending: str) -> Response:
    """Only letters, digits and hyphens of the title reach the header."""
    stem = "-".join(re.findall("[a-z0-9]+", anyascii(title).lower()))[-_LONGEST_NAME:].strip("-") or "clubledger"
    return send_file(BytesIO(content), _KINDS[ending], as_attachment=True, download_name=f"{stem}.{ending}")
