"""Searches of the games table for games that stand twice."""

import json

from app.storage.store import Store


def alike_in_a_round(store: Store, after_id: int) -> list[list[int]]:
    """`alike_in_a_round` gives groups of games with the same players, colours and result."""
    return _groups(store, "event_id IS NOT NULL AND round IS NOT NULL", "event_id, round", after_id)


def alike_on_a_day(store: Store, after_id: int) -> list[list[int]]:
    return _groups(store, "black_id IS NOT NULL", "date", after_id)


def _groups(store: Store, condition: str, shared: str, after_id: int) -> list[list[int]]:
    groups = store.column(
        f"SELECT json_group_array(id) FROM games NOT INDEXED WHERE id > ? AND NOT voided AND {condition} "
        f"GROUP BY white_id, black_id, result, {shared} HAVING count(*) > 1",
        [after_id],
    )
    return [sorted(json.loads(group)) for group in groups]
