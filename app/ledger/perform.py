"""Carrying out a step: all of it or none, and only with a yes where it rewrites or removes something."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from app.domain.actors import Actor
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.names import tidy
from app.domain.progress import Progress, no_progress
from app.ledger.public.corrections import tell_erratum
from app.ledger.revisions.restatement import restate
from app.ledger.transaction.change import Change, Receipt
from app.storage.files.backups import back_up_automatically
from app.storage.files.second_place import copy_to, second_place_of
from app.storage.files.site_copy import drop_pages
from app.storage.files.transactions import transaction, wipe_free_pages

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Approval:
    yes: bool = False
    previewed: int | None = None
    """The yes holds only for this version of the ledger, which is the one that the preview showed."""
    dry_run: bool = False
    reason: str | None = None
    actor: Actor = Actor.TERMINAL
    note: str | None = None
    publish_reason: bool = False


UNASKED = Approval()


def perform(
    path: Path, step: Callable[[Change], Outcome], approval: Approval = UNASKED, progress: Progress = no_progress
) -> tuple[Outcome, Receipt]:
    """A preview is the step itself, rolled back, so no lock is held while somebody thinks about the question."""
    with transaction(path, write=True) as store:
        reason, note = (tidy(text or "") or None for text in (approval.reason, approval.note))
        change = Change(store, progress, reason, approval.actor, note, publish_reason=approval.publish_reason)
        change.evening = store.put(change.evening)
        receipt = change.receipt
        outcome = step(change)
        change.write_log()
        restate(change)
        tell_erratum(change)
        outdated = approval.previewed not in (None, receipt.version)
        if approval.dry_run or outdated or (receipt.question and not approval.yes):
            return outcome, receipt
        if change.backup_occasion:
            progress("Backing up", 0, 0)
            receipt.backup = back_up_automatically(path, change.backup_occasion)
        progress("Saving", 0, 0)
        store.commit()
        receipt.committed = True
    if change.wipes_free_pages:
        drop_pages(path)
    if change.wipes_free_pages and (failure := wipe_free_pages(path)):
        change.warn(
            Message(
                "The file could not be compacted ({failure}). Run the same erase again, naming the id.",
                code="not-compacted",
                failure=failure,
            )
        )
    if change.backup_occasion and (place := second_place_of(path)):
        try:
            copy_to(path, place, change.backup_occasion)
        except Refusal as refusal:
            change.warn(
                Message(
                    "The step is saved, but has no second backup. {why}", code="no-second-backup", why=refusal.message
                )
            )
    return outcome, receipt
