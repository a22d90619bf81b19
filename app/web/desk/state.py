"""What a running desk knows. It serves one organiser, so it needs no cookies, which every local port would share."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from flask import current_app

from app.domain.language import speaking
from app.ledger.maintenance.home import sample_ledger
from app.ledger.public.languages import language_of
from app.ledger.transaction.change import Receipt
from app.ledger.transaction.ledger import Ledger, reading
from app.web.desk.importing.uploads import Uploads
from app.web.desk.sending import Sending
from app.web.hall.control import HallControl


class Done(NamedTuple):
    """A `Done` is a form that was carried out, and the page that tells of it."""

    receipt: Receipt
    address: str


class NoLedger(Exception):
    """A page needs a ledger, and none is chosen yet."""


@dataclass
class Program:
    """A `Program` holds what lasts until Quit, whichever ledger the desk has."""

    announce: Callable[[Path | None], None] = lambda _: None
    """`announce` lets a second click on the icon find this desk by its ledger."""
    quit: Callable[[], None] = lambda: None
    log: Path | None = None
    """`log` is where faults are written, if not in a terminal."""
    former_tokens: set[str] = field(default_factory=set)


@dataclass
class Desk:
    """Changing to another ledger makes a new desk."""

    chosen: Path | None
    uploads: Uploads
    program: Program
    club: str = "clubledger"
    """The club is as last read, so that a page can be drawn while the ledger cannot be."""
    token: str = field(default_factory=secrets.token_urlsafe)
    done: dict[str, Done] = field(default_factory=dict)
    one_at_a_time: Lock = field(default_factory=Lock)
    sending: Sending | None = None
    on_leaving: ExitStack = field(default_factory=ExitStack)
    """This stack is closed when the desk stops, or changes to another ledger."""

    @property
    def ledger(self) -> Path:
        if self.chosen is None:
            raise NoLedger
        return self.chosen

    @property
    def is_sample(self) -> bool:
        return self.chosen == sample_ledger()

    @cached_property
    def hall(self) -> HallControl:
        control = HallControl(self.ledger)
        self.on_leaving.callback(control.stop)
        return control


def desk() -> Desk:
    running: Desk = current_app.extensions["desk"]
    return running


@contextmanager
def viewing() -> Iterator[Ledger]:
    """No transaction outlasts a request, so the command line can be used meanwhile."""
    with reading(desk().ledger) as ledger:
        desk().club = ledger.name
        yield ledger


def speaking_to_members() -> AbstractContextManager[None]:
    with viewing() as ledger:
        return speaking(language_of(ledger))
