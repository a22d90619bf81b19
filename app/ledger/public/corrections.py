"""The errata as anybody may read them."""

import re
from collections.abc import Collection

from app.domain.memberships import MEMBER
from app.ledger.log.names import CurrentNames
from app.ledger.log.queries import LogRecord
from app.ledger.periods.errata import Correction, errata
from app.ledger.public.view import PublicLedger
from app.storage import log

# An entry of format 0001 has only the organiser's text, which for these holds birth years, files and settings.
_CAUSES_WITHOUT_DEEDS = {
    "player edit": "A player's details were corrected.",
    "import games": "Games were added or corrected from a file.",
    "import players": "Players' details or starting ratings were taken from a file.",
    "import undo": "What a file had added was taken back.",
    "rules set": "The club's rules were changed.",
}
_ABOUT_AGE = re.compile(r"\b(born|birth\w*|dob|yob|age[ds]?|years? old)\b", re.IGNORECASE)
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")


def public_corrections(ledger: PublicLedger) -> list[Correction]:
    """Oldest first, with the moves of members only."""
    return [_public_correction(ledger, correction) for correction in errata(ledger)]


def _public_correction(ledger: PublicLedger, correction: Correction) -> Correction:
    cause, roster, shorten = correction.cause, ledger.roster, ledger.shortener.prose
    reason = _public_reason(cause, {roster.current(player).born for player in log.players_of(ledger.store, cause.id)})
    lists = [
        each._replace(moves=[move for move in each.moves if roster.current(move.player).membership == MEMBER])
        for each in correction.lists
    ]
    return Correction(cause._replace(summary=_public_summary(ledger, cause), reason=reason and shorten(reason)), lists)


def _public_summary(ledger: PublicLedger, cause: LogRecord) -> str:
    if not cause.deeds:
        return _CAUSES_WITHOUT_DEEDS.get(cause.action) or ledger.shortener.prose(cause.summary)
    names = CurrentNames(ledger)
    return ledger.shortener.prose("\n".join(dict.fromkeys(deed.public_words(names) for deed in cause.deeds)))


def _public_reason(cause: LogRecord, birth_years: Collection[int | None]) -> str | None:
    """None where it may tell somebody's age. A birth year is the one detail of a player that restates a list."""
    reason = cause.reason or ""
    names_a_birth_year = any(int(year) in birth_years for year in _YEAR.findall(reason))
    return None if cause.action == "player edit" or names_a_birth_year or _ABOUT_AGE.search(reason) else cause.reason
