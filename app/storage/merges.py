"""What each merge of two players has to give back when it is undone."""

import json
from typing import Any, NamedTuple

from app.storage.referring_rows import Handover
from app.storage.starting_ratings import StoredStart
from app.storage.store import Store


class MergeRecord(NamedTuple):
    duplicate_id: int
    log_id: int
    games: list[int]
    handovers: list[Handover]
    starts: list[StoredStart]
    """Whole rows, because `player rate` may replace them meanwhile."""
    last_start: int
    """The newest id in `starting_ratings` at the time."""
    filled: list[str]
    """The details that the kept player lacked, and took from the duplicate."""


def save_merge(store: Store, merge: MergeRecord) -> None:
    moved = merge._asdict() | {"handovers": [each._asdict() for each in merge.handovers]}
    row = [moved.pop("duplicate_id"), moved.pop("log_id"), json.dumps(moved)]
    store.sql("INSERT OR REPLACE INTO merges (duplicate_id, log_id, moved) VALUES (?, ?, ?)", row)


def merge_of(store: Store, duplicate: int) -> MergeRecord:
    log_id, text, kept = store.sql(
        "SELECT log_id, moved, merged_into FROM merges JOIN players ON id = duplicate_id WHERE id = ?", [duplicate]
    ).fetchone()
    moved = json.loads(text)
    if "handovers" in moved:
        handovers = [Handover(**each) for each in moved["handovers"]]
    else:
        handovers = _handovers_of_first_format(moved, duplicate, kept)
    starts = [StoredStart.from_row(row) for row in moved["starts"]]
    return MergeRecord(duplicate, log_id, moved["games"], handovers, starts, moved["last_start"], moved["filled"])


def delete_merge(store: Store, duplicate: int) -> None:
    store.sql("DELETE FROM merges WHERE duplicate_id = ?", [duplicate])


def _handovers_of_first_format(moved: dict[str, Any], duplicate: int, kept: int) -> list[Handover]:
    entrants = Handover("entrants", "player_id", [], [])
    for event, start_number, was_handed_over in moved["entrants"]:
        if was_handed_over:
            entrants.handed_over.append({"event_id": event, "player_id": kept})
        else:
            entrants.set_aside.append({"event_id": event, "player_id": duplicate, "start_number": start_number})
    versions = [
        Handover("game_versions", side, [{"id": each} for each in moved[side]], []) for side in ("white_id", "black_id")
    ]
    return [*versions, entrants]
