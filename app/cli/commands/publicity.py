"""`clubledger club public` and `clubledger club language`."""

from typing import Any

import click

from app.cli.base import Command
from app.cli.options import approvable
from app.cli.output import say
from app.cli.steps import carry_out, viewing
from app.domain.publicity import ShortNames, choice_in_words


@click.command(cls=Command, examples=["club public", "club public --short-names --season-starts 1"])
@click.option(
    "--short-junior-names", "short_names", flag_value=ShortNames.JUNIORS.value, help="Show juniors as in Ada M."
)
@click.option("--short-names", "short_names", flag_value=ShortNames.EVERYBODY.value, help="Show everybody so.")
@click.option("--full-junior-names", "short_names", flag_value=ShortNames.NOBODY.value, help="Show every name in full.")
@click.option("--junior-awards/--no-junior-awards", default=None, help="Whether a season's junior award is public.")
@click.option(
    "--season-starts", type=click.IntRange(1, 12), metavar="N", help="The season's first month; 9 is September."
)
@click.option("--hide-figures/--show-figures", default=None, help="Unrated players' figures, under the steady rules.")
@click.option("--official-ratings/--no-official-ratings", default=None, help="On the members' pages. Ids never are.")
@click.option("--search-engines/--no-search-engines", default=None, help="Whether they may list the site.")
@approvable()
def public(**options: Any) -> None:
    """Show or choose what the site, the bulletin and the sheets make public."""
    from app.ledger.public.choices import choose_publicity, members_not_covered, publicity_of

    if given := {name: value for name, value in options.items() if value is not None}:
        carry_out(lambda change: choose_publicity(change, publicity_of(change)._replace(**given)))
        return
    with viewing() as ledger:
        choices, not_covered = publicity_of(ledger), members_not_covered(ledger)
    for name, value in choices._asdict().items():
        say(choice_in_words(name, value))
    if not_covered:
        say(not_covered)


@click.command(cls=Command, examples=["club language nl", "club language it --copy"])
@click.argument("code", required=False)
@click.option("--copy", is_flag=True, help="Only put that language's words beside the ledger, for you to edit.")
@approvable()
def language(code: str | None, copy: bool) -> None:
    """Show or choose the language that members read.

    CODE is en, nl, de, fr or es, or that of a language which the club has added.
    """
    from app.ledger.public.languages import choose_language, copy_catalogue, language_of

    if code and not copy:
        carry_out(lambda change: choose_language(change, code))
        return
    with viewing() as ledger:
        said = copy_catalogue(ledger, code) if copy else choice_in_words("language", language_of(ledger).code)
    say(said)
