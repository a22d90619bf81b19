"""The ids given out so far. None is ever given twice."""

from typing import NamedTuple

from app.storage.store import Store


class LastIds(NamedTuple):
    players: int
    games: int
    events: int


def last_ids(store: Store) -> LastIds:
    given = dict(store.sql("SELECT name, seq FROM sqlite_sequence"))
    return LastIds._make(given.get(table, 0) for table in LastIds._fields)
