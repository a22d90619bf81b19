"""The ledger under the names that the hall shows: juniors as the club has chosen, and nobody by id or birth year."""

from collections import defaultdict
from collections.abc import Sequence

from app.domain.lists import LISTS
from app.domain.names import name_key
from app.ledger.hall.presence import can_be_picked
from app.ledger.public.view import PublicLedger
from app.ledger.ratings.lists import current_lists
from app.ledger.transaction.ledger import Ledger

_ERASED = "A former player"


def hall_view(ledger: Ledger) -> PublicLedger:
    view = PublicLedger(ledger)
    records = view.roster.records
    names = {
        player: _ERASED if record.erased else record.name.removesuffix(f" ({player})")
        for player, record in records.items()
    }
    sharing = defaultdict(list)
    for player, record in records.items():
        if can_be_picked(record):
            sharing[name_key(names[player])].append(player)
    if namesakes := [players for players in sharing.values() if len(players) > 1]:
        _, lists = current_lists(ledger, [player for players in namesakes for player in players])
        for players in namesakes:
            rows = [[lists[each][player] for each in LISTS if player in lists[each]] for player in players]
            ratings = [next((row.rating for row in own if row.rating), None) for own in rows]
            names |= {
                player: f"{names[player]} ({mark})" for player, mark in zip(players, _marks(ratings), strict=True)
            }
    view.roster.records = {player: record._replace(name=names[player]) for player, record in records.items()}
    return view


def _marks(ratings: Sequence[int | None]) -> list[str]:
    """By rating where that tells them apart, and otherwise by letter, in the order in which they joined."""
    if len(set(ratings)) == len(ratings):
        return [f"rated {rating}" if rating else "unrated" for rating in ratings]
    return [chr(ord("A") + place % 26) * (place // 26 + 1) for place in range(len(ratings))]
