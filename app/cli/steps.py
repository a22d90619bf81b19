"""How a command reaches the ledger: to read it, or to carry out a step after a preview and a question."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

import click

from app.cli.base import ledger_path, remembered
from app.cli.options import DRY_RUN_KEY, NOTE_KEY, PUBLISH_REASON_KEY, REASON_KEY, YES_KEY
from app.cli.output import chosen_format, note, output_file, say, show, show_sections, warn
from app.cli.progress import progress_bar
from app.cli.remedies import for_the_terminal
from app.domain.errors import Refusal
from app.domain.language import ENGLISH, Language, speaking
from app.domain.messages import Words, items, joined
from app.reports.formats import PUBLIC_FORMATS
from app.reports.report import Report

if TYPE_CHECKING:
    from app.ledger.transaction.change import Change, Receipt
    from app.ledger.transaction.ledger import Ledger

Outcome = TypeVar("Outcome")


@contextmanager
def viewing() -> Iterator["Ledger"]:
    """A command gathers inside this block and prints afterwards: a slow reader of the output would keep the ledger
    locked.
    """
    from app.ledger.transaction.ledger import reading

    with progress_bar() as progress, reading(ledger_path(), progress) as ledger:
        yield ledger


@contextmanager
def viewing_for_readers(*, public: bool = False) -> Iterator["Ledger"]:
    with viewing() as ledger:
        speak_to_readers(ledger, public=public)
        yield _for_readers(ledger, public=public)


def speak_to_readers(ledger: "Ledger", *, public: bool = False) -> None:
    """The readers' language is in force for the rest of the command."""
    click.get_current_context().with_resource(speaking(_readers_language(ledger, public=public)))


@contextmanager
def as_readers_see(change: "Change") -> Iterator["Ledger"]:
    """A step gathers a sheet here, so that its own messages stay in English. `show_to_readers` then draws the sheet."""
    with speaking(_readers_language(change)):
        yield _for_readers(change)


def show_to_readers(report: Report) -> None:
    with viewing() as ledger:
        speak_to_readers(ledger)
    show(report)


def _readers_language(ledger: "Ledger", *, public: bool = False) -> Language:
    from app.ledger.public.languages import language_of

    return language_of(ledger) if _is_a_sheet() or (public and chosen_format() not in ("csv", "json")) else ENGLISH


def _for_readers(ledger: "Ledger", *, public: bool = False) -> "Ledger":
    """The ledger is seen under the public names, where the chosen format is one to pin up or send out."""
    if not public and not _is_a_sheet():
        return ledger
    from app.ledger.public.view import PublicLedger

    return PublicLedger(ledger)


def _is_a_sheet() -> bool:
    """The table that the organiser reads in the terminal becomes a sheet once it is saved as a text file."""
    chosen = chosen_format()
    return chosen in PUBLIC_FORMATS or (chosen == "table" and output_file() is not None)


def carry_out(step: Callable[["Change"], Outcome]) -> Outcome:
    """The step runs as the options of `approvable` say."""
    from app.ledger.perform import Approval, perform

    approval = Approval(
        bool(remembered(YES_KEY)),
        None,
        bool(remembered(DRY_RUN_KEY)),
        remembered(REASON_KEY),
        note=remembered(NOTE_KEY),
        publish_reason=bool(remembered(PUBLISH_REASON_KEY)),
    )
    previewed: Receipt | None = None
    while True:
        with progress_bar() as progress:
            outcome, receipt = perform(ledger_path(), step, approval, progress)
        if previewed and receipt.committed:
            for warning in receipt.warnings[len(previewed.warnings) :]:
                warn(warning)
        else:
            if previewed:
                note("The ledger has changed since that preview. This is how it looks now:")
            _tell(receipt)
        if approval.dry_run:
            note("That was a dry run: nothing was changed.")
            return outcome
        if receipt.committed:
            if receipt.question or receipt.backup:
                note(f"Done. The ledger as it was is kept in {receipt.backup}." if receipt.backup else "Done.")
            return outcome
        confirm(receipt.question or "Go ahead?")
        previewed, approval = receipt, replace(approval, yes=True, previewed=receipt.version)


def confirm(question: Words) -> None:
    """`confirm` returns only on a yes."""
    if remembered(YES_KEY):
        return
    if not sys.stdin.isatty():
        raise Refusal(
            "{question} Nothing was changed, because there is no terminal to ask on. Add --yes to go ahead.",
            code="needs-a-yes",
            question=question,
        )
    if not click.confirm(for_the_terminal(question), err=True):
        raise Refusal("Stopped. Nothing was changed.", code="stopped")


def _tell(receipt: "Receipt") -> None:
    for message in receipt.messages:
        say(message)
    if receipt.restatement:
        from app.reports.ratings.errata import restatement_section

        show_sections(restatement_section(receipt.restatement))
    if erratum := receipt.erratum:
        reason = [f"Reason: {erratum.reason}"] if erratum.reason else []
        note(joined(["Members will read, on the site and in the bulletin:", items([*erratum.lines, *reason])], ""))
    for warning in receipt.warnings:
        warn(warning)
