"""How an event is paired and ranked."""

from enum import StrEnum


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    FREE = "free"
    KEIZER = "keizer"
    KNOCKOUT = "knockout"
    LADDER = "ladder"
