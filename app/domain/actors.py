"""Who took a step, as far as a ledger without accounts can know."""

from enum import StrEnum


class Actor(StrEnum):
    TERMINAL = "terminal"
    DESK = "desk"
