"""The names that a ledger's ids stand for now."""

from functools import cached_property

from app.domain.references import EventRef, PlayerRef
from app.ledger.transaction.ledger import Ledger
from app.storage.events import event_names


class CurrentNames:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    def player(self, player: PlayerRef) -> str:
        return self._ledger.roster.name(player.id)

    def label(self, player: PlayerRef) -> str:
        return self._ledger.roster[player.id].label

    def event(self, event: EventRef) -> str:
        return self._ledger.title(self._events.get(event.id, event.name))

    @cached_property
    def _events(self) -> dict[int, str]:
        return event_names(self._ledger.store)
