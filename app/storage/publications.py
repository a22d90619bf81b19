"""The closed months and the revisions of their lists. Published rows are sealed with a chain of hashes."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, groupby
from typing import NamedTuple

import orjson
from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import aliased, joinedload

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.rating.records import RatingRow
from app.storage import entries
from app.storage.models import Entry, LogEntry, Period, Publication, PublishedList
from app.storage.store import Store

_MOST_ROWS_WAITING = 120_000
_NEWEST_REVISIONS = (
    select(PublishedList.list_name, func.max(PublishedList.revision))
    .where(PublishedList.list_name.in_(LISTS), PublishedList.month == bindparam("month"))
    .group_by(PublishedList.list_name)
)


class Revision(NamedTuple):
    number: int
    publication: int
    at: str


class Replacement(NamedTuple):
    """A replacement is a revision of a list, other than its first."""

    log_id: int
    list_name: ListName
    month: Month
    revision: int
    replaced_publication: int
    publication: int


def closed_months(store: Store) -> range:
    first, last = (store.first(select(end(Period.month))) for end in (func.min, func.max))
    return range(0) if first is None or last is None else range(first, last + 1)


def closed_periods(store: Store) -> list[Period]:
    """The oldest comes first, and each has the time of its log entry."""
    return store.all(select(Period).options(joinedload(Period.entry).load_only(LogEntry.at)).order_by(Period.month))


def newest_revisions(store: Store) -> dict[Month, int]:
    """For each month, this is the highest among its three lists."""
    return dict(
        store.run(select(PublishedList.month, func.max(PublishedList.revision)).group_by(PublishedList.month)).all()
    )


def newest_publication(store: Store) -> int:
    return store.first(select(func.max(Publication.id))) or 0


def revisions_of(store: Store, list_name: ListName, month: Month) -> list[Revision]:
    """The first one comes first."""
    query = (
        select(PublishedList.revision, PublishedList.publication_id, LogEntry.at)
        .where(PublishedList.list_name == list_name, PublishedList.month == month)
        .join(PublishedList.publication)
        .join(Publication.entry)
    )
    return list(map(Revision._make, store.run(query.order_by(PublishedList.revision))))


def replacements(store: Store) -> list[Replacement]:
    """The replacements come by step, list and month."""
    new, old = PublishedList, aliased(PublishedList)
    is_replaced = (old.list_name == new.list_name) & (old.month == new.month) & (old.revision == new.revision - 1)
    query = select(Publication.log_id, new.list_name, new.month, new.revision, old.publication_id, new.publication_id)
    found = map(Replacement._make, store.run(query.select_from(new).join(new.publication).join(old, is_replaced)))
    return sorted(found, key=lambda each: (each.log_id, LISTS.index(each.list_name), each.month))


class Publisher:
    """A player's rows lie together in the file, so months wait and are written player by player.

    A caller ends with `write`.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        newest = store.first(select(Publication).order_by(Publication.id.desc()))
        self._number, self._digest = (newest.id, newest.digest or "") if newest else (0, "")
        self._waiting: dict[str, defaultdict[int, list[Sequence[object]]]] = {each: defaultdict(list) for each in LISTS}
        self._rows_waiting = 0
        self._seals: list[tuple[Publication, str]] = []

    def publish(
        self,
        month: Month,
        log_id: int,
        changes: Mapping[ListName, Mapping[int, RatingRow | None]],
        revised_lists: Collection[ListName],
    ) -> None:
        """None withdraws the row that a player had for the month."""
        store, number = self._store, self._number + 1
        publication = store.add(Publication(id=number, month=month, log_id=log_id))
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
        newest = dict(store.rows(_NEWEST_REVISIONS, {"month": month}).all())
        revisions = [(each, month, newest.get(each, 0) + 1, number) for each in sorted(revised_lists)]
        store.add_all(
            PublishedList(list_name=list_name, month=month, revision=revision, publication_id=number)
            for list_name, _, revision, _ in revisions
        )
        self._number, self._digest = number, digest(self._digest, month, revisions, rows)
        self._seals.append((publication, self._digest))
        self._rows_waiting += len(rows)
        if self._rows_waiting >= _MOST_ROWS_WAITING:
            self.write()

    def write(self) -> None:
        for waiting in self._waiting.values():
            rows = sorted(chain.from_iterable(map(waiting.pop, sorted(waiting))), key=len)
            for width, alike in groupby(rows, key=len):
                self._store.insert(Entry, entries.COLUMNS[:width], alike)
        for publication, seal in self._seals:
            publication.digest = seal
        self._seals, self._rows_waiting = [], 0


def as_sealed(row: Sequence[object]) -> Sequence[object]:
    """The first format lacked a row's last two columns. They are left out where both are empty, so its seals hold."""
    return row[:-2] if row[-1] is None and row[-2] is None else row


def digest(previous: str, month: Month, revisions: Sequence[object], rows: Sequence[object]) -> str:
    """The digest is of compact JSON: revisions as their table holds them and rows `as_sealed`, in the order of their
    primary keys.
    """
    return hashlib.sha256(orjson.dumps([previous, month, revisions, rows])).hexdigest()
