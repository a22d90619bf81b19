"""The events, each with its standings and its crosstable."""

from collections.abc import Sequence

from app.domain.months import Day, Month, month_of
from app.domain.words import all_of
from app.ledger.site.content import PublicEvent
from app.ledger.standings import Standings
from app.reports.events.layouts import layout_of
from app.reports.events.standings import crosstable_report, so_far_in_words, standings_report
from app.reports.report import Column, OnPhone, Report
from app.reports.rounds.pairings import to_come_report
from app.reports.site import addresses
from app.reports.site.renderer import Files, Renderer

LARGEST_FREE_GRID = 60
"""The limit counts players. The grid of a larger ladder is nearly all blank, and too wide for any screen."""

NAMED_WINNERS = 3
LAPSES_AFTER_MONTHS = 12


def event_files(renderer: Renderer) -> Files:
    events = renderer.content.events
    for done, event in enumerate(events):
        renderer.progress("Drawing the events", done, len(events))
        months, files = renderer.content.history.event_months.get(event.record.id), _event(renderer, event)
        yield from renderer.until(months[-1], files) if months else files
    yield renderer.page(addresses.EVENTS, "events", "Events", "Events", report=events_report(events, renderer.newest))


def _event(renderer: Renderer, event: PublicEvent) -> Files:
    address, name, table = addresses.event(event.record.id), event.record.name, event.standings
    report = download = standings_report(table) if table else Report(name, (), (), empty="Not available at present.")
    crosstable = None
    if table and table.meetings and (not table.system.has_sparse_grid or len(table.rows) <= LARGEST_FREE_GRID):
        crosstable, download = crosstable_report(table), standings_report(table, crosstable=True, for_programs=True)
    to_come = to_come_report(table.rounds, table.names) if table else None
    workings = _workings(table) if table and table.meetings else []
    yield renderer.page(
        address, "event", name, "Events", report=report, crosstable=crosstable, to_come=to_come, workings=workings
    )
    yield renderer.download(address, download)


def _workings(table: Standings) -> list[Report]:
    layout = layout_of(table)
    return [working for row in table.rows if (working := layout.working(row.player))]


def events_report(events: Sequence[PublicEvent], newest: Month) -> Report:
    columns = (
        Column("event", "Event"),
        Column("leader", "At the top"),
        Column("players", "Players", "number", on_phone=OnPhone.BELOW_WITH_TITLE),
        Column("from", "From", "mark", on_phone=OnPhone.BELOW_WITH_TITLE),
        Column("to", "To", "mark", on_phone=OnPhone.BELOW_WITH_TITLE),
    )
    rows = []
    for record, table, *_ in events:
        if table is None:
            rows.append({"event": record.name, "event_id": record.id})
            continue
        is_over = table.progress.finished or _has_lapsed(record.end_date, table, newest)
        rows.append(
            {
                "event": record.name,
                "event_id": record.id,
                "leader": _at_the_top(table, is_over),
                "players": len(table.rows),
                "from": table.first_day,
                "to": table.last_day if is_over else record.end_date,
            }
        )
    return Report("Events", columns, rows, empty="There are no events yet.")


def _has_lapsed(end_date: Day | None, table: Standings, newest: Month) -> bool:
    """Nothing says when the event ends, as with most events that came from a sheet, and it has long had no game."""
    is_open_ended = end_date is None and table.progress.total is None
    return is_open_ended and table.last_day is not None and month_of(table.last_day) + LAPSES_AFTER_MONTHS <= newest


def _at_the_top(table: Standings, is_over: bool) -> str:
    if not any(meeting.result for meeting in table.meetings):
        return "Not begun"
    first = [table.names[row.player] for row in table.rows if row.rank == 1]
    who = all_of(first) if len(first) <= NAMED_WINNERS else f"{len(first)} players"
    if not is_over:
        return f"{who} {'level' if table.system.eliminates else 'leading'} {so_far_in_words(table)}"
    return f"{who} {'won' if len(first) == 1 else 'shared first place'}"
