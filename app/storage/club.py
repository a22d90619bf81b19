"""The club's one row."""

import os
from typing import NamedTuple

from app.domain.months import Month
from app.storage.store import Store


class ClubRecord(NamedTuple):
    name: str
    salt: str
    """For the hashes of erased names. It also tells one ledger, with its backups, from another."""
    first_close: Month | None
    beginning: Month | None
    """`first_close`, or the first month of an archive that was imported behind it."""
    game_count: int


def read_club(store: Store) -> ClubRecord:
    return ClubRecord._make(store.sql(f"SELECT {', '.join(ClubRecord._fields)} FROM club").fetchone())


def insert_club(store: Store, name: str) -> None:
    store.sql("INSERT INTO club (id, name, salt, game_count) VALUES (1, ?, ?, 0)", [name, os.urandom(16).hex()])


def set_name(store: Store, name: str) -> None:
    store.sql("UPDATE club SET name = ?", [name])


def set_first_close(store: Store, month: Month) -> None:
    """The ledger begins there too."""
    store.sql("UPDATE club SET first_close = :month, beginning = :month", {"month": month})


def set_beginning(store: Store, month: Month) -> None:
    store.sql("UPDATE club SET beginning = ?", [month])


def add_to_game_count(store: Store, count: int) -> None:
    store.sql("UPDATE club SET game_count = game_count + ?", [count])
