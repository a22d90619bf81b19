"""Results go to standard output or a file; notes and warnings to standard error."""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from app.cli.base import ledger_path, remembered
from app.cli.options import FORMAT_KEY, FORMATS_KEY, OUTPUT_KEY
from app.cli.progress import progress_bar
from app.cli.remedies import fitted_to, for_the_terminal
from app.domain.errors import Refusal
from app.domain.files import replacing
from app.domain.messages import Words
from app.reports.document import Document, Section
from app.reports.formats import format_for, render
from app.reports.formats.terminal import draw, draw_sections
from app.reports.newsletter import Newsletter
from app.reports.report import Report

_BINARY_FORMATS = ("xlsx", "pdf")


def say(message: Words) -> None:
    click.echo(fitted_to(sys.stdout, message))


def note(message: Words) -> None:
    click.echo(fitted_to(sys.stderr, message), err=True)


def warn(warning: Words) -> None:
    lead = "Warning: "
    click.echo(click.style(lead, fg="yellow", bold=True) + fitted_to(sys.stderr, warning, lead), err=True)


def output_file() -> Path | None:
    path: Path | None = remembered(OUTPUT_KEY)
    return None if path == Path("-") else path


def chosen_format() -> str:
    allowed: Sequence[str] = remembered(FORMATS_KEY) or ["table"]
    named: str | None = remembered(FORMAT_KEY)
    path = output_file()
    if path is None:
        if named in _BINARY_FORMATS and sys.stdout.isatty():
            raise Refusal(f"A terminal cannot show {named}. Write a file instead, with --output FILE.{named}.")
        return named or allowed[0]
    refuse_to_overwrite_the_ledger(path)
    ending = path.suffix.lower().removeprefix(".")
    if named and ending != named and ending in allowed:
        raise Refusal(f"--format {named} does not fit the name {path.name!r}. Leave it out; the ending is enough.")
    return named or format_for(path, allowed)


def show(content: Report | Document | Newsletter) -> None:
    """In the format, and to the place, that the options of `shown_as` name."""
    chosen = chosen_format()
    with progress_bar() as progress:
        progress("Writing", 0, 0)
        laid_out = _laid_out(content, chosen)
    if isinstance(laid_out, bytes):
        deliver(laid_out)
    else:
        click.echo(laid_out)


def show_sections(*sections: Section) -> None:
    show(Document(sections, Report("", (), ())))


def deliver(content: bytes) -> None:
    """To --output, whole or not at all, or else to standard output."""
    if path := output_file():
        refuse_to_overwrite_the_ledger(path)
        with replacing(path) as scratch:
            scratch.write_bytes(content)
        note(f"Wrote {path}.")
    else:
        # Excel needs a CSV file's byte order mark, but a program at the end of a pipe trips over it.
        click.echo(content.removeprefix("\ufeff".encode()), nl=False)


def refuse_to_overwrite_the_ledger(path: Path) -> None:
    ledger = ledger_path()
    try:
        is_the_ledger = path.samefile(ledger)
    except OSError:
        return
    if is_the_ledger:
        raise Refusal(f"{path} is the ledger itself. Name another file.")


def _laid_out(content: Report | Document | Newsletter, chosen: str) -> bytes | str:
    """Text where it is for the screen, which has an encoding of its own."""
    if isinstance(content, Newsletter):
        from app.reports.formats.newsletters import plain_text, render_newsletter

        return plain_text(content) if chosen == "table" and not output_file() else render_newsletter(content, chosen)
    if chosen != "table":
        return render(content.data if isinstance(content, Document) else content, chosen)
    if output_file():
        return f"{_drawn(content, on_terminal=False)}\n".encode()
    return _drawn(content, on_terminal=sys.stdout.isatty())


def _drawn(content: Report | Document, *, on_terminal: bool) -> str:
    width = shutil.get_terminal_size().columns if on_terminal else None
    if isinstance(content, Document):
        return draw_sections(content.sections, styled=on_terminal, width=width, say=for_the_terminal)
    return draw(content, styled=on_terminal, width=width, say=for_the_terminal)
