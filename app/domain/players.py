"""A player, as the ledger knows them."""

from typing import NamedTuple

from app.domain.memberships import MEMBER, Membership
from app.domain.months import Month


class PlayerRecord(NamedTuple):
    id: int
    name: str
    key: str
    born: int | None = None
    born_from: Month | None = None
    fide_id: int | None = None
    membership: Membership = MEMBER
    erased: bool = False
    merged_into: int | None = None
    retired: bool = False
    estimate: int | None = None
    """The organiser's guess at their strength as a newcomer."""
    national_id: str | None = None

    @property
    def label(self) -> str:
        return f"{self.name} (id:{self.id})"
