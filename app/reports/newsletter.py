"""Short lists under headings, such as a bulletin or a season's awards, described once for every format."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.domain.language import phrase
from app.reports.report import Column, Report


class Item(NamedTuple):
    text: str
    figure: str = ""
    detail: str = ""
    """`detail` is set in smaller type, after the text."""
    place: int | None = None
    player: int | None = None
    """The text leads to this player's page."""

    @property
    def direction(self) -> str:
        return {"+": "up", "-": "down"}.get(self.figure[:1], "")


class Listing(NamedTuple):
    title: str
    items: Sequence[Item]
    note: str = ""
    """The note stands under the title."""
    event: int | None = None
    """The title leads to this event's page."""


class Part(NamedTuple):
    heading: str
    listings: Sequence[Listing] = ()
    table: Report | None = None


@dataclass(frozen=True)
class Newsletter:
    title: str
    club: str
    subtitle: str
    parts: Sequence[Part]
    data: Report
    """This table is for CSV and JSON."""
    notes: Sequence[str] = ()


def listings_table(title: str, parts: Sequence[Part]) -> Report:
    """Every item becomes a row."""
    titles = {
        "part": phrase("Part"),
        "title": phrase("Title"),
        "place": phrase("Place"),
        "text": phrase("Who"),
        "figure": phrase("Figure", context="any number"),
        "detail": phrase("Detail"),
    }
    rows = [
        {**item._asdict(), "part": part.heading, "title": listing.title, "note": listing.note}
        for part in parts
        for listing in part.listings
        for item in listing.items
    ]
    return Report(title, [*map(Column, titles, titles.values()), Column("note", phrase("Note"))], rows)
