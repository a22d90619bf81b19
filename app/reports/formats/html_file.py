"""A report as one web page that needs no other file."""

from typing import IO

from app.reports.report import Report
from app.reports.templating import environment


def write(report: Report, file: IO[bytes]) -> None:
    file.write(environment().get_template("sheet.html").render(report=report).encode())
