"""The events, each with its standings and its crosstable."""

from collections.abc import Sequence

from app.ledger.public.site_content import PublicEvent
from app.reports.events.standings import crosstable_report, standings_report
from app.reports.report import Column, Report
from app.reports.site import addresses
from app.reports.site.renderer import Files, Renderer
from app.standings.settings import FREE

LARGEST_FREE_GRID = 60
"""Players. The grid of a larger ladder is nearly all blank, and too wide for any screen."""

NAMED_WINNERS = 3


def event_files(renderer: Renderer) -> Files:
    events = renderer.publication.events
    for done, (record, table) in enumerate(events):
        renderer.progress("Drawing the events", done, len(events))
        address, report = addresses.event(record.id), standings_report(table)
        drawn = bool(table.pairings) and (table.system != FREE or len(table.placings) <= LARGEST_FREE_GRID)
        crosstable = crosstable_report(table) if drawn else None
        yield renderer.page(address, "event", record.name, "Events", report=report, crosstable=crosstable)
        yield renderer.download(address, standings_report(table, crosstable=True) if drawn else report)
    yield renderer.page(addresses.EVENTS, "events", "Events", "Events", report=events_report(events))


def events_report(events: Sequence[PublicEvent]) -> Report:
    columns = (
        Column("event", "Event"),
        Column("leader", "First place"),
        Column("players", "Players", "number"),
        Column("from", "From", "mark"),
        Column("to", "To", "mark"),
    )
    rows = []
    for record, table in events:
        leaders = [table.names[placing.player] for placing in table.placings if placing.rank == 1 and table.pairings]
        rows.append(
            {
                "event": record.name,
                "event_id": record.id,
                "leader": " and ".join(leaders) if len(leaders) <= NAMED_WINNERS else f"{len(leaders)} players level",
                "players": len(table.placings),
                "from": table.first_day,
                "to": table.last_day,
            }
        )
    return Report("Events", columns, rows, empty="There are no events yet.")
