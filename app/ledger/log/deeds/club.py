"""What is done to the club itself."""

from dataclasses import dataclass

from app.ledger.log.deed import Deed, Names, Typed


@dataclass(frozen=True)
class LedgerStarted(Deed, kind="ledger started", action="init"):
    club: Typed
    rules: Typed

    def words(self, names: Names) -> str:
        return f"Ledger of {self.club}, under the {self.rules} rules."


@dataclass(frozen=True)
class ClubRenamed(Deed, kind="club renamed", action="club"):
    before: Typed
    after: Typed

    def words(self, names: Names) -> str:
        return f"Club renamed from {self.before} to {self.after}."
