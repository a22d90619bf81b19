"""A step that writes, and what it has to tell."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from app.domain.actors import Actor
from app.domain.lists import ListName
from app.domain.messages import Message, Words
from app.domain.months import Month
from app.domain.progress import Progress
from app.domain.references import EventRef, GameRef, MatchRef, PlayerRef, Reference, TeamRef
from app.ledger.log.deed import Deed, as_stored, players_in
from app.ledger.transaction.ledger import CurrentNames, Ledger
from app.rating.listing import Shown
from app.storage import log
from app.storage.models import Base, Game, LogEntry, Player, StoredEvent, StoredMatch, Team
from app.storage.store import Store

_MODELS: dict[type[Reference], type[Base]] = {
    PlayerRef: Player,
    GameRef: Game,
    EventRef: StoredEvent,
    MatchRef: StoredMatch,
    TeamRef: Team,
}


class Move(NamedTuple):
    """A move is one player's row on a list, before and after a correction. None means that they are not on the list."""

    list_name: ListName
    month: Month
    player: int
    name: str
    before: Shown | None
    after: Shown | None

    @property
    def moves_rating(self) -> bool:
        return (self.before and self.before.figure) != (self.after and self.after.figure)


def latest_moves(moves: Iterable[Move]) -> list[Move]:
    """The moves come in order of month.

    Each list and player keeps the latest in which the rating differs, or else any.
    """
    latest: dict[tuple[ListName, int], Move] = {}
    for move in moves:
        earlier = latest.get((move.list_name, move.player))
        if move.moves_rating or not (earlier and earlier.moves_rating):
            latest[move.list_name, move.player] = move
    return list(latest.values())


@dataclass
class Restatement:
    revised: dict[ListName, list[Month]] = field(default_factory=dict)
    """These months get a new revision, by list."""
    added: list[Month] = field(default_factory=list)
    """These months lie behind the first closed one, and are published for the first time."""
    moves: list[Move] = field(default_factory=list)
    """`moves` are as `latest_moves` picks them."""


class Erratum(NamedTuple):
    """An erratum is what members will read of a correction."""

    lines: list[str]
    reason: str | None


@dataclass
class Receipt:
    """Messages hold for a preview as well as for a step that was carried out."""

    version: int
    """`version` is the version of the ledger before the step, with whatever else the step `rests_on`."""
    ids_before: dict[type[Reference], int] = field(default_factory=dict)
    messages: list[Words] = field(default_factory=list)
    warnings: list[Words] = field(default_factory=list)
    restatement: Restatement | None = None
    erratum: Erratum | None = None
    question: Words | None = None
    committed: bool = False
    backup: Path | None = None

    def created(self, record: Reference) -> bool:
        return record.id > self.ids_before.get(type(record), 0)


class Change(Ledger):
    def __init__(
        self,
        store: Store,
        progress: Progress,
        reason: str | None,
        actor: Actor,
        note: str | None = None,
        *,
        publish_reason: bool = False,
    ) -> None:
        super().__init__(store, progress)
        self.reason, self.note, self.actor = reason, note, actor
        self._publishes_reason = publish_reason
        self.receipt = Receipt(self.version(), {kind: store.last_id(model) for kind, model in _MODELS.items()})
        self.first_affected: Month | None = None
        self.backup_occasion: str | None = None
        self.wipes_free_pages = False
        self._deeds: list[Deed] = []
        self._warned: set[Message] = set()
        self._concerned: set[int] = set()

    def say(self, message: Words) -> None:
        self.receipt.messages.append(message)

    def warn(self, warning: Message) -> None:
        if warning not in self._warned:
            self._warned.add(warning)
            self.receipt.warnings.append(warning)

    def ask(self, question: Message) -> None:
        self.receipt.question = self.receipt.question or question

    def rests_on(self, unlogged: object) -> None:
        """A yes holds only while this stays as it was previewed. Reports change without a new version."""
        self.receipt.version = zlib.crc32(repr((self.receipt.version, unlogged)).encode())

    def affects(self, month: Month | None) -> None:
        """Something that this month is rated from has changed. If it is closed, the lists are restated."""
        if self.is_closed(month):
            month = self.closed.start if month is None else month
            self.first_affected = month if self.first_affected is None else min(month, self.first_affected)

    @cached_property
    def _entry(self) -> LogEntry:
        """A step has one log entry, however much it does."""
        at = datetime.now().astimezone().isoformat(timespec="seconds")
        entry = LogEntry(at=at, actor=self.actor, reason=self.reason, note=self.note)
        entry.reason_withheld = not self._publishes_reason
        return self.store.add(entry)

    @property
    def log_id(self) -> int:
        return self._entry.id

    def log(self, deed: Deed, concerning: Iterable[int] = ()) -> None:
        """The entry concerns the players whom the deed names, and these others."""
        self._deeds.append(deed)
        self._concerned.update(players_in(deed), concerning)

    def tell(self, deed: Deed, concerning: Iterable[int] = ()) -> None:
        """The organiser and the log are told the same thing."""
        self.say(deed.words(CurrentNames(self, in_words=True)))
        self.log(deed, concerning)

    def write_log(self) -> None:
        if self._deeds:
            self._entry.action, self._entry.deeds = self._deeds[-1].action, list(map(as_stored, self._deeds))
            log.concern(self.store, self.log_id, self._concerned)
