"""What is done to events."""

from dataclasses import dataclass

from app.domain.references import EventRef
from app.domain.words import counted
from app.ledger.log.deed import Deed, Names, Typed
from app.systems.settings import SETTINGS


@dataclass(frozen=True)
class SettingChanged(Deed, kind="event setting"):
    setting: str
    before: Typed | str | None
    after: Typed | str | None

    @property
    def title(self) -> str:
        return SETTINGS[self.setting].title if self.setting in SETTINGS else self.setting

    def words(self, names: Names) -> str:
        return f"{self.title} {self.before or 'none'} -> {self.after or 'none'}"


@dataclass(frozen=True)
class EventAdded(Deed, kind="event added", action="event add"):
    event: EventRef
    settings: tuple[SettingChanged, ...]

    def words(self, names: Names) -> str:
        details = ", ".join(f"{each.title} {each.after}" for each in self.settings)
        return f"New event: {names.event(self.event)}{f' ({details})' if details else ''}."


@dataclass(frozen=True)
class EventEdited(Deed, kind="event edited", action="event edit"):
    event: EventRef
    settings: tuple[SettingChanged, ...]

    def words(self, names: Names) -> str:
        renamed = any(each.setting == "name" for each in self.settings)
        name = self.event.name if renamed else names.event(self.event)
        return f"Event {name}: {', '.join(each.words(names) for each in self.settings)}."


@dataclass(frozen=True)
class EventsMerged(Deed, kind="events merged", action="event merge"):
    duplicate: EventRef
    kept: EventRef
    games: int

    def words(self, names: Names) -> str:
        duplicate, kept = names.event(self.duplicate), names.event(self.kept)
        return f"Event {duplicate} merged into {kept}, with {counted(self.games, 'game')}."


@dataclass(frozen=True)
class EventRemoved(Deed, kind="event removed", action="event remove"):
    event: EventRef

    def words(self, names: Names) -> str:
        return f"Removal of the event {names.event(self.event)}."


@dataclass(frozen=True)
class EventEmptied(Deed, kind="event emptied", action="game edit"):
    event: EventRef

    def words(self, names: Names) -> str:
        return f"The event {names.event(self.event)} has no game left, and is removed."
