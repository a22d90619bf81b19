"""Players who may have been entered twice."""

from collections.abc import Collection

from app.domain.messages import Message, items
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Do
from app.ledger.names.similar import Lookalikes, lookalikes
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage import games


def possible_duplicates(ledger: Ledger, new: Collection[int] | None = None) -> list[Lookalikes]:
    """`possible_duplicates` gives the lookalikes that have never played each other."""
    pairs = lookalikes(list(ledger.roster), new)
    return [pair for pair in pairs if not games.have_met(ledger.store, pair.newer.id, pair.older.id)]


def warn_of_duplicates(change: Change, new: Collection[int]) -> None:
    pairs = [
        Message(
            "{newer} and {older} ({why}): {merge}",
            newer=newer.name,
            older=older.name,
            why=why,
            merge=Do(Action.MERGE_PLAYERS, PlayerRef(newer.id), PlayerRef(older.id)),
        )
        for newer, older, why in possible_duplicates(change, set(new))
    ]
    if pairs:
        change.warn(
            Message(
                "These count as different players. If they are one person, merge them:{pairs}",
                code="likely-duplicates",
                pairs=items(pairs),
            )
        )
