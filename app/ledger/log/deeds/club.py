"""What is done to the club itself."""

from app.ledger.log.deed import Deed, Typed


class LedgerStarted(Deed, kind="ledger started", action="init"):
    club: Typed
    rules: Typed

    sentence = "Ledger of {club}, under the {rules} rules."


class ClubRenamed(Deed, kind="club renamed", action="club"):
    before: Typed
    after: Typed

    sentence = "Club renamed from {before} to {after}."
