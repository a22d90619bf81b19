"""Putting the site online."""

import sys
from dataclasses import replace

import click

from app.cli.base import Command, ledger_path, remembered
from app.cli.options import DRY_RUN_KEY, YES_KEY, remembered_option
from app.cli.output import note, say, warn
from app.cli.progress import progress_bar
from app.cli.steps import carry_out, confirm, viewing
from app.domain.errors import Refusal


@click.command(
    cls=Command,
    examples=[
        "publish --to sftp://ada@host.example/~/public_html/ratings --web club.example/ratings",
        "publish --to https://github.com/club/site.git",
        "publish",
    ],
)
@click.option("--to", metavar="ADDRESS", help="A folder, or an sftp, ftps or git address. It is remembered.")
@click.option("--web", metavar="URL", help="Where members read the site.")
@click.option("--host-key", metavar="FINGERPRINT", help="Trust this key of an SSH server from now on.")
@click.option("--forget", is_flag=True, help="Stop publishing. The site stays where it is.")
@remembered_option(YES_KEY, "--yes", "-y", is_flag=True, help="Answer yes, where it asks first.")
@remembered_option(DRY_RUN_KEY, "--dry-run", is_flag=True, help="Test the connection, and send nothing.")
def publish(to: str | None, web: str | None, host_key: str | None, forget: bool) -> None:
    """Put the club's site online, or bring it up to date.

    Only what changed is sent, and other people's files are never touched. A password is asked for once and kept in
    the system's keyring, or is read from CLUBLEDGER_PUBLISH_PASSWORD.
    """
    from app.online import publishing
    from app.online.hosts import PasswordNeeded, UnknownHost

    if forget:
        if to or web or host_key:
            raise click.UsageError("--forget goes with no address. Give one or the other.")
        return _forget()
    request = publishing.Request(to, web, host_key, None, bool(remembered(YES_KEY)), bool(remembered(DRY_RUN_KEY)))
    previewed = None
    while True:
        try:
            with progress_bar() as progress:
                outcome = publishing.publish(ledger_path(), request, progress)
        except UnknownHost as unknown:
            confirm(unknown.message)
            note(f"The host's key is {unknown.key}.")
            request = replace(request, host_key=unknown.key)
            continue
        except PasswordNeeded as needed:
            request = replace(request, password=_ask_for_the_password(needed, was_typed=bool(request.password)))
            continue
        for message in outcome.messages:
            if not previewed or message not in previewed.messages:
                say(message)
        for warning in outcome.warnings:
            if not previewed or warning not in previewed.warnings:
                warn(warning)
        if request.dry_run:
            note("That was a dry run: nothing was sent.")
        if not outcome.question:
            return None
        confirm(outcome.question)
        previewed, request = outcome, replace(request, yes=True)


def _ask_for_the_password(needed: Refusal, *, was_typed: bool) -> str:
    """It is asked for only once, since hosts lock out an address after a few wrong ones."""
    from app.online.passwords import VARIABLE

    if was_typed:
        raise needed
    if not sys.stdin.isatty():
        raise Refusal(
            "{needed} There is no terminal to ask on, so put it in {variable}.",
            code=needed.code or "password-needed",
            needed=needed.message,
            variable=VARIABLE,
        )
    note(needed.message)
    return str(click.prompt("Password or token", hide_input=True, err=True))


def _forget() -> None:
    from app.ledger.site.destination import destination_of, forget_destination
    from app.online.publishing import clear_away

    with viewing() as ledger:
        destination = destination_of(ledger)
    if destination is None:
        say("The site is not published anywhere.")
        return
    carry_out(forget_destination)
    if not remembered(DRY_RUN_KEY):
        clear_away(ledger_path(), destination)
