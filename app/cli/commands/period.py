import sys

import click

from app.cli.base import Group
from app.cli.options import MONTH, approvable, shown_as
from app.cli.output import show
from app.cli.steps import carry_out, viewing
from app.domain.months import Month


@click.group(cls=Group, examples=["period close"])
def period() -> None:
    """Close months, which rates their games and publishes the lists."""


@period.command(examples=["period close", "period close 2026-03 --dry-run"])
@click.argument("month", type=MONTH, required=False)
@click.option("--early", is_flag=True, help="Allow the current month, which has not ended.")
@approvable()
def close(month: Month | None, early: bool) -> None:
    """Rate every open month up to MONTH, and publish the three lists.

    MONTH is YYYY-MM. Without it, every month that has ended is closed.
    """
    from app.ledger.periods.close import close_months

    carry_out(lambda change: close_months(change, month, early=early, attended=sys.stdin.isatty()))


@period.command("list", examples=["period list"])
@shown_as()
def list_() -> None:
    """List the closed and the open months, with their games."""
    from app.ledger.periods.status import list_periods
    from app.reports.records.status import periods_report

    with viewing() as ledger:
        periods = list_periods(ledger)
    show(periods_report(periods))
