"""Published rows: a list costs space by the players who changed, and any revision can be read as it stood."""

import json
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import func, select

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.rating.records import Lists, PoolMonth, RatingRow
from app.storage.models import Entry, Publication, PublishedList
from app.storage.store import Store, as_array

NEWEST = 2**62
"""`NEWEST` is a publication number above all others."""

_ROW_COLUMNS = ", ".join(RatingRow._fields)
COLUMNS = ("list_name", "player_id", "publication_id", "withdrawn", *RatingRow._fields)

# The row of its month that a reader of :publication sees.
_IS_CURRENT = """NOT e.withdrawn AND e.publication_id <= :publication AND NOT EXISTS (
    SELECT 1 FROM entries later WHERE later.list_name = e.list_name AND later.player_id = e.player_id
    AND later.month = e.month AND later.publication_id > e.publication_id AND later.publication_id <= :publication)"""


def _players(only: Collection[int] | None) -> tuple[str, dict[str, object]]:
    if only is None:
        return "players", {}
    return "(SELECT value AS id FROM json_each(:players))", {"players": as_array(only)}


def _rating_row(stored: Sequence[Any]) -> RatingRow:
    _, *fields, stored_pool, unpublished, unpublished_change = stored
    pool = tuple(map(PoolMonth._make, json.loads(stored_pool))) if stored_pool else ()
    return RatingRow._make((*fields, pool, unpublished, unpublished_change))


def list_after(
    store: Store, list_name: ListName, month: Month, publication: int = NEWEST, only: Collection[int] | None = None
) -> dict[int, RatingRow]:
    """There is one search for each player, so the cost does not grow with the history."""
    players, parameters = _players(only)
    rows = store.sql(
        f"""SELECT player_id, {_ROW_COLUMNS} FROM {players} p CROSS JOIN entries
        WHERE list_name = :list AND player_id = p.id AND (month, publication_id) = (
            SELECT e.month, e.publication_id FROM entries e
            WHERE e.list_name = :list AND e.player_id = p.id AND e.month <= :month AND {_IS_CURRENT}
            ORDER BY e.month DESC LIMIT 1)""",
        {"list": list_name, "month": month, "publication": publication, **parameters},
    )
    return {row[0]: _rating_row(row) for row in rows}


def lists_after(store: Store, month: Month, only: Collection[int] | None = None) -> Lists:
    return {list_name: list_after(store, list_name, month, only=only) for list_name in LISTS}


def changes_in(
    store: Store, list_name: ListName, months: range, publication: int = NEWEST, only: Collection[int] | None = None
) -> Mapping[Month, dict[int, RatingRow]]:
    players, parameters = _players(only)
    changes: defaultdict[Month, dict[int, RatingRow]] = defaultdict(dict)
    for row in store.sql(
        f"""SELECT player_id, {_ROW_COLUMNS} FROM {players} p CROSS JOIN entries e
        WHERE list_name = :list AND player_id = p.id AND month BETWEEN :first AND :last AND {_IS_CURRENT}""",
        {"list": list_name, "first": months.start, "last": months.stop - 1, "publication": publication, **parameters},
    ):
        changes[row[1]][row[0]] = _rating_row(row)
    return changes


def first_month_listed(store: Store, player: int) -> Month | None:
    """Any list counts, in any revision."""
    return store.first(select(func.min(Entry.month)).where(Entry.list_name.in_(LISTS), Entry.player_id == player))


def players_restated(store: Store) -> Mapping[tuple[int, ListName], set[int]]:
    """By log entry and list, these are the players whose rows were written by a step that revised a list."""
    players: defaultdict[tuple[int, ListName], set[int]] = defaultdict(set)
    revising = select(Publication.log_id).join_from(PublishedList, Publication).where(PublishedList.revision > 1)
    written = select(Publication.log_id, Entry.list_name, Entry.player_id).join_from(Entry, Publication)
    for log_id, list_name, player in store.rows(written.where(Publication.log_id.in_(revising.correlate(None)))):
        players[log_id, list_name].add(player)
    return players
