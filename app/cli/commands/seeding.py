import click

from app.cli.base import Command
from app.cli.options import LIST, shown_as
from app.cli.output import show
from app.cli.steps import viewing_for_readers
from app.domain.lists import CLASSICAL, ListName
from app.reports.formats import FORMATS


@click.command(cls=Command, examples=["seeding", 'seeding "Ada Marsh" "Bo Ek" lind --list rapid --cautious'])
@click.argument("names", metavar="[NAME]...", nargs=-1)
@click.option("--list", "list_name", type=LIST, default=CLASSICAL, help="classical (the default), rapid or blitz.")
@click.option("--cautious", is_flag=True, help="Order by the low end of the interval, not by the rating.")
@click.option("--members", is_flag=True, help="Leave out guests and those who left.")
@shown_as(FORMATS)
def seeding(names: tuple[str, ...], list_name: ListName, cautious: bool, members: bool) -> None:
    """Order players by rating, and show where that order is in doubt.

    Without any names, it orders everyone who is active on the list.
    """
    from app.ledger.ratings.seeding import seeding_of
    from app.reports.ratings.seeding import seeding_report

    with viewing_for_readers() as ledger:
        named = {ledger.roster.find(name).id for name in names}
        report = seeding_report(
            ledger.name,
            seeding_of(ledger, list_name, named, cautious=cautious, members=members),
            is_public=ledger.is_public,
        )
    show(report)
