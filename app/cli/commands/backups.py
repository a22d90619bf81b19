"""Copies of the ledger, and bringing one back."""

import os
import sys
from pathlib import Path

import click

from app.cli.base import Command, ledger_path, remembered
from app.cli.options import FILE, YES_KEY, remembered_option
from app.cli.output import note, refuse_to_overwrite_the_ledger, say, warn
from app.cli.progress import progress_bar
from app.cli.remedies import for_the_terminal
from app.cli.steps import confirm
from app.domain.errors import Refusal

_yes = remembered_option(YES_KEY, "--yes", "-y", is_flag=True, help="Replace a file that is there.")


@click.command(cls=Command, examples=["backup", "backup /media/stick", "backup end-of-season.db"])
@click.argument("file", type=click.Path(readable=False), required=False)
@click.option("--regularly", is_flag=True, help="Make the folder FILE the second place for automatic backups.")
@click.option("--afresh", is_flag=True, help="Replace all automatic backups with a fresh one, as after an erasure.")
@_yes
def backup(file: str | None, regularly: bool, afresh: bool) -> None:
    """Copy the ledger, safely even while it is in use.

    FILE may be a folder. Without it, the copy goes into the .backups folder beside the ledger.
    """
    from app.ledger.safety.backup import back_up, place_for_backup

    if afresh:
        if file or regularly:
            raise click.UsageError("--afresh takes no FILE and no --regularly.")
        _back_up_afresh()
        return
    if regularly and not file:
        raise click.UsageError("Name the folder that --regularly is for.")
    if file and (regularly or file.endswith(("/", os.sep))) and not Path(file).is_dir():
        raise Refusal(
            "There is no folder {file}. Make it, or plug its disk in, then try again.", code="no-such-folder", file=file
        )
    if file and regularly:
        _choose_second_place(Path(file))
        return
    target = place_for_backup(ledger_path(), Path(file) if file else None)
    _ask_before_replacing(target)
    with progress_bar() as progress:
        fault = back_up(ledger_path(), target, progress)
    say(f"Backed up to {target}.")
    if fault:
        warn(fault)


@click.command(cls=Command, examples=["dump club.json"])
@click.argument("file", metavar="FILE.json", type=FILE)
@_yes
def dump(file: Path) -> None:
    """Write the whole ledger as JSON, which `restore` reads."""
    from app.ledger.safety import backup

    _ask_before_replacing(file)
    with progress_bar() as progress:
        fault = backup.dump(ledger_path(), file, progress)
    say(f"Dumped to {file}.")
    if fault:
        warn(fault)


@click.command(cls=Command, examples=["restore end-of-season.db", "--db copy.db restore club.json"])
@click.argument("file", type=FILE)
@_yes
@click.option("--dry-run", is_flag=True, help="Check FILE and show what would be undone, and change nothing.")
def restore(file: Path, dry_run: bool) -> None:
    """Bring back a backup, a dump or a handover zip.

    FILE is verified first. A ledger that is already there is replaced only after a yes, and a copy of it is kept.
    The automatic backups are in the .backups folder beside the ledger.
    """
    from app.ledger.safety.restore import Restoration

    ledger = ledger_path()
    with Restoration(file, ledger) as restoration:
        with progress_bar() as progress:
            preview = restoration.prepare(progress)
        say(preview)
        agreed = None
        while (replaced := restoration.what_is_replaced()) not in (None, agreed):
            if agreed:
                note("The ledger has changed since that preview. This is how it looks now:")
            say(replaced)
            if dry_run:
                break
            confirm(f"Replace {ledger}?")
            agreed = replaced
        if dry_run:
            note("That was a dry run: nothing was changed.")
            return
        kept = restoration.finish()
    say(f"Restored {ledger}." + (f" The file that it replaced is kept in {kept}." if kept else ""))


@click.command(cls=Command, examples=["handover handover.zip"])
@click.argument("file", metavar="FILE.zip", type=FILE)
@_yes
def handover(file: Path) -> None:
    """Write one zip for your successor: a verified backup and instructions."""
    from app.reports.records.handover import write_handover

    _ask_before_replacing(file)
    with progress_bar() as progress:
        write_handover(ledger_path(), file, progress)
    say(f"Wrote {file}.")


def offer_to_replace_backups() -> None:
    """This is the second question of an erasure. It has no default, since neither answer is safe from habit."""
    from app.ledger.safety.erased_names import BACKUPS_STAY, question_about_backups

    if question := question_about_backups(ledger_path()):
        if remembered(YES_KEY) or (sys.stdin.isatty() and click.confirm(for_the_terminal(question), None, err=True)):
            _replace_backups()
        else:
            warn(BACKUPS_STAY)


def _back_up_afresh() -> None:
    from app.ledger.safety.erased_names import question_about_backups

    if question := question_about_backups(ledger_path()):
        confirm(question)
    _replace_backups()


def _replace_backups() -> None:
    from app.ledger.safety.erased_names import replace_backups

    with progress_bar() as progress:
        done = replace_backups(ledger_path(), progress)
    for message in done.messages:
        say(message)
    for warning in done.warnings:
        warn(warning)


def _choose_second_place(folder: Path) -> None:
    from app.ledger.safety.erased_names import warning_on_leaving
    from app.ledger.safety.places import Place
    from app.ledger.safety.second_place import choose_second_place, second_place_of

    former = second_place_of(ledger_path())
    copy = choose_second_place(ledger_path(), Place(f"The folder {folder.absolute()}", folder))
    say(f"Backed up to {copy}. Another copy goes there after each close and correction.")
    if warning := warning_on_leaving(former, ledger_path()):
        warn(warning)


def _ask_before_replacing(target: Path) -> None:
    refuse_to_overwrite_the_ledger(target)
    if target == Path("-") or (target.exists() and not target.is_file()):
        raise Refusal("{target} is not a file. Give the name of a file to write.", code="not-a-file", target=target)
    if target.exists():
        confirm(f"{target} exists. Replace it?")
