"""What a player is to the club."""

from enum import StrEnum


class Membership(StrEnum):
    MEMBER = "member"
    GUEST = "guest"
    LEFT = "left"


MEMBER, GUEST, LEFT = MEMBERSHIPS = tuple(Membership)
