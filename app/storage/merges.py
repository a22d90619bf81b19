"""What each merge of two players has to give back when it is undone."""

from typing import Any, NamedTuple

from app.storage.models import Merge, StartingRating
from app.storage.referring_rows import Handover
from app.storage.store import Store


class MergeRecord(NamedTuple):
    duplicate_id: int
    log_id: int
    games: list[int]
    handovers: list[Handover]
    starts: list[StartingRating]
    """`starts` are whole rows, because `player rate` may replace them meanwhile."""
    last_start: int
    """`last_start` is the newest id in `starting_ratings` at the time."""
    filled: list[str]
    """`filled` are the details that the kept player lacked, and took from the duplicate."""


def save_merge(store: Store, merge: MergeRecord) -> None:
    moved = merge._asdict()
    moved["handovers"] = [each._asdict() for each in merge.handovers]
    moved["starts"] = [each.as_row() for each in merge.starts]
    store.put(Merge(duplicate_id=moved.pop("duplicate_id"), log_id=moved.pop("log_id"), moved=moved))


def merge_of(store: Store, duplicate: int) -> MergeRecord:
    [merge] = store.find(Merge, duplicate_id=duplicate)
    moved = merge.moved
    if "handovers" in moved:
        handovers = [Handover(**each) for each in moved["handovers"]]
    else:
        handovers = _handovers_of_first_format(moved, duplicate, merge.duplicate.merged_into or 0)
    starts = [StartingRating.from_row(row) for row in moved["starts"]]
    return MergeRecord(duplicate, merge.log_id, moved["games"], handovers, starts, moved["last_start"], moved["filled"])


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
