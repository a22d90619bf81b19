"""The roll of honour."""

from collections.abc import Iterable

from app.domain.language import phrase, tr
from app.ledger.endings.honours import Honour
from app.reports.report import Column, OnPhone, Report, Row


def honours_report(roll: Iterable[Honour], club: str, *, with_ids: bool = False) -> Report:
    """The ids are for the organiser, who removes a winner by one."""
    columns = (
        Column("name", phrase("Winner"), display=_winner),
        Column("event", phrase("Competition"), on_phone=OnPhone.BELOW),
        Column("year", phrase("Year"), "mark"),
        Column("shared", "Shared", audience="programs"),
        *([Column("entry", "Entry", "number")] if with_ids else ()),
    )
    rows = [
        {
            "year": each.year,
            "event": each.title,
            "event_id": each.event_id,
            "name": each.winner.name,
            "id": each.winner.player,
            "shared": each.is_shared,
            "entry": each.earlier_id,
        }
        for each in roll
    ]
    return Report(tr("Roll of honour"), columns, rows, club, empty=tr("No event has finished yet."))


def _winner(row: Row) -> str:
    # Translators: The winner shared first place.
    return tr("{name} (shared)", name=row["name"]) if row["shared"] else str(row["name"])
