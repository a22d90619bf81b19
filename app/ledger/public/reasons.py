"""What members will read of a correction, settled and shown when it is made."""

import re
from collections.abc import Collection

from app.domain.actors import Actor
from app.domain.messages import Message
from app.domain.remedies import Field, Fill
from app.ledger.log.queries import LogRecord, log_records
from app.ledger.public.corrections import public_cause
from app.ledger.public.view import PublicLedger
from app.ledger.transaction.change import Change, Erratum
from app.storage import log

_ABOUT_AGE = re.compile(r"\b(born|birth\w*|dob|yob|age[ds]?|years? old)\b", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


def settle_erratum(change: Change) -> None:
    """The desk has said beside the box that a reason is public. A script was written with no such word."""
    restatement = change.receipt.restatement
    if not (restatement and restatement.revised):
        return
    [cause] = log_records(change, [change.log_id])
    births = {change.roster.current(player).born for player in log.players_of(change.store, cause.id)}
    if cause.reason and change.actor != Actor.DESK and _may_tell_an_age(cause, births):
        log.withhold_reason(change.store, cause.id)
        cause = cause._replace(reason_withheld=True)
        change.warn(
            Message(
                "The reason is left off the site and the bulletin, because it may tell somebody's age. What is only "
                "for the log belongs in {note}.",
                note=Fill(Field.NOTE),
            )
        )
    public = public_cause(PublicLedger(change), cause)
    change.receipt.erratum = Erratum(public.summary.splitlines(), public.reason)


def _may_tell_an_age(cause: LogRecord, birth_years: Collection[int | None]) -> bool:
    """A birth year is the detail of a player that restates a list."""
    reason = cause.reason or ""
    names_a_birth_year = any(int(year) in birth_years for year in _YEAR.findall(reason))
    return cause.action == "player edit" or names_a_birth_year or bool(_ABOUT_AGE.search(reason))
