"""One request to the hall: who is asking, what they may see, and carrying out what they send."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from threading import BoundedSemaphore, Lock, RLock
from typing import Any, NamedTuple, TypeVar

from flask import Response, current_app, request

from app.domain.actors import Actor
from app.domain.errors import HallRefusal, Refusal
from app.domain.language import ENGLISH, Language, speaking, tr
from app.ledger.hall.boards import BoardFinder, boards_by_number
from app.ledger.hall.evening import Evening, evening_of, state_of
from app.ledger.hall.presence import in_the_room
from app.ledger.perform import Approval, perform
from app.ledger.public.languages import language_of
from app.ledger.rounds.attendance import who_is_here
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger, reading
from app.web.hall import gate, limits

Value = TypeVar("Value")

_COOKIE, _REMEMBERED_SECONDS = "clubledger-player", 365 * 24 * 3600


@dataclass
class Hall:
    ledger: Path
    waiting_writes: BoundedSemaphore = field(default_factory=lambda: BoundedSemaphore(limits.MOST_WAITING_WRITES))
    one_write: Lock = field(default_factory=Lock)
    language: Language = ENGLISH
    """The language is as it was last read, so that a phone is refused in it without a look at the ledger."""
    _lock: RLock = field(default_factory=RLock)
    _state: Hashable = None
    _worked_out: dict[Hashable, Any] = field(default_factory=dict)

    def note_language(self, ledger: Ledger) -> Language:
        """A catalogue that is being edited, and is broken for now, does not close the hall."""
        with suppress(Refusal):
            self.language = language_of(ledger)
        return self.language

    def remembered(self, ledger: Ledger, key: Hashable, work_out: Callable[[], Value]) -> Value:
        """A hundred phones ask the same, so it is worked out once for each state of the ledger."""
        state = state_of(ledger), (language := self.language)
        with self._lock:
            if state != self._state:
                self._state, self._worked_out = state, {}
            if key not in self._worked_out:
                with speaking(language):
                    self._worked_out[key] = work_out()
            value: Value = self._worked_out[key]
            return value


class Visit(NamedTuple):
    ledger: Ledger
    evening: Evening
    player: int | None
    """This player's name was picked on the phone."""

    @property
    def checked_in(self) -> set[int]:
        return who_is_here(self.ledger, self.ledger.today)

    @property
    def present(self) -> set[int]:
        return in_the_room(self.ledger, self.ledger.today, self.evening.rounds)


class Busy(HallRefusal):
    pass


def hall() -> Hall:
    running: Hall = current_app.extensions["hall"]
    return running


def is_helper() -> bool:
    return request.environ[gate.ROLE] is Actor.HELPER


def evening_in(ledger: Ledger) -> Evening:
    return hall().remembered(ledger, "evening", lambda: evening_of(ledger))


def board_finder(ledger: Ledger) -> BoardFinder:
    return lambda key: hall().remembered(ledger, key, lambda: boards_by_number(ledger, key))


@contextmanager
def visiting() -> Iterator[Visit]:
    with reading(hall().ledger) as ledger, speaking(hall().note_language(ledger)):
        evening = evening_in(ledger)
        yield Visit(ledger, evening, evening.marks.get(request.cookies.get(_COOKIE, "")))


def remember_player(response: Response, evening: Evening, player: int) -> None:
    """The name is kept for next week too, when the secret is another."""
    response.set_cookie(_COOKIE, evening.mark_of(player), _REMEMBERED_SECONDS, httponly=True, samesite="Lax")


def carry_out(step: Callable[[Change], object], actor: Actor) -> None:
    """Phones queue here and not at the file's lock, where they would crowd out the desk."""
    running = hall()
    if not running.waiting_writes.acquire(blocking=False):
        raise Busy(tr("The hall is busy. Wait a few seconds, then try again."), code="hall-busy")
    try:
        # What a step stores is for the desk, which is in English.
        with running.one_write, speaking(ENGLISH):
            _, receipt = perform(running.ledger, step, Approval(actor=actor))
    finally:
        running.waiting_writes.release()
    if not receipt.committed:
        raise HallRefusal(
            tr("That would change a published list, so the organiser has to do it at the desk."), code="would-restate"
        )
