"""Words and tables together, for what one table cannot say."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.domain.messages import Words
from app.reports.report import Report


class Section(NamedTuple):
    heading: str
    blocks: Sequence[Words | Report]
    """Lines of text, and tables whose own titles are not drawn."""
    subtitle: str = ""


@dataclass(frozen=True)
class Document:
    sections: Sequence[Section]
    """What people read."""
    data: Report
    """The same facts as one table, for CSV and JSON."""
