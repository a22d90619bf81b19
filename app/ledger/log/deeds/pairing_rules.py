"""What is done to the rules of a pairing."""

from app.domain.references import EventRef, PlayerRef
from app.domain.words import listed
from app.ledger.log.deed import Deed, Names
from app.pairing.rules import RuleKind


class KeptApart(Deed, kind="kept apart", action="event apart"):
    event: EventRef | None
    players: tuple[PlayerRef, ...]

    def worded(self, sentence: str, names: Names) -> str:
        where = names.event(self.event) if self.event else "Club night"
        return sentence.format(where=where, players=listed([names.player(each) for each in self.players]))

    def words(self, names: Names) -> str:
        return self.worded("{where}: {players} are kept apart.", names)


class MayMeet(KeptApart, kind="may meet", action="event apart"):
    def words(self, names: Names) -> str:
        alone = "{where}: {players} may meet anybody."
        return self.worded("{where}: {players} may meet." if len(self.players) > 1 else alone, names)


class RuleLifted(KeptApart, kind="pairing rule lifted", action="event lift"):
    rule_kind: str

    def words(self, names: Names) -> str:
        sentences = {
            RuleKind.APART: "{where}: the rule that kept {players} apart is taken back.",
            RuleKind.ACCELERATED: "{where}: the extra pairing points of {players} are taken back.",
            RuleKind.ABSENT: "{where}: the booked absence of {players} is taken back.",
        }
        return self.worded(sentences[RuleKind(self.rule_kind)], names)
