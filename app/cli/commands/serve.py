"""`clubledger serve`."""

import sys
from pathlib import Path

import click

from app.cli.base import Command, ledger_path
from app.cli.output import note
from app.cli.steps import confirm
from app.domain.names import DEFAULT_CLUB_NAME

DEFAULT_PORT = 8064


@click.command(cls=Command, examples=["serve", "serve --port 8065 --no-browser"])
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"Default: {DEFAULT_PORT}. 0 takes any that is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def serve(port: int, no_browser: bool) -> None:
    """Open the organiser's desk in a browser.

    Only this computer can reach it. Other commands can be used while it runs. If there is no ledger, it
    offers to start one.
    """
    import webbrowser
    from threading import Thread

    from app.web.desk.server import listening

    path = ledger_path()
    if not path.exists() and sys.stdin.isatty():
        _offer_a_ledger(path)
    with listening(path, port) as desk:
        click.echo(f"The desk is at {desk.address}")
        note("Keep this window open while you use it. Ctrl-C stops it.")
        if not no_browser:
            # A browser that runs in the terminal returns only when it is closed.
            Thread(target=webbrowser.open, args=[desk.address], daemon=True).start()
        desk.run()
    note("\nThe desk is closed.")


def _offer_a_ledger(path: Path) -> None:
    """Never unasked: in the wrong folder, an empty desk would look as if the club's games were lost."""
    from app.ledger.maintenance.club import create_ledger
    from app.rating.rules import PRESETS

    note(f"There is no ledger at {path.absolute()}. If you have one, go to its folder, or name it with --db FILE.")
    confirm("Start a new one here?")
    create_ledger(path, click.prompt("The club's name", DEFAULT_CLUB_NAME, err=True), PRESETS["club"])
