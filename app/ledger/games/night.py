"""The games that were typed on this club night. The log knows them, so a restart of the desk forgets nothing."""

from datetime import datetime, timedelta

from app.ledger.games.newcomers import hide_if_only_mistyped
from app.ledger.games.queries import find_game
from app.ledger.games.steps import set_void
from app.ledger.log.deeds.games import GameSummary, GameTyped
from app.ledger.log.queries import read_log
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger

# Long enough for a night that passes midnight; a desk left running must not offer last week's date.
NIGHT_LASTS = timedelta(hours=8)
_STEPS_LOOKED_AT = 300


def typed_tonight(ledger: Ledger) -> list[GameSummary]:
    """As they were typed, newest first."""
    since = datetime.now().astimezone() - NIGHT_LASTS
    return [
        deed.game
        for record in reversed(read_log(ledger, last=_STEPS_LOOKED_AT))
        for deed in record.deeds
        if isinstance(deed, GameTyped) and datetime.fromisoformat(record.at) > since
    ]


def undo_entry(change: Change, game_id: int) -> None:
    set_void(change, game_id, voided=True)
    for player in find_game(change, game_id).players:
        hide_if_only_mistyped(change, player)
