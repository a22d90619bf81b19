"""Checking the ledger, and reading what was changed in it."""

import click

from app.cli.base import Command
from app.cli.options import shown_as
from app.cli.output import say, show
from app.cli.steps import viewing, viewing_for_readers


@click.command(cls=Command, examples=["verify"])
def verify() -> None:
    """Check the file, and replay every list from the games."""
    from app.ledger.safety import verification

    with viewing() as ledger:
        verdict = verification.verify(ledger)
    say(verdict)


@click.command(cls=Command, examples=["log --last 20", 'log --player "Ada Marsh"'])
@click.option("--player", metavar="NAME", help="Only what concerns this player.")
@click.option("--last", type=click.IntRange(1), metavar="N", help="Only the newest N entries.")
@shown_as()
def log(player: str | None, last: int | None) -> None:
    """Show every change, with its time and its reason."""
    from app.ledger.history import read_log
    from app.reports.records.history import log_report

    with viewing() as ledger:
        records = read_log(ledger, ledger.roster.find(player).id if player else None, last)
    show(log_report(records))


@click.command(cls=Command, examples=["errata"])
@shown_as()
def errata() -> None:
    """Show why each revision exists, and whom it moved."""
    from app.ledger.public.corrections import public_corrections
    from app.ledger.public.view import PublicLedger
    from app.ledger.revisions.errata import errata as read_errata
    from app.reports.ratings.errata import errata_document

    with viewing_for_readers() as ledger:
        corrections = public_corrections(ledger) if isinstance(ledger, PublicLedger) else read_errata(ledger)
    show(errata_document(corrections))
