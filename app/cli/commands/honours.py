"""`clubledger honours`."""

from collections.abc import Sequence

import click

from app.cli.base import Group
from app.cli.options import approvable, shown_as
from app.cli.output import chosen_format, show
from app.cli.steps import carry_out, viewing_for_readers
from app.reports.formats import FORMATS, PUBLIC_FORMATS


@click.group(cls=Group, examples=["honours list"])
def honours() -> None:
    """Keep the roll of honour."""


@honours.command("list", examples=["honours list -o honours.pdf"])
@shown_as(FORMATS)
def list_() -> None:
    """List the winners of finished events, and earlier ones."""
    from app.ledger.endings.honours import roll_of_honour
    from app.reports.events.honours import honours_report

    with viewing_for_readers() as ledger:
        report = honours_report(roll_of_honour(ledger), ledger.name, with_ids=chosen_format() not in PUBLIC_FORMATS)
    show(report)


@honours.command(examples=['honours add "Club Championship" 1998/99 "Edith Crane"'])
@click.argument("title", metavar="COMPETITION")
@click.argument("year")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@approvable()
def add(title: str, year: str, names: Sequence[str]) -> None:
    """Add a winner from before the ledger, or several who shared. They need not be among the players."""
    from app.ledger.endings.honours import add_winners

    carry_out(lambda change: add_winners(change, title, year, names))


@honours.command(examples=["honours remove 3"])
@click.argument("entry", type=int)
@approvable()
def remove(entry: int) -> None:
    """Take off a winner who was added by hand."""
    from app.ledger.endings.honours import remove_winner

    carry_out(lambda change: remove_winner(change, entry))
