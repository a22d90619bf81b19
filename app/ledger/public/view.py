"""The ledger under the names that anybody may read."""

from collections import Counter
from collections.abc import Mapping

from app.ledger.players.roster import Roster
from app.ledger.public.short_names import Shortener, short_name
from app.ledger.ratings.replay import rules_in
from app.ledger.transaction.ledger import Ledger


class PublicLedger(Ledger):
    """A second view of a transaction, for queries only. The ledger that it is made from keeps its own names."""

    def __init__(self, ledger: Ledger, *, short_junior_names: bool = False) -> None:
        super().__init__(ledger.store, ledger.progress)
        short = _short_names(ledger) if short_junior_names else {}
        self.shortener = _shortener(ledger.roster, short) if short else Shortener()
        self.roster = _RenamedRoster(ledger, short)
        self.name = self.shortener.title(ledger.name)


class _RenamedRoster(Roster):
    def __init__(self, ledger: Ledger, names: Mapping[int, str]) -> None:
        super().__init__(ledger.store)
        self.records = {
            player: record._replace(name=names.get(ledger.roster.current(player).id, record.name))
            for player, record in self.records.items()
        }


def _short_names(ledger: Ledger) -> dict[int, str]:
    oldest = rules_in(ledger, ledger.this_month).juniors_born_from(ledger.this_month)
    short = {
        player.id: short_name(player.name)
        for player in ledger.roster.records.values()
        if player.merged_into is None and (player.born or 0) >= oldest
    }
    holders = Counter(short.values())
    return {player: name if holders[name] == 1 else f"{name} ({player})" for player, name in short.items()}


def _shortener(roster: Roster, short: Mapping[int, str]) -> Shortener:
    return Shortener(
        [(name, short[player]) for player in short for name in (roster.name(player), *roster.aliases(player))],
        [player.name for player in roster.records.values() if player.merged_into is None and player.id not in short],
    )
