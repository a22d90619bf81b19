"""The club's static site."""

from pathlib import Path

import click

from app.cli.base import Command, ledger_path
from app.cli.output import say, warn
from app.cli.progress import progress_bar
from app.domain.words import counted


@click.command(cls=Command, examples=["site public"])
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def site(folder: Path) -> None:
    """Write the club's web site into a folder.

    It works from the folder or on any web host. Run it again after each close: it replaces its own files and touches
    no others.
    """
    from app.reports.site import write_site

    with progress_bar() as progress:
        written, _, warnings = write_site(ledger_path(), folder, progress=progress)
    say(
        f"The site is in {folder}: {counted(written.files, 'file')}, of which {written.changed:,} new or changed"
        + (f"; {written.removed:,} removed." if written.removed else ".")
    )
    say(f"Open {(folder / 'index.html').resolve().as_uri()}")
    for warning in warnings:
        warn(warning)
