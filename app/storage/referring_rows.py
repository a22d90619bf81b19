"""Carrying out what `references` declares, on whichever tables it lists."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from app.storage.models import Base
from app.storage.references import (
    CLEAR,
    DELETE,
    HAND_OVER,
    IN_USE,
    TO_EVENTS,
    TO_PLAYERS,
    EventReference,
    Fate,
    PlayerReference,
)
from app.storage.store import Store

Cells = dict[str, int | float | str | None]
"""The cells are a row, or its key, by column."""


class Handover(NamedTuple):
    """A handover is what a merge of two players did to one column. It is stored with the merge."""

    table: str
    column: str
    handed_over: list[Cells]
    """`handed_over` are the keys of the rows, as they are after the merge."""
    set_aside: list[Cells]
    """`set_aside` are whole rows, deleted because the kept player has their like."""


def hand_over_player(store: Store, duplicate: int, kept: int) -> list[Handover]:
    _defer_checks(store)
    handovers = [_hand_over(store, each, duplicate, kept) for each in TO_PLAYERS if each.merge is HAND_OVER]
    return [each for each in handovers if each.handed_over or each.set_aside]


def hand_back_player(store: Store, handovers: Sequence[Handover], duplicate: int, kept: int) -> None:
    """A row that was deleted or given to somebody else since the merge is left so."""
    _defer_checks(store)
    for table, column, handed_over, set_aside in reversed(handovers):
        for key in handed_over:
            statement = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {column} = ? AND {_matching(key)}"
            store.sql(statement, [duplicate, kept, *key.values()])
        for row in set_aside:
            if _points_at_what_exists(store, table, row):
                marks = ", ".join("?" * len(row))
                store.sql(f"INSERT OR IGNORE INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])
        store.expire(table)


def erase_player(store: Store, player: int) -> None:
    # Without this, what the step deletes or overwrites would stay readable until the file is rebuilt.
    store.sql("PRAGMA secure_delete=ON")
    _let_go(store, [(each, each.erase) for each in TO_PLAYERS], player)


def after_erasure(handovers: Iterable[Handover]) -> list[Handover]:
    """A row that a merge set aside is erased like one that is in its table."""
    erased = {(each.table, each.column) for each in TO_PLAYERS if each.erase in (DELETE, CLEAR)}
    return [each._replace(set_aside=[]) if (each.table, each.column) in erased else each for each in handovers]


def player_is_in_use(store: Store, player: int) -> bool:
    return any(_exists(store, each.table, {each.column: player}) for each in TO_PLAYERS if each.undo is IN_USE)


def tables_naming_player(store: Store, player: int) -> set[str]:
    return {each.table for each in TO_PLAYERS if _exists(store, each.table, {each.column: player})}


def release_player(store: Store, player: int) -> None:
    """`release_player` is for a player who is not in use, and whose import is undone."""
    _let_go(store, [(each, each.undo) for each in TO_PLAYERS], player)


def hand_over_event(store: Store, duplicate: int, kept: int) -> None:
    """Afterwards only the rows that the step itself hands over can still name the duplicate."""
    _defer_checks(store)
    for reference in TO_EVENTS:
        if reference.merge is HAND_OVER:
            _hand_over(store, reference, duplicate, kept)
    _let_go(store, [(each, each.merge) for each in TO_EVENTS], duplicate)


def tables_using_event(store: Store, event: int) -> list[str]:
    """The result is empty if the event can go."""
    return [
        each.table for each in TO_EVENTS if each.removal is IN_USE and _exists(store, each.table, {each.column: event})
    ]


def release_event(store: Store, event: int) -> None:
    """`release_event` is for an event that is not in use, before its own row is deleted."""
    _let_go(store, [(each, each.removal) for each in TO_EVENTS], event)


def _hand_over(store: Store, reference: PlayerReference | EventReference, giver: int, taker: int) -> Handover:
    table, column = reference.table, reference.column
    columns = Base.metadata.tables[table].columns.keys()
    key_columns = Base.metadata.tables[table].primary_key.columns.keys()
    handover = Handover(table, column, [], [])
    for values in store.sql(f"SELECT {', '.join(columns)} FROM {table} WHERE {column} = ?", [giver]).fetchall():
        row = dict(zip(columns, values, strict=True))
        key = {name: row[name] for name in key_columns}
        statement = f"UPDATE OR IGNORE {table} SET {column} = ? WHERE {_matching(key)}"
        if store.sql(statement, [taker, *key.values()]).rowcount:
            handover.handed_over.append(key | {column: taker} if column in key else key)
        else:
            store.sql(f"DELETE FROM {table} WHERE {_matching(key)}", [*key.values()])
            handover.set_aside.append(row)
    store.expire(table)
    return handover


def _let_go(store: Store, fates: Iterable[tuple[PlayerReference | EventReference, Fate]], target: int) -> None:
    _defer_checks(store)
    for reference, fate in fates:
        table, column = reference.table, reference.column
        if fate is DELETE:
            store.sql(f"DELETE FROM {table} WHERE {column} = ?", [target])
        elif fate is CLEAR:
            store.sql(f"UPDATE {table} SET {column} = NULL WHERE {column} = ?", [target])
        if fate in (DELETE, CLEAR):
            store.expire(table)


def _defer_checks(store: Store) -> None:
    """The checks wait until the commit, so that tables which refer to each other can be listed in any order."""
    store.sql("PRAGMA defer_foreign_keys=ON")


def _points_at_what_exists(store: Store, table: str, row: Cells) -> bool:
    for constraint in Base.metadata.tables[table].foreign_key_constraints:
        key = {each.column.name: row.get(each.parent.name) for each in constraint.elements}
        if None not in key.values() and not _exists(store, constraint.referred_table.name, key):
            return False
    return True


def _exists(store: Store, table: str, cells: Mapping[str, object]) -> bool:
    return bool(store.value(f"SELECT 1 FROM {table} WHERE {_matching(cells)}", [*cells.values()]))


def _matching(cells: Mapping[str, object]) -> str:
    return " AND ".join(f"{column} = ?" for column in cells)
