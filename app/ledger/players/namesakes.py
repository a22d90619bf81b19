"""The numbers that tell namesakes apart in exported tables."""

from app.ledger.transaction.ledger import Ledger
from app.storage.models import Alias, AliasKind

_CLEAR_OF_BROUGHT_IDS = 1_000_000


class NamesakeIds:
    """A player is told by their own id, unless they came from another ledger's export: then they keep the number it
    gave them.
    """

    def __init__(self, ledger: Ledger) -> None:
        self._roster = ledger.roster
        brought = ledger.store.find(Alias, kind=AliasKind.NAMESAKE)
        self._brought = {alias.player_id: int(alias.key) for alias in brought}

    def of(self, player: int) -> int:
        if player in self._brought:
            return self._brought[player]
        namesakes = self._roster.called_in_any_order(self._roster[player].key)
        taken = any(self._brought.get(each.id) == player for each in namesakes)
        return player + _CLEAR_OF_BROUGHT_IDS if taken else player

    def was_brought(self, player: int) -> bool:
        return player in self._brought

    def bring(self, player: int, number: int) -> None:
        self._brought[player] = number
        self._roster.add_alias(player, AliasKind.NAMESAKE, str(number))

    def where_needed(self) -> dict[int, int]:
        """An id is given for every player whose name alone, read by an import, could mean somebody else."""
        roster = self._roster
        return {
            player.id: self.of(player.id)
            for player in roster
            if len({*roster.called_in_any_order(player.key), *roster.erased_as(player.key)}) > 1
        }
