"""Changing what the club shows to anybody."""

from app.domain.publicity import Publicity
from app.ledger.log.deeds.publicity import ChoiceMade
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage.publicity import read_publicity, save_publicity


def publicity_of(ledger: Ledger) -> Publicity:
    return read_publicity(ledger.store)


def choose_publicity(change: Change, chosen: Publicity) -> None:
    before = publicity_of(change)._asdict()
    changed = [ChoiceMade(name, value) for name, value in chosen._asdict().items() if value != before[name]]
    if not changed:
        change.say("It is like that already.")
        return
    save_publicity(change.store, chosen)
    for deed in changed:
        change.tell(deed)
    change.say("A site that is built already stays as it is until you build it again.")
