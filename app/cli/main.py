"""The `clubledger` command."""

import atexit
import codecs
import errno
import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from app.cli.base import DB_KEY, Group, describe_commands, remember
from app.cli.remedies import fitted_to
from app.cli.windows import prepare_console
from app.domain.errors import Refusal

_SECTIONS = {
    "Recording": {
        "open": ("icon:open_desk", "Open the desk on the ledger last used, as the icon does."),
        "init": ("start:init", "Start a new, empty ledger."),
        "demo": ("start:demo", "Build an invented club to try things on."),
        "status": ("start:status", "Show the open months, the games waiting and what to do next."),
        "player": ("player:player", "Add, show, correct, merge and erase players."),
        "game": ("game:game", "Record, list and correct games."),
        "event": ("event:event", "Add, list and change tournaments, matches and ladders."),
        "round": ("round:round_", "Pair an event's rounds, and enter their results by board."),
        "match": ("match:match", "Record a league's matches and their cards."),
        "team": ("match:team", "Show, rename, dock and merge a league's teams."),
        "import": ("imports:importing", "Bring in games and players from the files that you have."),
        "club": ("start:club", "Change the club's name and language, and what it makes public."),
    },
    "Publishing": {
        "period": ("period:period", "Close months, which rates their games and publishes the lists."),
        "ratings": ("lists:ratings", "Show a rating list."),
        "explain": ("lists:explain", "Show the working behind a rating, to check with a pencil."),
        "standings": ("lists:standings", "Rank an event or a season by points and tie-breaks."),
        "bulletin": ("news:bulletin", "Write a month's news, ready to send."),
        "season": ("news:season", "Show a season's awards, and each player's figure before and after."),
        "honours": ("honours:honours", "Keep the roll of honour."),
        "export": ("export:export", "Write games, players or an event as a file that imports again."),
        "site": ("site:site", "Write the club's web site into a folder."),
        "publish": ("publish:publish", "Put the club's site online, or bring it up to date."),
        "serve": ("serve:serve", "Open the organiser's desk in a browser."),
    },
    "Trust": {
        "verify": ("audit:verify", "Check the file, and replay every list from the games."),
        "log": ("audit:log", "Show every change, with its time and its reason."),
        "errata": ("audit:errata", "Show why each revision exists, and whom it moved."),
        "backup": ("backups:backup", "Copy the ledger, safely even while it is in use."),
        "restore": ("backups:restore", "Bring back a backup, a dump or a handover zip."),
        "dump": ("backups:dump", "Write the whole ledger as JSON, which `restore` reads."),
        "handover": (
            "backups:handover",
            "Write one zip for your successor: a verified backup and instructions.",
        ),
    },
    "Rules": {
        "rules": ("rules:rules", "Show, try and change the rating rules."),
        "seeding": ("seeding:seeding", "Order players by rating, and show where that order is in doubt."),
        "calc": ("calc:calc", "Work out what some results are worth."),
    },
    "Shell": {
        "completion": ("completion:completion", "Print the script that lets Tab complete commands and options."),
        "icon": ("icon:icon", "Put clubledger among the applications, on macOS or Linux."),
    },
}
"""Each command has its module and its summary here, so that `--help` loads none of them."""
_HOMES = {name: home for section in _SECTIONS.values() for name, (home, _) in section.items()}
INTERRUPTED = 130


class _Root(Group):
    """The root group loads only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_HOMES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _HOMES:
            return None
        module, _, attribute = _HOMES[cmd_name].partition(":")
        command: click.Command = getattr(import_module(f"app.cli.commands.{module}"), attribute)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, section in _SECTIONS.items():
            describe_commands(formatter, title, {name: summary for name, (_, summary) in section.items()})

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            from app.cli.questions import refusal_in_json

            refusal_in_json(refusal)
            raise click.ClickException(fitted_to(sys.stderr, refusal.message, "Error: ")) from refusal
        except click.UsageError as error:
            if not sys.stderr.isatty() or isinstance(error, click.exceptions.NoArgsIsHelpError):
                raise
            raise click.UsageError(fitted_to(sys.stderr, error.format_message(), "Error: "), error.ctx) from error
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
            raise click.ClickException("The disk is full, so the output is cut short. Free some room.") from error
        except (KeyboardInterrupt, click.Abort):  # The second is Ctrl-C at a question.
            words = "\nInterrupted. An unfinished step leaves the ledger as it was, and can be run again."
            click.echo(fitted_to(sys.stderr, words), err=True)
            ctx.exit(INTERRUPTED)


@click.group(
    "clubledger",
    cls=_Root,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    examples=["open", "demo", 'init --name "Riverside Chess Club"', "game add --help"],
)
@click.option(
    "--db",
    type=click.Path(path_type=Path),
    metavar="FILE",
    default="club.db",
    envvar="CLUBLEDGER_DB",
    expose_value=False,
    callback=remember(DB_KEY),
    help="The ledger. Without this: $CLUBLEDGER_DB, or else club.db in this folder.",
)
@click.version_option(package_name="clubledger", prog_name="clubledger")
def cli() -> None:
    """A rating ledger for chess clubs: record results, close each month, publish the lists."""


def _transliterate(error: UnicodeError) -> tuple[str, int]:
    from anyascii import anyascii

    assert isinstance(error, UnicodeEncodeError)
    return anyascii(error.object[error.start : error.end]) or "?", error.end


class _Nowhere(io.TextIOWrapper):
    def isatty(self) -> bool:
        """Windows calls its null device a terminal, though nobody reads it."""
        return False


def _stand_in_for_closed_streams() -> None:
    for name, mode in (("stdin", "rb"), ("stdout", "wb"), ("stderr", "wb")):
        if getattr(sys, name) is None:
            setattr(sys, name, _Nowhere(Path(os.devnull).open(mode), encoding="utf-8"))  # noqa: SIM115


def run() -> None:
    # Searching SQLAlchemy's objects for cycles, as they load and again at the exit, is a third of a short command.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    _stand_in_for_closed_streams()
    # A terminal that cannot show Ł or ½ gets L and 1/2.
    codecs.register_error("transliterate", _transliterate)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="transliterate")
    prepare_console()
    cli(prog_name="clubledger", windows_expand_args=False)
