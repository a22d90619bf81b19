"""The games that were typed on this club night. The log knows them, so a restart of the desk forgets nothing."""

from datetime import datetime, timedelta
from typing import NamedTuple

from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day
from app.ledger.games.queries import find_game
from app.ledger.games.steps import set_void
from app.ledger.history import read_log
from app.ledger.log.deeds.games import GameTyped
from app.ledger.results.newcomers import hide_if_only_mistyped
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage.models import StoredEvent

# Long enough for a night that passes midnight; a desk left running must not offer last week's date.
NIGHT_LASTS = timedelta(hours=8)
_STEPS_LOOKED_AT = 300


class Occasion(NamedTuple):
    """What the next entry is likely to share with the last."""

    date: Day
    list_name: ListName | None = None
    """None for classical, where that goes without saying."""
    event: str | None = None
    round: int | None = None


def occasion_of(ledger: Ledger, entry: GameTyped) -> Occasion:
    game = entry.game
    event = ledger.store.get(StoredEvent, game.event.id) if game.event and entry.with_event else None
    usual = (event.list_name if event else None) or CLASSICAL
    list_name = None if game.list_name == usual == CLASSICAL else ListName(game.list_name)
    return Occasion(game.date, list_name, event.name if event else None, game.round if entry.with_round else None)


def typed_tonight(ledger: Ledger) -> list[GameTyped]:
    """As they were typed, newest first."""
    since = datetime.now().astimezone() - NIGHT_LASTS
    return [
        deed
        for record in reversed(read_log(ledger, last=_STEPS_LOOKED_AT))
        for deed in record.deeds
        if isinstance(deed, GameTyped) and datetime.fromisoformat(record.at) > since
    ]


def undo_entry(change: Change, game_id: int) -> None:
    set_void(change, game_id, voided=True)
    for player in find_game(change, game_id).players:
        hide_if_only_mistyped(change, player)
