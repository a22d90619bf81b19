"""Who took a step, as far as a ledger without accounts can know."""

from enum import StrEnum


class Actor(StrEnum):
    TERMINAL = "terminal"
    DESK = "desk"
    HELPER = "helper"
    MEMBER = "member"

    @property
    def in_words(self) -> str:
        return _IN_WORDS[self]


_IN_WORDS = {
    Actor.TERMINAL: "At the command line",
    Actor.DESK: "At the desk",
    Actor.HELPER: "By a helper, in the hall",
    Actor.MEMBER: "By a member, in the hall",
}
