"""The errata as anybody may read them."""

from app.domain.language import phrase, tr
from app.ledger.history import LogRecord, log_records
from app.ledger.log.deed import retyped
from app.ledger.public.view import PublicLedger
from app.ledger.ratings.membership import Memberships
from app.ledger.revisions.errata import Correction, RevisedList, errata
from app.ledger.transaction.change import Change, Erratum
from app.ledger.transaction.ledger import CurrentNames

# An entry of format 0001 has only the organiser's text, which for these holds birth years, files and settings.
_CAUSES_WITHOUT_DEEDS = {
    "player edit": phrase("A player's details were corrected."),
    "import games": phrase("Games were added or corrected from a file."),
    "import players": phrase("Players' details or starting ratings were taken from a file."),
    "import undo": phrase("What a file had added was taken back."),
    "rules set": phrase("The club's rules were changed."),
}


def public_corrections(ledger: PublicLedger) -> list[Correction]:
    """The corrections come oldest first, with the moves of those who were members when each list was published."""
    memberships = Memberships(ledger)

    def of_members(revised: RevisedList) -> RevisedList:
        members = memberships.members_among({move.player for move in revised.moves}, revised.month)
        return revised._replace(moves=[move for move in revised.moves if move.player in members])

    return [Correction(_public_cause(ledger, each.cause), list(map(of_members, each.lists))) for each in errata(ledger)]


def tell_erratum(change: Change) -> None:
    """The preview of a correction shows what members will read of it."""
    restatement = change.receipt.restatement
    if restatement and restatement.revised:
        [cause] = log_records(change, [change.log_id])
        public = _public_cause(PublicLedger(change), cause)
        change.receipt.erratum = Erratum(public.summary.splitlines(), public.reason)


def _public_cause(ledger: PublicLedger, cause: LogRecord) -> LogRecord:
    reason = ledger.shortener.prose(cause.reason) if cause.reason and not cause.reason_withheld else None
    return cause._replace(summary=_public_summary(ledger, cause), reason=reason, note=None)


def _public_summary(ledger: PublicLedger, cause: LogRecord) -> str:
    if not cause.deeds:
        return str(_CAUSES_WITHOUT_DEEDS.get(cause.action, "")) or ledger.shortener.prose(cause.summary)
    names = CurrentNames(ledger)
    # Only what was typed is searched for surnames, or a junior called March or White would alter our own words.
    lines = (retyped(deed, ledger.shortener.prose).public_words(names) for deed in cause.deeds)
    return "\n".join(filter(None, dict.fromkeys(lines))) or tr("The records of an event were corrected.")
