"""The list of events."""

from collections.abc import Iterable

from app.ledger.periods.status import EventRecord
from app.reports.report import Column, Report


def events_report(events: Iterable[EventRecord]) -> Report:
    columns = (
        Column("id", "Id", "number", audience="programs"),
        Column("name", "Name"),
        Column("start", "Start", "mark"),
        Column("end", "End", "mark"),
        Column("list", "List"),
        Column("system", "System"),
        Column("tiebreaks", "Tie-breaks", audience="programs"),
        Column("edition", "Edition", "number", audience="programs"),
        Column("games", "Games", "number"),
        Column("first_game", "First game", "mark", audience="programs"),
        Column("last_game", "Last game", "mark"),
    )
    rows = [{**event._asdict(), "list": event.list_name} for event in events]
    return Report("Events", columns, rows, empty="No events yet.")
