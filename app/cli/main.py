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

from app.cli.base import DB_KEY, Group, remember
from app.cli.remedies import fitted_to
from app.cli.windows import prepare_console
from app.domain.errors import Refusal

_SECTIONS = {
    "Recording": {
        "open": "icon:open_desk",
        "init": "start:init",
        "demo": "start:demo",
        "status": "start:status",
        "player": "player:player",
        "game": "game:game",
        "event": "event:event",
        "round": "round:round_",
        "match": "match:match",
        "team": "match:team",
        "import": "imports:importing",
        "club": "start:club",
    },
    "Publishing": {
        "period": "period:period",
        "ratings": "lists:ratings",
        "explain": "lists:explain",
        "standings": "lists:standings",
        "bulletin": "news:bulletin",
        "season": "news:season",
        "honours": "honours:honours",
        "export": "export:export",
        "site": "site:site",
        "publish": "publish:publish",
        "serve": "serve:serve",
    },
    "Trust": {
        "verify": "audit:verify",
        "log": "audit:log",
        "errata": "audit:errata",
        "backup": "backups:backup",
        "restore": "backups:restore",
        "dump": "backups:dump",
        "handover": "backups:handover",
    },
    "Rules": {"rules": "rules:rules", "seeding": "seeding:seeding", "calc": "calc:calc"},
    "Shell": {"completion": "completion:completion", "icon": "icon:icon"},
}
_HOMES = {name: home for section in _SECTIONS.values() for name, home in section.items()}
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
        for title, names in _SECTIONS.items():
            self.describe_commands(ctx, formatter, title, names)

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
