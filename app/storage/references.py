"""What becomes of the rows that name a player or an event, when that is merged, erased, undone or removed.

Every foreign key to `players` or `events` has one line here. `tests/storage/test_references.py` fails for a key that
has none, and runs the real steps to see that each line holds.
"""

from enum import Enum, auto
from typing import NamedTuple


class Fate(Enum):
    HAND_OVER = auto()
    """The row goes to whoever is kept. One that would break a key or a check is deleted, and an unmerge restores it."""
    KEEP = auto()
    """The row stays as it is. A player's own row is never deleted, so it still has something to point at."""
    DELETE = auto()
    CLEAR = auto()
    """The row stays, and the column becomes NULL."""
    IN_USE = auto()
    """While such a row exists, undoing an import leaves the player or event, and the event cannot be removed."""
    BY_THE_STEP = auto()
    """The row is handed over by the merge's own code, because the row is sealed or the lists follow from it."""


HAND_OVER, KEEP, DELETE, CLEAR, IN_USE, BY_THE_STEP = Fate


class PlayerReference(NamedTuple):
    table: str
    column: str
    merge: Fate
    """`merge` is HAND_OVER, KEEP or BY_THE_STEP. An unmerge takes it back."""
    erase: Fate
    """`erase` is KEEP, DELETE or CLEAR. A row that holds a name, or could tell who they were, must not be kept."""
    undo: Fate
    """`undo` is IN_USE, KEEP, DELETE or CLEAR, when the import that brought the player is undone."""


class EventReference(NamedTuple):
    table: str
    column: str
    merge: Fate
    """`merge` is HAND_OVER, DELETE, CLEAR or BY_THE_STEP."""
    removal: Fate
    """`removal` is IN_USE, DELETE or CLEAR, when the event is removed or the import that brought it is undone."""


TO_PLAYERS = (
    PlayerReference("players", "merged_into", merge=KEEP, erase=KEEP, undo=IN_USE),
    PlayerReference("aliases", "player_id", merge=KEEP, erase=KEEP, undo=KEEP),
    PlayerReference("merges", "duplicate_id", merge=KEEP, erase=KEEP, undo=IN_USE),
    PlayerReference("junior_months", "player_id", merge=HAND_OVER, erase=KEEP, undo=KEEP),
    PlayerReference("former_memberships", "player_id", merge=KEEP, erase=KEEP, undo=KEEP),
    PlayerReference("log_players", "player_id", merge=KEEP, erase=KEEP, undo=KEEP),
    PlayerReference("entries", "player_id", merge=KEEP, erase=KEEP, undo=KEEP),
    PlayerReference("starting_ratings", "player_id", merge=BY_THE_STEP, erase=KEEP, undo=IN_USE),
    PlayerReference("official_ratings", "player_id", merge=HAND_OVER, erase=DELETE, undo=IN_USE),
    PlayerReference("games", "white_id", merge=BY_THE_STEP, erase=KEEP, undo=IN_USE),
    PlayerReference("games", "black_id", merge=BY_THE_STEP, erase=KEEP, undo=IN_USE),
    PlayerReference("game_versions", "white_id", merge=HAND_OVER, erase=KEEP, undo=KEEP),
    PlayerReference("game_versions", "black_id", merge=HAND_OVER, erase=KEEP, undo=KEEP),
    PlayerReference("boards", "white_id", merge=HAND_OVER, erase=KEEP, undo=IN_USE),
    PlayerReference("boards", "black_id", merge=HAND_OVER, erase=KEEP, undo=IN_USE),
    PlayerReference("attendance", "player_id", merge=HAND_OVER, erase=KEEP, undo=DELETE),
    PlayerReference("check_ins", "player_id", merge=HAND_OVER, erase=DELETE, undo=DELETE),
    PlayerReference("result_reports", "white_id", merge=HAND_OVER, erase=KEEP, undo=DELETE),
    PlayerReference("result_reports", "black_id", merge=HAND_OVER, erase=KEEP, undo=DELETE),
    PlayerReference("card_lines", "home_id", merge=HAND_OVER, erase=KEEP, undo=IN_USE),
    PlayerReference("card_lines", "away_id", merge=HAND_OVER, erase=KEEP, undo=IN_USE),
    PlayerReference("earlier_winners", "player_id", merge=HAND_OVER, erase=KEEP, undo=IN_USE),
    PlayerReference("pairing_rules", "player_id", merge=HAND_OVER, erase=DELETE, undo=DELETE),
    PlayerReference("entrants", "player_id", merge=HAND_OVER, erase=KEEP, undo=IN_USE),
)

TO_EVENTS = (
    EventReference("event_aliases", "event_id", merge=HAND_OVER, removal=DELETE),
    EventReference("games", "event_id", merge=BY_THE_STEP, removal=IN_USE),
    EventReference("game_versions", "event_id", merge=HAND_OVER, removal=CLEAR),
    EventReference("rounds", "event_id", merge=HAND_OVER, removal=DELETE),
    EventReference("boards", "event_id", merge=HAND_OVER, removal=DELETE),
    EventReference("attendance", "event_id", merge=HAND_OVER, removal=DELETE),
    EventReference("result_reports", "event_id", merge=HAND_OVER, removal=DELETE),
    EventReference("teams", "event_id", merge=HAND_OVER, removal=DELETE),
    EventReference("matches", "event_id", merge=HAND_OVER, removal=IN_USE),
    EventReference("series_nights", "event_id", merge=HAND_OVER, removal=DELETE),
    EventReference("series_nights", "series_id", merge=HAND_OVER, removal=DELETE),
    EventReference("pairing_rules", "event_id", merge=HAND_OVER, removal=DELETE),
    EventReference("entrants", "event_id", merge=HAND_OVER, removal=DELETE),
)
