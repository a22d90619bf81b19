"""The ledger under the names that the hall shows: juniors as the club has chosen, and nobody by id or birth year."""

from collections.abc import Iterable, Mapping, Sequence

from app.domain.language import phrase, tr
from app.domain.lists import LISTS
from app.ledger.hall.presence import can_be_picked
from app.ledger.names.roster import Player
from app.ledger.public.view import PublicLedger
from app.ledger.ratings.lists import current_lists
from app.ledger.transaction.ledger import Ledger

_ERASED = phrase("A former player")


class HallView(PublicLedger):
    """The public pages tell namesakes apart by their ids, and the hall by their ratings."""

    _tells_apart_in_titles = False

    def __init__(self, ledger: Ledger) -> None:
        super().__init__(ledger)
        records = self.roster.records
        records |= {player: record.copy(name=str(_ERASED)) for player, record in records.items() if record.erased}

    def _mistakable(self, ledger: Ledger) -> Iterable[Player]:
        return filter(can_be_picked, ledger.roster.records.values())

    def _marks(self, ledger: Ledger, namesakes: Sequence[Sequence[int]]) -> Mapping[int, str]:
        if not namesakes:
            return {}
        _, lists = current_lists(ledger, [player for players in namesakes for player in players])

        def rating_of(player: int) -> int | None:
            return next(filter(None, (lists[each][player].rating for each in LISTS if player in lists[each])), None)

        return {
            player: mark
            for players in namesakes
            for player, mark in zip(players, _by_rating([rating_of(each) for each in players]), strict=True)
        }


def _by_rating(ratings: Sequence[int | None]) -> list[str]:
    """Namesakes are marked by rating where that tells them apart, and otherwise by letter, in the order in which they
    joined.
    """
    if len(set(ratings)) == len(ratings):
        return [tr("rated {rating}", rating=rating) if rating else tr("unrated") for rating in ratings]
    return [chr(ord("A") + place % 26) * (place // 26 + 1) for place in range(len(ratings))]
