"""Writing published rows, and sealing them with a chain of hashes."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain

import orjson

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.rating.records import RatingRow
from app.storage import entries
from app.storage.store import Store

_MOST_ROWS_WAITING = 120_000


class Publisher:
    """A player's rows lie together in the file, so months wait and are written player by player. End with `write`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        newest = store.sql("SELECT id, digest FROM publications ORDER BY id DESC LIMIT 1").fetchone()
        self._number: int = newest[0] if newest else 0
        self._digest: str = newest[1] if newest else ""
        self._waiting: dict[str, defaultdict[int, list[Sequence[object]]]] = {each: defaultdict(list) for each in LISTS}
        self._rows_waiting = 0
        self._seals: list[tuple[ListName, int]] = []

    def publish(
        self,
        month: Month,
        log_id: int,
        changes: Mapping[ListName, Mapping[int, RatingRow | None]],
        revised_lists: Collection[str],
    ) -> None:
        """None withdraws the row that a player had for the month."""
        store, number = self._store, self._number + 1
        store.sql("INSERT INTO publications (id, month, log_id) VALUES (?, ?, ?)", [number, month, log_id])
        rows = []
        for list_name in sorted(changes):
            standings, waiting = changes[list_name], self._waiting[list_name]
            for player in sorted(standings):
                standing = standings[player]
                _, rating, change, games, total, k, provisional, peak, missed, entered, was_rated, active, pool = (
                    standing or RatingRow(month)
                )
                row = (
                    list_name, player, number, 0 if standing else 1, month, rating, change, games, total, k,
                    +provisional, peak, missed, entered, +was_rated, active,
                    orjson.dumps(pool).decode() if pool else None,
                )  # fmt: skip
                rows.append(row)
                waiting[player].append(row)
        revisions = [
            (each, month, entries.newest_revision(store, each, month) + 1, number) for each in sorted(revised_lists)
        ]
        store.for_each(
            "INSERT INTO published_lists (list_name, month, revision, publication_id) VALUES (?, ?, ?, ?)", revisions
        )
        self._number, self._digest = number, digest(self._digest, month, revisions, rows)
        self._seals.append((self._digest, number))
        self._rows_waiting += len(rows)
        if self._rows_waiting >= _MOST_ROWS_WAITING:
            self.write()

    def write(self) -> None:
        for waiting in self._waiting.values():
            self._store.insert("entries", entries.COLUMNS, chain.from_iterable(map(waiting.pop, sorted(waiting))))
        self._store.for_each("UPDATE publications SET digest = ? WHERE id = ?", self._seals)
        self._seals, self._rows_waiting = [], 0


def digest(previous: str, month: Month, revisions: Sequence[object], rows: Sequence[object]) -> str:
    """Of compact JSON: revisions and rows as the tables hold them, in the order of their primary keys."""
    return hashlib.sha256(orjson.dumps([previous, month, revisions, rows])).hexdigest()
