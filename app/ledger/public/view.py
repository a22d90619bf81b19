"""The ledger under the names that anybody may read."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from app.domain.months import Month, year_of
from app.domain.names import name_key
from app.domain.publicity import ShortNames
from app.ledger.names.roster import Player, Roster
from app.ledger.public.short_names import Shortener, short_name
from app.ledger.ratings.replay import rules_in
from app.ledger.transaction.ledger import Ledger
from app.rating.listing import Shown
from app.rating.records import RatingRow
from app.storage.club import read_publicity
from app.storage.store import Store

_AGE_OF_MAJORITY = 18


class PublicLedger(Ledger):
    """A `PublicLedger` is a second view of a transaction, for queries only.

    The ledger that it is made from keeps its own names.
    """

    is_public = True
    _tells_apart_in_titles = True

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger.store, ledger.progress)
        self.choices = read_publicity(ledger.store)
        self.hides_figures = self.choices.hide_figures
        self._births = {each: ledger.roster.current(each).born for each in ledger.roster.records}
        self.shielded = () if self.choices.short_names == ShortNames.NOBODY else self.possible_children(self.this_month)
        short = {
            player.id: short_name(player.name)
            for player in ledger.roster.records.values()
            if player.id in self.shielded and player.merged_into is None and not player.erased
        }
        names = short | self._told_apart(ledger, short)
        in_titles = {player: names[player] for player in short} if self._tells_apart_in_titles else short
        self.shortener = _shortener(ledger.roster, in_titles)
        shown = {
            each: names[kept] for each in ledger.roster.records if (kept := ledger.roster.current(each).id) in short
        }
        self.roster = _RenamedRoster(ledger.store, names | shown)
        self.name = self.title(ledger.name)

    def shown(self, row: RatingRow, month: Month) -> Shown:
        """K is left out, because a K of 40 beside an established rating marks a child."""
        return super().shown(row, month)._replace(k=None)

    def possible_children(self, month: Month) -> Collection[int]:
        """A club that shortens every name, as a school does, need not have recorded any birth year."""
        if self.choices.short_names == ShortNames.EVERYBODY:
            return self._births.keys()
        oldest = min(rules_in(self, month).juniors_born_from(month), year_of(month) - _AGE_OF_MAJORITY)
        return {player for player, born in self._births.items() if born and born >= oldest}

    def title(self, text: str) -> str:
        return self.shortener.title(text)

    def outsider(self, name: str) -> str:
        return short_name(name) if self.choices.short_names == ShortNames.EVERYBODY else self.title(name)

    def _told_apart(self, ledger: Ledger, short: Mapping[int, str]) -> dict[int, str]:
        """Those who would be shown under one name each get a mark after it."""
        sharing = defaultdict(list)
        for player in self._mistakable(ledger):
            sharing[name_key(short[player.id]) if player.id in short else player.key].append(player.id)
        marks = self._marks(ledger, [players for players in sharing.values() if len(players) > 1])
        return {player: f"{short.get(player, ledger.roster.name(player))} ({mark})" for player, mark in marks.items()}

    def _mistakable(self, ledger: Ledger) -> Iterable[Player]:
        return ledger.roster

    def _marks(self, ledger: Ledger, namesakes: Sequence[Sequence[int]]) -> Mapping[int, str]:
        """Namesakes get their ids, which are in their pages' addresses."""
        return {player: str(player) for players in namesakes for player in players}


class _RenamedRoster(Roster):
    def __init__(self, store: Store, names: Mapping[int, str]) -> None:
        super().__init__(store)
        self.records |= {player: self.records[player].copy(name=name) for player, name in names.items()}


def _shortener(roster: Roster, short: Mapping[int, str]) -> Shortener:
    if not short:
        return Shortener()
    return Shortener(
        [(name, short[player]) for player in short for name in (roster.name(player), *roster.aliases(player))],
        [player.name for player in roster.records.values() if player.merged_into is None and player.id not in short],
    )
