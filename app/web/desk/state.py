"""What a running desk knows. It serves one organiser, so it needs no cookies, which every local port would share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from flask import current_app

from app.ledger.transaction.change import Receipt
from app.ledger.transaction.ledger import Ledger, reading
from app.web.desk.uploads import Uploads


class Done(NamedTuple):
    """A form that was carried out, and the page that tells of it."""

    receipt: Receipt
    address: str


@dataclass
class Desk:
    ledger: Path
    uploads: Uploads
    club: str = ""
    """As last read, so that a page can be drawn while the ledger cannot be."""
    token: str = field(default_factory=secrets.token_urlsafe)
    done: dict[str, Done] = field(default_factory=dict)
    one_at_a_time: Lock = field(default_factory=Lock)
    night: dict[str, str] = field(default_factory=dict)
    night_ends: datetime = datetime.min


def desk() -> Desk:
    running: Desk = current_app.extensions["desk"]
    return running


@contextmanager
def viewing() -> Iterator[Ledger]:
    """No transaction outlasts a request, so the command line can be used meanwhile."""
    with reading(desk().ledger) as ledger:
        desk().club = ledger.name
        yield ledger
