"""Results go to standard output or a file; notes and warnings to standard error."""

import codecs
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

import click

from app.cli.base import ledger_path, remembered
from app.cli.options import FORMAT_KEY, FORMATS_KEY, OUTPUT_KEY
from app.cli.progress import progress_bar
from app.cli.remedies import fitted_to, for_the_terminal
from app.domain.errors import Refusal
from app.domain.files import replacing
from app.domain.language import ENGLISH, speaking
from app.domain.messages import Words
from app.reports.formats import format_for, write
from app.reports.formats.terminal import lines_of, sections_of
from app.reports.newsletter import Newsletter
from app.reports.report import Document, Report, Section

_BINARY_FORMATS = ("xlsx", "pdf")
_BLOCK = 1 << 20


def say(message: Words) -> None:
    click.echo(fitted_to(sys.stdout, message))


@speaking(ENGLISH)
def note(message: Words) -> None:
    click.echo(fitted_to(sys.stderr, message), err=True)


@speaking(ENGLISH)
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
            raise Refusal(
                "A terminal cannot show {named}. Write a file instead, with --output FILE.{named}.",
                code="format-needs-a-file",
                named=named,
            )
        return named or allowed[0]
    refuse_to_overwrite_the_ledger(path)
    ending = path.suffix.lower().removeprefix(".")
    if named and ending != named and ending in allowed:
        raise Refusal(
            "--format {named} does not fit the name {path!r}. Leave it out; the ending is enough.",
            code="format-and-name-differ",
            named=named,
            path=path.name,
        )
    return named or format_for(path, allowed)


def show(content: Report | Document | Newsletter) -> None:
    """The report goes out in the format, and to the place, that the options of `shown_as` name."""
    chosen = chosen_format()
    with _delivering(as_text=chosen == "table") as file, progress_bar() as progress:
        progress("Writing", 0, 0)
        _lay_out(content, chosen, file)


def show_sections(*sections: Section) -> None:
    show(Document(sections, Report("", (), ())))


def deliver(content: bytes) -> None:
    with _delivering(as_text=False) as file:
        file.write(content)


@contextmanager
def _delivering(*, as_text: bool) -> Iterator[IO[bytes]]:
    """Once all is written, the output goes to --output, whole or not at all, or else to standard output.

    Until then a long one waits in a file with no name, of which nothing is left if the program is killed.
    """
    with SpooledTemporaryFile(_BLOCK) as file:
        yield file
        file.seek(0)
        if path := output_file():
            refuse_to_overwrite_the_ledger(path)
            with replacing(path) as scratch, scratch.open("wb") as target:
                shutil.copyfileobj(file, target)
            note(f"Wrote {path}.")
        elif as_text:  # The screen has an encoding of its own.
            for lines in iter(partial(file.readlines, _BLOCK), []):
                click.echo(b"".join(lines).decode(errors="surrogatepass"), nl=False)
        else:
            # Excel needs a CSV file's byte order mark, but a program at the end of a pipe trips over it.
            click.echo(file.read(_BLOCK).removeprefix(codecs.BOM_UTF8), nl=False)
            for block in iter(partial(file.read, _BLOCK), b""):
                click.echo(block, nl=False)


def refuse_to_overwrite_the_ledger(path: Path) -> None:
    ledger = ledger_path()
    try:
        is_the_ledger = path.samefile(ledger)
    except OSError:
        return
    if is_the_ledger:
        raise Refusal("{path} is the ledger itself. Name another file.", code="output-is-the-ledger", path=path)


def _lay_out(content: Report | Document | Newsletter, chosen: str, file: IO[bytes]) -> None:
    if isinstance(content, Newsletter):
        from app.reports.formats.newsletters import render_newsletter

        file.write(render_newsletter(content, chosen))
    elif chosen != "table":
        write(content.data if isinstance(content, Document) else content, chosen, file)
    else:
        on_terminal = not output_file() and sys.stdout.isatty()
        sections = content.sections if isinstance(content, Document) else sections_of(content)
        width = shutil.get_terminal_size().columns if on_terminal else None
        for line in lines_of(sections, styled=on_terminal, width=width, say=for_the_terminal):
            file.write(f"{line}\n".encode(errors="surrogatepass"))
