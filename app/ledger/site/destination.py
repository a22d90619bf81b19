"""Where the club's site is published, and whether it is up to date there."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from app.domain.messages import Message
from app.domain.remedies import Action, Do
from app.ledger.log.deeds.club import DestinationChosen, DestinationForgotten
from app.ledger.public.languages import own_wording
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage.files import site_copy
from app.storage.files.site_copy import drop_pages as drop_pages
from app.storage.files.site_copy import pages_folder as pages_folder
from app.storage.files.site_copy import site_folder as site_folder
from app.storage.models import SiteDestination


class Destination(NamedTuple):
    address: str
    """The files go here. It never holds a password."""
    web: str | None = None
    """Members read the site here."""
    host_key: str | None = None
    """This is the fingerprint of an SSH server's key."""


class SiteState(NamedTuple):
    destination: Destination
    is_allowed: bool
    """This very copy of the ledger has been given a yes for this destination."""
    is_current: bool

    @property
    def notice(self) -> Message | None:
        if self.is_current:
            return None
        sentence = "The site is out of date. {publish} brings it up to date."
        return Message(sentence, code="site-out-of-date", publish=Do(Action.PUBLISH))


def destination_of(ledger: Ledger) -> Destination | None:
    stored = ledger.store.get(SiteDestination, 1)
    return Destination(stored.address, stored.web, stored.host_key) if stored else None


def choose_destination(change: Change, destination: Destination) -> None:
    change.store.put(SiteDestination(id=1, **destination._asdict()))
    change.log(DestinationChosen())


def forget_destination(change: Change) -> None:
    if stored := change.store.get(SiteDestination, 1):
        change.say(left_behind(stored.address))
        change.store.delete(stored)
        change.tell(DestinationForgotten())
    change.ask(Message("Stop publishing there?", code="forget-destination"))


def left_behind(address: str) -> Message:
    return Message(
        "Whatever was published to {address} stays there, and will not follow a correction or an erasure. "
        "Delete it with the host's own tools.",
        code="site-left-behind",
        address=address,
    )


def site_state(ledger: Ledger, ledger_path: Path) -> SiteState | None:
    """Any change makes the site out of date, since only building it could tell that no page shows the change."""
    if (destination := destination_of(ledger)) is None:
        return None
    sent, now = site_copy.last_sent(ledger_path), sending(ledger, ledger_path, destination)
    # A ledger that has gone back in time is an older copy, put here by hand.
    is_allowed = sent is not None and sent[:3] == now[:3] and sent.version <= now.version
    return SiteState(destination, is_allowed, sent == now._replace(finished=True))


def sending(ledger: Ledger, ledger_path: Path, destination: Destination) -> site_copy.Sent:
    """The mark is public, so it must not give away the salt."""
    mark = hashlib.sha256(f"site {ledger.store.club.salt}".encode()).hexdigest()[:16]
    path, wording = str(ledger_path.resolve()), own_wording(ledger)
    return site_copy.Sent(path, mark, destination.address, ledger.version(), wording, finished=False)


def note_sending(ledger_path: Path, sent: site_copy.Sent, *, finished: bool) -> None:
    site_copy.note_sent(ledger_path, sent._replace(finished=finished))
