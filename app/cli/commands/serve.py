import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from app.cli.base import Command, ledger_path
from app.cli.output import note, warn
from app.cli.steps import confirm
from app.domain.actors import Actor
from app.domain.messages import Message
from app.domain.names import DEFAULT_CLUB_NAME

if TYPE_CHECKING:
    from app.web.hall.control import HallControl

DEFAULT_PORT = 8064


@click.command(cls=Command, examples=["serve", "serve --port 8065 --no-browser", "serve --hall"])
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    metavar="N",
    help=f"Default: {DEFAULT_PORT}. 0 takes any that is free.",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@click.option("--hall", is_flag=True, help="Open the hall too, for members' phones on this network.")
@click.option("--hall-address", metavar="IP", help="Which of this computer's private addresses, if it has several.")
@click.option(
    "--hall-port", type=click.IntRange(0, 65535), metavar="N", help="Default: 8164. 0 takes any that is free."
)
def serve(port: int, no_browser: bool, hall: bool, hall_address: str | None, hall_port: int | None) -> None:
    """Open the organiser's desk in a browser.

    Only this computer can reach it. Other commands can be used while it runs. If there is no ledger, it
    offers to start one. A hall that was open when the desk stopped is resumed.
    """
    import webbrowser
    from threading import Thread

    from app.web.desk.server import listening

    path = ledger_path()
    if not path.exists() and sys.stdin.isatty():
        _offer_a_ledger(path)
    with listening(path, port) as desk:
        control = desk.desk.hall
        if hall or hall_address or hall_port is not None:
            control.open(hall_address, hall_port)
        click.echo(f"The desk is at {desk.address}")
        _tell_of_the_hall(control, desk.address)
        note("Keep this window open while you use it. Ctrl-C stops it.")
        if not no_browser:
            # A browser that runs in the terminal returns only when it is closed.
            Thread(target=webbrowser.open, args=[desk.address], daemon=True).start()
        desk.run()
    note("\nThe desk is closed.")


def _tell_of_the_hall(hall: "HallControl", desk_address: str) -> None:
    if opening := hall.opening():
        click.echo(f"The hall is at {opening.address(Actor.MEMBER)}")
        note(f"Its QR codes, and what members report, are at {desk_address}hall")
    elif hall.not_resumed:
        warn(Message("The hall could not be resumed. {cause}", code="hall-not-resumed", cause=hall.not_resumed.message))


def _offer_a_ledger(path: Path) -> None:
    """A ledger is never started unasked: in the wrong folder, an empty desk would look as if the club's games were
    lost.
    """
    from app.ledger.maintenance.club import create_ledger
    from app.rating.rules import DEFAULT_PRESET, PRESETS

    note(f"There is no ledger at {path.absolute()}. If you have one, go to its folder, or name it with --db FILE.")
    confirm("Start a new one here?")
    create_ledger(path, click.prompt("The club's name", DEFAULT_CLUB_NAME, err=True), PRESETS[DEFAULT_PRESET])
