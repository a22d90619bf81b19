"""Who was a member when a month's lists were published."""

from collections import defaultdict
from collections.abc import Collection

from app.domain.months import Month
from app.domain.players import MEMBER
from app.ledger.transaction.ledger import Ledger
from app.storage.models import FormerMembership


class Memberships:
    def __init__(self, ledger: Ledger) -> None:
        self._roster = ledger.roster
        self._former: defaultdict[int, list[FormerMembership]] = defaultdict(list)
        for each in ledger.store.find(FormerMembership):
            self._former[each.player_id].append(each)
        self._merged = [player.id for player in ledger.roster.records.values() if player.merged_into is not None]

    def members_among(self, players: Collection[int], month: Month | None) -> set[int]:
        """None is today. Whoever took over a member's games in a merge also takes their place."""
        members = {player for player in players if self._was_member(player, month)}
        heirs = {
            self._roster.current(player).id
            for player in self._merged
            if player not in players and self._was_member(player, month)
        }
        return members | {player for player in heirs if player in players}

    def _was_member(self, player: int, month: Month | None) -> bool:
        if month is not None:
            for former in self._former.get(player, ()):
                if month <= former.last_month:
                    return former.membership == MEMBER
        record = self._roster[player]
        if record.merged_into is None:
            return record.membership == MEMBER
        return self._was_member(record.merged_into, month)
