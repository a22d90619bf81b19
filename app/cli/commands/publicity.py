"""`clubledger club public`."""

from typing import Any

import click

from app.cli.base import Command
from app.cli.options import approvable
from app.cli.output import say
from app.cli.steps import carry_out, viewing


@click.command(cls=Command, examples=["club public", "club public --short-junior-names --season-starts 1"])
@click.option("--short-junior-names/--full-junior-names", default=None, help="Show juniors as in Ada M., or in full.")
@click.option("--junior-awards/--no-junior-awards", default=None, help="Whether a season's junior award is public.")
@click.option(
    "--season-starts", type=click.IntRange(1, 12), metavar="N", help="The season's first month; 9 is September."
)
@click.option("--hide-figures/--show-figures", default=None, help="Unrated players' figures, under the steady rules.")
@click.option("--official-ratings/--no-official-ratings", default=None, help="On the members' pages. Ids never are.")
@approvable()
def public(**options: Any) -> None:
    """Show or choose what the site, the bulletin and the sheets make public."""
    from app.domain.publicity import choice_in_words
    from app.ledger.public.choices import choose_publicity, publicity_of

    if given := {name: value for name, value in options.items() if value is not None}:
        carry_out(lambda change: choose_publicity(change, publicity_of(change)._replace(**given)))
        return
    with viewing() as ledger:
        choices = publicity_of(ledger)
    for name, value in choices._asdict().items():
        say(choice_in_words(name, value))
