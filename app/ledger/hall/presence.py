"""Arriving and leaving, as a phone says it."""

from collections.abc import Iterable, Sequence

from app.domain.errors import HallRefusal
from app.domain.language import phrase
from app.domain.months import Day
from app.domain.references import PlayerRef
from app.domain.results import PAIRING_BYE
from app.ledger.hall.boards import rounds_tonight
from app.ledger.log.deeds.hall import CheckedIn
from app.ledger.rounds.attendance import check_in, who_is_here
from app.ledger.rounds.records import Round
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage import rounds
from app.storage.models import Player


def say_presence(change: Change, player: int, day: Day, *, is_here: bool) -> None:
    require_players(change, player)
    was_here = player in who_is_here(change, day)
    check_in(change, [player], day, here=is_here)
    if is_here != was_here:
        change.log(CheckedIn(PlayerRef(player), is_here))


def in_the_room(ledger: Ledger, day: Day, paired: Sequence[Round]) -> set[int]:
    """Those are in the room who have checked in, and those whom the day's rounds have seated, unless they have left."""
    here = {player: True for each in paired for player in each.seated}
    here |= {bye.player: True for each in paired for bye in each.byes if bye.result is PAIRING_BYE}
    here |= {each.player_id: each.here for each in rounds.check_ins_between(ledger.store, day, day)}
    return {player for player, is_here in here.items() if is_here}


def are_present(ledger: Ledger, players: Iterable[int], day: Day) -> bool:
    missing = set(players) - who_is_here(ledger, day)
    return not missing or missing <= in_the_room(ledger, day, rounds_tonight(ledger, day))


def can_be_picked(player: Player) -> bool:
    return not (player.erased or player.retired or player.merged_into)


def require_players(ledger: Ledger, *players: int) -> None:
    records = ledger.roster.records
    if not all(player in records and can_be_picked(records[player]) for player in players):
        raise HallRefusal(phrase("That name is no longer on the list. Open the page afresh."), code="name-not-listed")
    if len(set(players)) < len(players):
        raise HallRefusal(phrase("A game takes two different players."), code="same-player-twice")
