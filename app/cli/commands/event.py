"""`clubledger event`."""

from collections.abc import Callable
from typing import Any, cast

import click

from app.cli.base import Group
from app.cli.options import ANY_DAY, EDITION, LIST, Function, approvable, clearable, edits, shown_as, together
from app.cli.output import show
from app.cli.steps import carry_out, viewing
from app.standings.settings import SYSTEMS

_SETTINGS = (
    ("--start", "start_date", ANY_DAY, "DATE", "Its first day."),
    ("--end", "end_date", ANY_DAY, "DATE", "Its last day. An event of 30 days or less is rated when it ends."),
    ("--list", "list_name", LIST, "LIST", "The list of its new games: classical, rapid or blitz."),
    ("--system", "system", click.Choice(SYSTEMS, False), "SYSTEM", "swiss, round-robin or free."),
    ("--tiebreaks", "tiebreaks", click.STRING, "CODES", "In order, such as BH-C1,BH,SB."),
    ("--edition", "edition", EDITION, "YEAR", "Of FIDE's tie-break rules: 2024 or 2026."),
)


def _settings(*, clearing: bool) -> Callable[[Function], Function]:
    return together(
        *(
            click.option(flag, name, type=clearable(kind) if clearing else kind, metavar=metavar, help=meaning)
            for flag, name, kind, metavar, meaning in _SETTINGS
        )
    )


@click.group(cls=Group, examples=['event add "Spring Open" --start 2026-03-28 --end 2026-04-02'])
def event() -> None:
    """Add, list and change tournaments, matches and ladders."""


@event.command(examples=['event add "Spring Open" --start 2026-03-28 --end 2026-04-02 --list rapid'])
@click.argument("name")
@_settings(clearing=False)
@approvable()
def add(name: str, **settings: Any) -> None:
    """Add an event."""
    from app.ledger.events.steps import EventSettings, add_event

    carry_out(lambda change: add_event(change, name, cast(EventSettings, settings)))


@event.command("list", examples=["event list"])
@shown_as()
def list_() -> None:
    """List the events, newest first."""
    from app.ledger.events.queries import list_events
    from app.reports.events.listing import events_report

    with viewing() as ledger:
        events = list_events(ledger)
    show(events_report(events))


@event.command(examples=['event edit "Spring Open" --system round-robin', 'event edit "Spring Open" --end none'])
@click.argument("name")
@click.option("--name", "new_name", metavar="NAME", help="The old name still finds it.")
@_settings(clearing=True)
@approvable()
def edit(name: str, new_name: str | None, **settings: Any) -> None:
    """Change an event. `none` clears a setting; new dates may restate."""
    from app.ledger.events.queries import find_event
    from app.ledger.events.steps import EventSettings, edit_event

    given = edits(name=new_name, **settings)
    given.pop("name", None)
    carry_out(lambda change: edit_event(change, find_event(change, name).id, cast(EventSettings, given), name=new_name))


@event.command(examples=['event merge "Sping Open" "Spring Open"'])
@click.argument("duplicate")
@click.argument("keep")
@approvable()
def merge(duplicate: str, keep: str) -> None:
    """Move DUPLICATE's games into KEEP."""
    from app.ledger.events.queries import find_event
    from app.ledger.events.steps import merge_events

    carry_out(lambda change: merge_events(change, find_event(change, duplicate).id, find_event(change, keep).id))


@event.command(examples=['event remove "Sping Open"'])
@click.argument("name")
@approvable()
def remove(name: str) -> None:
    """Remove an event that has no games."""
    from app.ledger.events.queries import find_event
    from app.ledger.events.steps import remove_event

    carry_out(lambda change: remove_event(change, find_event(change, name).id))
