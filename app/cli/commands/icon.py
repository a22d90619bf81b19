"""`clubledger open`, which an icon runs, and `clubledger icon`, which makes one."""

import sys
from pathlib import Path

import click
from click.core import ParameterSource

from app.cli.base import Command, ledger_path
from app.cli.commands.serve import DEFAULT_PORT
from app.cli.options import FILE
from app.cli.output import note, say


@click.command("open", cls=Command, examples=["open", "open school.db"])
@click.argument("file", type=FILE, required=False)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help=f"Default: {DEFAULT_PORT}, or any if that is taken."
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def open_desk(file: Path | None, port: int | None, no_browser: bool) -> None:
    """Open the desk on the ledger last used, as the icon does.

    If that desk is running already, it is shown. With no ledger, its first page offers to start a club or to open a
    backup.
    """
    from app.cli.desktop import telling_of_failure

    with telling_of_failure(in_browser=not no_browser and not sys.stderr.isatty()):
        _open(file or _ledger_named_by_db(), port, no_browser)


def _open(named: Path | None, port: int | None, no_browser: bool) -> None:
    from contextlib import ExitStack

    from app.cli.desktop import keep_a_log, show_in_browser
    from app.ledger.maintenance import desks, home
    from app.ledger.safety.second_place import catch_up

    recent = home.recent_ledgers()
    ledger = named or (recent[0] if recent else ledger_path() if ledger_path().is_file() else None)
    with ExitStack() as stack:
        desk = None
        with desks.starting_alone():
            if not (address := desks.find_desk(ledger, or_any=not named)):
                from app.web.desk.server import listening

                # A ledger that is damaged or gone still gets its desk, which says so and offers the backups.
                chosen = ledger if named or not recent or ledger in home.known_ledgers() else None
                ports = (DEFAULT_PORT, 0) if port is None else (port,)
                desk = stack.enter_context(listening(chosen, *ports, must_open=bool(named), log=keep_a_log()))
                address = desk.address
            if ledger and (named or not recent):
                home.remember(ledger)
        click.echo(f"The desk is at {address}")
        if not no_browser:
            show_in_browser(address)
        if desk:
            note("Quit on the desk, or Ctrl-C here, stops it.")
            desk.run()
        elif ledger:
            # Whoever only ever closes the browser never starts or quits a desk again.
            catch_up(ledger)


def _ledger_named_by_db() -> Path | None:
    context = click.get_current_context()
    sources = {each.get_parameter_source("db") for each in (context, context.find_root())}
    return ledger_path() if sources & {ParameterSource.COMMANDLINE, ParameterSource.ENVIRONMENT} else None


@click.command(cls=Command, examples=["icon"])
def icon() -> None:
    """Put clubledger among the applications, on macOS or Linux."""
    from app.cli.desktop import make_icon

    say(f"Made {make_icon()}. clubledger is now among your applications; delete that to take it away.")
