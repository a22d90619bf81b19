"""The players, their aliases, and the junior months of those who were erased."""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import NamedTuple

from app.domain.memberships import Membership
from app.domain.months import Month
from app.domain.players import PlayerRecord
from app.storage.store import AMONG, Store, as_array


class AliasKind(StrEnum):
    NAME = "name"
    HASH = "hash"
    NAMESAKE = "namesake"


class AliasRecord(NamedTuple):
    player_id: int
    key: str
    name: str | None


class BirthYear(NamedTuple):
    player_id: int
    year: int
    known_from: Month | None


class JuniorMonthRecord(NamedTuple):
    player_id: int
    month: Month
    next_month_too: bool


_COLUMNS = ", ".join(PlayerRecord._fields)


def all_players(store: Store) -> list[PlayerRecord]:
    """Merged and retired ones too."""
    records = map(PlayerRecord._make, store.sql(f"SELECT {_COLUMNS} FROM players ORDER BY id"))
    return [
        each._replace(membership=Membership(each.membership), erased=bool(each.erased), retired=bool(each.retired))
        for each in records
    ]


def insert_player(store: Store, player: PlayerRecord) -> PlayerRecord:
    """Gives the record with the id that it was given."""
    marks = ", ".join(f":{column}" for column in PlayerRecord._fields)
    inserted = store.sql(f"INSERT INTO players ({_COLUMNS}) VALUES ({marks})", player._asdict() | {"id": None})
    return player._replace(id=inserted.lastrowid or 0)


def update_player(store: Store, player: PlayerRecord) -> None:
    settings = ", ".join(f"{column} = :{column}" for column in PlayerRecord._fields if column != "id")
    store.sql(f"UPDATE players SET {settings} WHERE id = :id", player._asdict())


def birth_years(store: Store, only: Collection[int] | None = None) -> list[BirthYear]:
    statement = "SELECT id, born, born_from FROM players WHERE born IS NOT NULL"
    if only is None:
        return [BirthYear._make(row) for row in store.sql(statement)]
    rows = store.sql(f"{statement} AND id {AMONG}", [as_array(only)])
    return [BirthYear._make(row) for row in rows]


def estimates(store: Store) -> dict[int, int]:
    return dict(store.sql("SELECT id, estimate FROM players WHERE estimate IS NOT NULL"))


def aliases(store: Store, kind: AliasKind, player: int | None = None) -> list[AliasRecord]:
    statement = "SELECT player_id, key, name FROM aliases WHERE kind = ? AND player_id = coalesce(?, player_id)"
    return [AliasRecord._make(row) for row in store.sql(f"{statement} ORDER BY id", [kind, player])]


def add_alias(store: Store, kind: AliasKind, alias: AliasRecord) -> None:
    store.sql("INSERT INTO aliases (kind, player_id, key, name) VALUES (?, ?, ?, ?)", [kind, *alias])


def drop_former_names(store: Store, player: int, key: str | None = None) -> None:
    """All of them, or the one with this key."""
    store.sql("DELETE FROM aliases WHERE kind = 'name' AND player_id = ? AND key = coalesce(?, key)", [player, key])


def junior_months(store: Store) -> list[JuniorMonthRecord]:
    rows = store.sql("SELECT player_id, month, next_month_too FROM junior_months")
    return [JuniorMonthRecord(player, month, bool(next_month_too)) for player, month, next_month_too in rows]


def keep_junior_months(store: Store, months: Iterable[JuniorMonthRecord]) -> None:
    store.for_each("INSERT OR REPLACE INTO junior_months (player_id, month, next_month_too) VALUES (?, ?, ?)", months)


def drop_junior_months(store: Store, player: int) -> None:
    store.sql("DELETE FROM junior_months WHERE player_id = ?", [player])
