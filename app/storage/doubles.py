"""Searches of the games table for games that stand twice."""

import json
from collections.abc import Sequence

from app.storage.store import Store, as_array


def alike_in_a_round(store: Store, after_id: int) -> list[list[int]]:
    """`alike_in_a_round` gives groups of games with the same players, colours and result."""
    return _groups(store, "event_id IS NOT NULL AND round IS NOT NULL", "event_id, round", after_id)


def alike_on_a_day(store: Store, after_id: int) -> list[list[int]]:
    return _groups(store, "black_id IS NOT NULL", "date", after_id)


def two_in_a_row(store: Store, pairs: Sequence[Sequence[tuple[int, int | None, str]]]) -> list[tuple[int, int]]:
    """A pair is White, Black and result, twice. This gives its index and the first id, wherever two games are so."""
    places = [(index, *first, *second) for index, (first, second) in enumerate(pairs)]
    cells = ", ".join(f"json_extract(value, '$[{place}]')" for place in range(7))
    # The LIMIT has SQLite take the JSON apart once, and not for every game.
    statement = (
        "WITH sought (place, white, black, result, next_white, next_black, next_result) AS "
        f"(SELECT {cells} FROM json_each(?) LIMIT -1) SELECT place, one.id FROM sought "
        "CROSS JOIN games one ON one.white_id = white "
        "CROSS JOIN games other ON other.id = one.id + 1 "
        "WHERE +one.black_id IS black AND one.result = sought.result AND other.white_id = next_white "
        "AND other.black_id IS next_black AND other.result = next_result ORDER BY place, one.id DESC"
    )
    return list(store.sql(statement, [as_array(places)]))


def _groups(store: Store, condition: str, shared: str, after_id: int) -> list[list[int]]:
    groups = store.column(
        f"SELECT json_group_array(id) FROM games NOT INDEXED WHERE id > ? AND NOT voided AND {condition} "
        f"GROUP BY white_id, black_id, result, {shared} HAVING count(*) > 1",
        [after_id],
    )
    return [sorted(json.loads(group)) for group in groups]
