"""The ledger under the names that the hall shows: juniors as the club has chosen, and nobody by id or birth year."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from app.domain.lists import LISTS
from app.domain.names import name_key
from app.ledger.hall.presence import can_be_picked
from app.ledger.public.view import PublicLedger
from app.ledger.ratings.lists import current_lists
from app.ledger.transaction.ledger import Ledger

_ERASED = "A former player"


class HallView(PublicLedger):
    """The public pages tell namesakes apart by their ids, and the hall by their ratings."""

    def __init__(self, ledger: Ledger) -> None:
        self._numbered: dict[str, str] = {}
        super().__init__(ledger)
        records = self.roster.records
        plain = {player: record.name.removesuffix(f" ({player})") for player, record in records.items()}
        self._numbered = {records[player].name: name for player, name in plain.items() if name != records[player].name}
        names = plain | _told_apart(ledger, {each: plain[each] for each in records if can_be_picked(records[each])})
        self.roster.records = {
            player: record._replace(name=_ERASED if record.erased else names[player])
            for player, record in records.items()
        }
        self.name = self.title(ledger.name)

    def title(self, text: str) -> str:
        text = super().title(text)
        for numbered, plain in self._numbered.items():
            text = text.replace(numbered, plain)
        return text


def _told_apart(ledger: Ledger, names: Mapping[int, str]) -> dict[int, str]:
    sharing = defaultdict(list)
    for player, name in names.items():
        sharing[name_key(name)].append(player)
    namesakes = [players for players in sharing.values() if len(players) > 1]
    if not namesakes:
        return {}
    _, lists = current_lists(ledger, [player for players in namesakes for player in players])

    def rating_of(player: int) -> int | None:
        return next(filter(None, (lists[each][player].rating for each in LISTS if player in lists[each])), None)

    return {
        player: f"{names[player]} ({mark})"
        for players in namesakes
        for player, mark in zip(players, _marks([rating_of(each) for each in players]), strict=True)
    }


def _marks(ratings: Sequence[int | None]) -> list[str]:
    """By rating where that tells them apart, and otherwise by letter, in the order in which they joined."""
    if len(set(ratings)) == len(ratings):
        return [f"rated {rating}" if rating else "unrated" for rating in ratings]
    return [chr(ord("A") + place % 26) * (place // 26 + 1) for place in range(len(ratings))]
