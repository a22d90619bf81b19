"""Check-ins from the hall, and what became of the results that members reported there."""

from app.domain.boards import Claim
from app.domain.references import PlayerRef
from app.ledger.log.deed import Deed, Names
from app.storage.log import CHECK_IN


class MemberSaid(Deed, kind="member said"):
    player: PlayerRef
    claim: str

    def words(self, names: Names) -> str:
        return f"{names.player(self.player)} said {Claim(self.claim).result or 'it was not played'}"


class ReportAccepted(Deed, kind="report accepted", action="report accept"):
    white: PlayerRef
    black: PlayerRef
    said: tuple[MemberSaid, ...]

    def words(self, names: Names) -> str:
        return f"Accepted {self._report(names)}"

    def _report(self, names: Names) -> str:
        said = ", and ".join(each.words(names) for each in self.said)
        return f"the members' report of {names.player(self.white)} against {names.player(self.black)}: {said}."


class ReportRejected(ReportAccepted, kind="report rejected", action="report reject"):
    def words(self, names: Names) -> str:
        return f"Rejected {self._report(names)}"


class CheckedIn(Deed, kind="checked in", action=CHECK_IN):
    player: PlayerRef
    is_here: bool

    def words(self, names: Names) -> str:
        return f"{names.player(self.player)} {'is here' if self.is_here else 'has left for the evening'}."
