"""Pointers to stored records, for a remedy to lead to and for the log to name."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class PlayerRef:
    id: int


@dataclass(frozen=True)
class GameRef:
    id: int


@dataclass(frozen=True)
class EventRef:
    id: int
    name: str
    """`name` is what the event was called then.

    A command finds an event by name, and the log outlives a removed event.
    """


@dataclass(frozen=True)
class MatchRef:
    id: int


@dataclass(frozen=True)
class TeamRef:
    id: int
    name: str


Reference: TypeAlias = PlayerRef | GameRef | EventRef | MatchRef | TeamRef
