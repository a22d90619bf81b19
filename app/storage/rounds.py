"""The owner of the tables rounds, boards, attendance and check_ins."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from app.domain.boards import RoundKey
from app.domain.lists import ListName
from app.domain.months import Day
from app.domain.presence import Presence
from app.pairing.records import ColourRule, Ground, Reason
from app.storage.store import Store


class StoredBoard(NamedTuple):
    event_id: int | None
    round: int | None
    night: Day | None
    number: int
    white_id: int
    black_id: int
    reason: Reason | None = None
    after_game: int = 0
    postponed: bool = False
    list_name: ListName | None = None
    import_id: int | None = None
    id: int | None = None
    """None until it is saved."""

    @property
    def round_key(self) -> RoundKey:
        return RoundKey(self.event_id, self.round, self.night)


class Mark(NamedTuple):
    presence: Presence
    goes_through: bool = False


class CheckIn(NamedTuple):
    date: Day
    player_id: int
    here: bool
    sat_out: bool = False


_BOARD_COLUMNS = ", ".join(StoredBoard._fields)


def round_dates(store: Store, event_id: int) -> dict[int, Day]:
    return dict(store.sql("SELECT number, date FROM rounds WHERE event_id = ?", [event_id]))


def set_round_date(store: Store, event_id: int, number: int, date: Day | None) -> None:
    store.sql("DELETE FROM rounds WHERE event_id = ? AND number = ?", [event_id, number])
    if date:
        store.sql("INSERT INTO rounds (event_id, number, date) VALUES (?, ?, ?)", [event_id, number, date])


def events_with_rounds_between(store: Store, first: Day, last: Day) -> list[int]:
    statement = "SELECT DISTINCT event_id FROM rounds WHERE date BETWEEN ? AND ? ORDER BY event_id"
    return store.column(statement, [first, last])


def events_with_boards(store: Store) -> set[int]:
    return set(store.column("SELECT DISTINCT event_id FROM boards WHERE event_id IS NOT NULL"))


def boards_of_event(store: Store, event_id: int) -> list[StoredBoard]:
    return _boards(store, "event_id = ?", event_id)


def boards_of_night(store: Store, night: Day) -> list[StoredBoard]:
    return _boards(store, "night = ?", night)


def boards_of_import(store: Store, import_id: int) -> list[StoredBoard]:
    return _boards(store, "import_id = ?", import_id)


def save_boards(store: Store, boards: Iterable[StoredBoard]) -> None:
    """One that has an id replaces its row."""
    for board in boards:
        row = {**board._asdict(), "reason": json.dumps(board.reason._asdict() if board.reason else {})}
        store.sql(f"INSERT OR REPLACE INTO boards ({_BOARD_COLUMNS}) VALUES (:{', :'.join(row)})", row)


def delete_boards(store: Store, boards: Iterable[StoredBoard]) -> None:
    store.for_each("DELETE FROM boards WHERE id = ?", ((board.id,) for board in boards))


def marks_of_event(store: Store, event_id: int) -> defaultdict[int, dict[int, Mark]]:
    """By round, then by player."""
    marks = defaultdict[int, dict[int, Mark]](dict)
    statement = "SELECT round, player_id, presence, goes_through FROM attendance WHERE event_id = ?"
    for number, player, presence, goes_through in store.sql(statement, [event_id]):
        marks[number][player] = Mark(Presence(presence), bool(goes_through))
    return marks


def set_mark(store: Store, event_id: int, number: int, player: int, mark: Mark | None) -> None:
    key = [event_id, number, player]
    store.sql("DELETE FROM attendance WHERE event_id = ? AND round = ? AND player_id = ?", key)
    if mark:
        statement = "INSERT INTO attendance (event_id, round, player_id, presence, goes_through) VALUES (?, ?, ?, ?, ?)"
        store.sql(statement, [*key, *mark])


def events_marking(store: Store, player: int, presence: Presence) -> list[int]:
    statement = "SELECT DISTINCT event_id FROM attendance WHERE player_id = ? AND presence = ?"
    return store.column(statement, [player, presence])


def check_ins_between(store: Store, first: Day, last: Day) -> list[CheckIn]:
    statement = "SELECT date, player_id, here, sat_out FROM check_ins WHERE date BETWEEN ? AND ? ORDER BY date"
    rows = store.sql(statement, [first, last])
    return [CheckIn(date, player, bool(here), bool(sat_out)) for date, player, here, sat_out in rows]


def set_here(store: Store, date: Day, player: int, here: bool) -> None:
    store.sql(
        "INSERT INTO check_ins (date, player_id, here, sat_out) VALUES (?, ?, ?, 0) "
        "ON CONFLICT (date, player_id) DO UPDATE SET here = excluded.here",
        [date, player, here],
    )


def set_sat_out(store: Store, date: Day, player: int, sat_out: bool) -> None:
    store.sql(
        "INSERT INTO check_ins (date, player_id, here, sat_out) VALUES (?, ?, 1, ?) "
        "ON CONFLICT (date, player_id) DO UPDATE SET sat_out = excluded.sat_out",
        [date, player, sat_out],
    )


def _boards(store: Store, condition: str, value: object) -> list[StoredBoard]:
    rows = store.sql(f"SELECT {_BOARD_COLUMNS} FROM boards WHERE {condition} ORDER BY round, number, id", [value])
    return [_board(*row) for row in rows]


def _board(*cells: Any) -> StoredBoard:
    row = dict(zip(StoredBoard._fields, cells, strict=True))
    return StoredBoard(**row)._replace(
        reason=_reason(json.loads(row["reason"])),
        postponed=bool(row["postponed"]),
        list_name=row["list_name"] and ListName(row["list_name"]),
    )


def _reason(stored: dict[str, Any]) -> Reason | None:
    if not stored:
        return None
    return Reason(**stored)._replace(
        ground=Ground(stored["ground"]),
        colour_rule=stored["colour_rule"] and ColourRule(stored["colour_rule"]),
        passed_over=tuple(stored["passed_over"]),
    )
