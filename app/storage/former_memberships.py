"""The owner of the table `former_memberships`: what a player was when the earlier lists were published."""

from typing import NamedTuple

from app.domain.memberships import Membership
from app.domain.months import Month
from app.storage.periods import closed_months
from app.storage.store import Store


class FormerMembership(NamedTuple):
    player: int
    last_month: Month
    membership: Membership


def keep_membership(store: Store, player: int, membership: Membership) -> None:
    """For the lists published so far, before it changes. A second change before the next close was on no list."""
    if closed := closed_months(store):
        statement = "INSERT OR IGNORE INTO former_memberships (player_id, last_month, membership) VALUES (?, ?, ?)"
        store.sql(statement, [player, closed[-1], membership])


def former_memberships(store: Store) -> list[FormerMembership]:
    """Oldest first."""
    rows = store.sql("SELECT player_id, last_month, membership FROM former_memberships ORDER BY last_month")
    return [FormerMembership(player, month, Membership(membership)) for player, month, membership in rows]
