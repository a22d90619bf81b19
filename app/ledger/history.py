"""What was changed, and why."""

from collections.abc import Collection
from typing import NamedTuple

from app.domain.actors import Actor
from app.ledger.log.deed import Deed, from_stored
from app.ledger.transaction.ledger import CurrentNames, Ledger
from app.storage import log


class LogRecord(NamedTuple):
    id: int
    at: str
    action: str
    summary: str
    reason: str | None
    actor: Actor | None
    deeds: tuple[Deed, ...]
    """`deeds` are empty in the entries of format 0001, which have only their summary."""
    note: str | None
    """The note is never public."""
    reason_withheld: bool
    """The reason is kept from the site and the bulletin."""


def read_log(
    ledger: Ledger, player: int | None = None, last: int | None = None, *, in_words: bool = False
) -> list[LogRecord]:
    """The oldest entry comes first."""
    if player is None:
        return log_records(ledger, last=last, in_words=in_words)
    identities = [each.id for each in ledger.roster.identities(player)]
    return log_records(ledger, log.entries_about(ledger.store, identities), last, in_words=in_words)


def log_records(
    ledger: Ledger, ids: Collection[int] | None = None, last: int | None = None, *, in_words: bool = False
) -> list[LogRecord]:
    names, records = CurrentNames(ledger, in_words=in_words), []
    for entry in log.entries(ledger.store, ids, last):
        deeds: tuple[Deed, ...] = from_stored(entry.deeds)
        summary = entry.summary or "\n".join(deed.words(names) for deed in deeds)
        records.append(
            LogRecord(
                entry.id,
                entry.at,
                entry.action,
                summary,
                entry.reason,
                entry.actor,
                deeds,
                entry.note,
                entry.reason_withheld,
            )
        )
    return records
