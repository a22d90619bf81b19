"""Writing published rows, and sealing them with a chain of hashes."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import orjson

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.rating.records import RatingRow
from app.storage import entries
from app.storage.store import Store

_MOST_ROWS_WAITING = 120_000


class Revision(NamedTuple):
    number: int
    publication: int
    at: str


class Replacement(NamedTuple):
    """A revision of a list, other than its first."""

    log_id: int
    list_name: ListName
    month: Month
    revision: int
    replaced_publication: int
    publication: int


def newest_publication(store: Store) -> int:
    return int(store.value("SELECT max(id) FROM publications") or 0)


def revisions_of(store: Store, list_name: ListName, month: Month) -> list[Revision]:
    """The first one first."""
    rows = store.sql(
        "SELECT revision, publication_id, at FROM published_lists JOIN publications ON publications.id = "
        "publication_id JOIN log ON log.id = log_id WHERE list_name = ? AND published_lists.month = ? "
        "ORDER BY revision",
        [list_name, month],
    )
    return [Revision._make(row) for row in rows]


def replacements(store: Store) -> list[Replacement]:
    """By step, list and month."""
    rows = store.sql(
        "SELECT log_id, new.list_name, new.month, new.revision, old.publication_id, new.publication_id "
        "FROM published_lists new JOIN published_lists old ON old.list_name = new.list_name AND old.month = new.month "
        "AND old.revision = new.revision - 1 JOIN publications ON publications.id = new.publication_id"
    )
    found = [Replacement(log_id, ListName(list_name), *rest) for log_id, list_name, *rest in rows]
    return sorted(found, key=lambda each: (each.log_id, LISTS.index(each.list_name), each.month))


def _newest_revision(store: Store, list_name: ListName, month: Month) -> int:
    statement = "SELECT max(revision) FROM published_lists WHERE list_name = ? AND month = ?"
    return int(store.value(statement, [list_name, month]) or 0)


class Publisher:
    """A player's rows lie together in the file, so months wait and are written player by player. End with `write`."""

    def __init__(self, store: Store) -> None:
        self._store = store
        newest = store.sql("SELECT id, digest FROM publications ORDER BY id DESC LIMIT 1").fetchone()
        self._number: int = newest[0] if newest else 0
        self._digest: str = newest[1] if newest else ""
        self._waiting: dict[str, defaultdict[int, list[Sequence[object]]]] = {each: defaultdict(list) for each in LISTS}
        self._rows_waiting = 0
        self._seals: list[tuple[str, int]] = []

    def publish(
        self,
        month: Month,
        log_id: int,
        changes: Mapping[ListName, Mapping[int, RatingRow | None]],
        revised_lists: Collection[ListName],
    ) -> None:
        """None withdraws the row that a player had for the month."""
        store, number = self._store, self._number + 1
        store.sql("INSERT INTO publications (id, month, log_id) VALUES (?, ?, ?)", [number, month, log_id])
        rows = []
        for list_name in sorted(changes):
            name, changed, waiting = list_name.value, changes[list_name], self._waiting[list_name]
            for player in sorted(changed):
                rating_row = changed[player]
                (
                    _, rating, change, games, total, k, provisional, peak, missed, entered, was_rated, active, pool,
                    unpublished, unpublished_change,
                ) = rating_row or RatingRow(month)  # fmt: skip
                row: tuple[object, ...] = (
                    name, player, number, 0 if rating_row else 1, month, rating, change, games, total, k,
                    +provisional, peak, missed, entered, +was_rated, active,
                    orjson.dumps(pool, default=tuple).decode() if pool else None,
                )  # fmt: skip
                if unpublished is not None or unpublished_change is not None:
                    row += (unpublished, unpublished_change)
                rows.append(row)
                waiting[player].append(row)
        revisions = [(each, month, _newest_revision(store, each, month) + 1, number) for each in sorted(revised_lists)]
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
            rows = sorted(chain.from_iterable(map(waiting.pop, sorted(waiting))), key=len)
            for width, alike in groupby(rows, key=len):
                self._store.insert("entries", ", ".join(entries.COLUMNS[:width]), alike)
        self._store.for_each("UPDATE publications SET digest = ? WHERE id = ?", self._seals)
        self._seals, self._rows_waiting = [], 0


def as_sealed(row: Sequence[object]) -> Sequence[object]:
    """The first format lacked a row's last two columns. They are left out where both are empty, so its seals hold."""
    return row[:-2] if row[-1] is None and row[-2] is None else row


def digest(previous: str, month: Month, revisions: Sequence[object], rows: Sequence[object]) -> str:
    """Of compact JSON: revisions as their table holds them and rows `as_sealed`, in the order of their primary keys."""
    return hashlib.sha256(orjson.dumps([previous, month, revisions, rows])).hexdigest()
