"""The stored names of the systems. `app/systems` says what each one does."""

from enum import StrEnum


class System(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    KEIZER = "keizer"
    KNOCKOUT = "knockout"
    LADDER = "ladder"
    FREE = "free"
