"""Starting a ledger, and seeing where it stands."""

from pathlib import Path

import click

from app.cli.base import Command, Group, ledger_path
from app.cli.commands.publicity import language, public
from app.cli.options import approvable, rules_option, shown_as
from app.cli.output import note, say, show, warn
from app.cli.progress import progress_bar
from app.cli.steps import carry_out, viewing
from app.cli.windows import shell_quoted
from app.domain.names import DEFAULT_CLUB_NAME


@click.command(cls=Command, examples=['init --name "Riverside Chess Club"', "--db school.db init --rules open"])
@click.option("--name", default=DEFAULT_CLUB_NAME, metavar="CLUB", help="The club's name, which heads every list.")
@rules_option
def init(name: str, rules: str) -> None:
    """Start a new, empty ledger."""
    from app.domain.publicity import choice_in_words
    from app.ledger.maintenance.club import create_ledger
    from app.ledger.public.choices import publicity_of
    from app.readers.rules.file import read_rules

    path, chosen = ledger_path(), read_rules(rules)
    create_ledger(path, name, chosen)
    say(f"Started the ledger {path}, under the {chosen.name} rules.")
    with viewing() as ledger:
        note(f"{choice_in_words('short_names', publicity_of(ledger).short_names)} See `clubledger club public`.")
    if chosen.uses_estimates:
        note("Ratings that members bring, and your estimates of the others, set the club's scale.")
    note("Next: `clubledger import players FILE`, `clubledger import games FILE`, or `clubledger serve` for a browser.")


@click.command(cls=Command, examples=["demo"])
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path), default="demo")
def demo(folder: Path) -> None:
    """Build an invented club to try things on.

    Its files, ledger and site go into DIR, which is ./demo unless given.
    """
    from app.domain.lists import CLASSICAL
    from app.ledger.maintenance.demo import building_demo
    from app.ledger.ratings.lists import rating_list
    from app.ledger.transaction.ledger import reading
    from app.reports.ratings.lists import ratings_report
    from app.reports.site import write_site

    with progress_bar() as progress, building_demo(folder, progress) as (path, site):
        write_site(path, site, progress=progress)
        with reading(path, progress) as ledger:
            classical = rating_list(ledger, CLASSICAL)
    show(ratings_report(classical))
    note(f"\nThe club and its members are invented. Its ledger is {path}.")
    note(f"Open its site in a browser: {(site / 'index.html').resolve().as_uri()}")
    note(f"Try:\n  cd {shell_quoted(str(folder))}")
    for command in (f"explain {shell_quoted(classical.rows[0].name)}", "standings --event Championship", "serve"):
        note(f"  clubledger {command}")


@click.command(cls=Command, examples=["status"])
@shown_as()
def status() -> None:
    """Show the open months, the games waiting and what to do next."""
    from app.ledger.periods.status import status_of
    from app.ledger.safety.erased_names import erased_names_reminder
    from app.ledger.site.destination import site_state
    from app.reports.records.status import status_document

    with viewing() as ledger:
        found, site = status_of(ledger), site_state(ledger, ledger_path())
    show(status_document(found, site))
    if reminder := erased_names_reminder(ledger_path()):
        warn(reminder)


@click.group(cls=Group, examples=['club rename "Riverside Chess Club"'])
def club() -> None:
    """Change the club's name and language, and what it makes public."""


club.add_command(language)
club.add_command(public)


@club.command(examples=['club rename "Riverside Chess Club"'])
@click.argument("name")
@approvable()
def rename(name: str) -> None:
    """Change the name that heads every list."""
    from app.ledger.maintenance.club import rename_club

    carry_out(lambda change: rename_club(change, name))
