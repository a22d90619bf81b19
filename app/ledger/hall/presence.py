"""Arriving and leaving, as a phone says it."""

from app.domain.months import Day
from app.domain.players import PlayerRecord
from app.domain.references import PlayerRef
from app.ledger.hall.refusals import HallRefusal
from app.ledger.log.deeds.hall import CheckedIn
from app.ledger.rounds.attendance import check_in, who_is_here
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger


def say_presence(change: Change, player: int, day: Day, *, is_here: bool) -> None:
    require_players(change, player)
    was_here = player in who_is_here(change, day)
    check_in(change, [player], day, here=is_here)
    if is_here != was_here:
        change.log(CheckedIn(PlayerRef(player), is_here))


def can_be_picked(player: PlayerRecord) -> bool:
    return not (player.erased or player.retired or player.merged_into)


def require_players(ledger: Ledger, *players: int) -> None:
    records = ledger.roster.records
    if not all(player in records and can_be_picked(records[player]) for player in players):
        raise HallRefusal("That name is no longer on the list. Open the page afresh.")
    if len(set(players)) < len(players):
        raise HallRefusal("A game takes two different players.")
