"""The table of ratings that were brought along or set by hand."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from app.domain.lists import ListName
from app.domain.months import Month
from app.rating.records import Start
from app.storage.store import AMONG, Store, as_array


class StoredStart(NamedTuple):
    """A merge stores these as lists, so the order of the fields is part of the ledger's format."""

    id: int
    player_id: int
    list_name: ListName
    from_month: Month | None
    rating: int
    games: int | None
    import_id: int | None

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> "StoredStart":
        start = cls._make(row)
        return start._replace(list_name=ListName(start.list_name))

    def begins(self, beginning: Month) -> Month:
        return max(self.from_month or 0, beginning)

    def as_start(self) -> Start:
        return Start(self.list_name, self.player_id, self.from_month, self.rating, self.games)


_COLUMNS = ", ".join(StoredStart._fields)


def all_starts(store: Store, only: Collection[int] | None = None) -> list[Start]:
    """Of everybody or of these players, in the order in which they were entered."""
    these = "" if only is None else f"WHERE player_id {AMONG}"
    rows = store.sql(
        f"SELECT list_name, player_id, from_month, rating, games FROM starting_ratings {these} ORDER BY id",
        [] if only is None else [as_array(only)],
    )
    return [Start(ListName(list_name), *rest) for list_name, *rest in rows]


def starts_of(store: Store, player: int) -> list[StoredStart]:
    """By the month from which they apply."""
    statement = f"SELECT {_COLUMNS} FROM starting_ratings WHERE player_id = ? ORDER BY from_month, id"
    return [StoredStart.from_row(row) for row in store.sql(statement, [player])]


def has_start(store: Store, player: int, list_name: ListName | None = None) -> bool:
    """On this list, or on any."""
    statement = "SELECT 1 FROM starting_ratings WHERE player_id = ? AND list_name = coalesce(?, list_name)"
    return bool(store.value(statement, [player, list_name]))


def any_start_from(store: Store, month: Month | None) -> bool:
    """None is the ledger's beginning."""
    return bool(store.value("SELECT 1 FROM starting_ratings WHERE from_month IS ?", [month]))


def last_start_id(store: Store) -> int:
    """Ids are never reused, so a start with a higher one was entered later."""
    return int(store.value("SELECT seq FROM sqlite_sequence WHERE name = 'starting_ratings'") or 0)


def insert_starts(store: Store, starts: Iterable[Start], import_id: int | None = None) -> None:
    rows = [(*start, import_id) for start in starts]
    store.insert("starting_ratings", "list_name, player_id, from_month, rating, games, import_id", rows)


def put_back_start(store: Store, start: StoredStart) -> None:
    store.sql(f"INSERT OR REPLACE INTO starting_ratings ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", start)


def move_starts(store: Store, from_player: int, to_player: int) -> None:
    store.sql("UPDATE starting_ratings SET player_id = ? WHERE player_id = ?", [to_player, from_player])


def delete_start(store: Store, start_id: int) -> None:
    store.sql("DELETE FROM starting_ratings WHERE id = ?", [start_id])


def delete_starts_of_import(store: Store, import_id: int) -> list[Month | None]:
    """Gives the month from which each of them applied."""
    months = store.column("SELECT from_month FROM starting_ratings WHERE import_id = ?", [import_id])
    store.sql("DELETE FROM starting_ratings WHERE import_id = ?", [import_id])
    return months
