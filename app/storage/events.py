"""The owner of the tables events, event_aliases and entrants."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from app.domain.colours import Colour
from app.domain.keizer import KeizerRules, parse_share
from app.domain.lists import ListName
from app.domain.months import Day
from app.domain.names import text_key
from app.domain.points import USUAL_POINTS, Points, parse_game_points, parse_points
from app.domain.references import EventRef
from app.domain.systems import System
from app.storage.store import Store


class EventDates(NamedTuple):
    start: Day | None = None
    end: Day | None = None


class StoredEvent(NamedTuple):
    id: int
    name: str
    start_date: Day | None = None
    end_date: Day | None = None
    list_name: ListName | None = None
    system: System | None = None
    """None: a Swiss if its games have rounds, and otherwise free."""
    tiebreaks: str | None = None
    edition: int | None = None
    rounds: int | None = None
    cycles: int | None = None
    points: str | None = None
    """For a win, a draw and a loss, as they are typed: 3,1,0."""
    bye_points: str | None = None
    """None: as for a win."""
    first_colour: Colour | None = None
    top_value: int | None = None
    bye_share: str | None = None
    absent_share: str | None = None
    paid_absences: int | None = None
    repeat_after: int | None = None

    @property
    def key(self) -> str:
        return text_key(self.name)

    @property
    def ref(self) -> EventRef:
        return EventRef(self.id, self.name)

    @property
    def dates(self) -> EventDates:
        return EventDates(self.start_date, self.end_date)

    @property
    def scoring(self) -> Points:
        points = Points(*parse_game_points(self.points)) if self.points else USUAL_POINTS
        return points._replace(bye=points.win if self.bye_points is None else parse_points(self.bye_points))

    @property
    def keizer_rules(self) -> KeizerRules:
        usual = KeizerRules()
        return KeizerRules(
            self.top_value,
            usual.bye_share if self.bye_share is None else parse_share(self.bye_share),
            usual.absent_share if self.absent_share is None else parse_share(self.absent_share),
            self.paid_absences,
            usual.repeat_after if self.repeat_after is None else self.repeat_after,
        )


class EventAlias(NamedTuple):
    key: str
    """Of a former name, or its salted hash if it held an erased player's."""
    event_id: int


class StoredEntrant(NamedTuple):
    event_id: int
    player_id: int
    start_number: int | None
    first_round: int | None = None
    withdrawn_from: int | None = None
    left_out: bool = False


_COLUMNS = ", ".join(StoredEvent._fields)
_ENTRANT_COLUMNS = ", ".join(StoredEntrant._fields)


def _event(row: tuple[Any, ...]) -> StoredEvent:
    event = StoredEvent._make(row)
    return event._replace(
        list_name=event.list_name and ListName(event.list_name),
        system=event.system and System(event.system),
        first_colour=event.first_colour and Colour(event.first_colour),
    )


def _first(store: Store, condition: str, *parameters: object) -> StoredEvent | None:
    row = store.sql(f"SELECT {_COLUMNS} FROM events WHERE {condition}", parameters).fetchone()
    return _event(row) if row else None


def all_events(store: Store) -> list[StoredEvent]:
    """By id."""
    return [_event(row) for row in store.sql(f"SELECT {_COLUMNS} FROM events ORDER BY id")]


def event_names(store: Store) -> dict[int, str]:
    return dict(store.sql("SELECT id, name FROM events"))


def event_with_id(store: Store, event_id: int | None) -> StoredEvent | None:
    return _first(store, "id = ?", event_id)


def event_with_key(store: Store, key: str) -> StoredEvent | None:
    return _first(store, "key = ?", key)


def event_with_alias(store: Store, key: str, hashed_key: str) -> StoredEvent | None:
    return _first(store, "id = (SELECT event_id FROM event_aliases WHERE key IN (?, ?))", key, hashed_key)


def insert_event(store: Store, name: str) -> StoredEvent:
    cursor = store.sql("INSERT INTO events (name, key) VALUES (?, ?)", [name, text_key(name)])
    return _event(store.sql(f"SELECT {_COLUMNS} FROM events WHERE id = ?", [cursor.lastrowid]).fetchone())


def update_event(store: Store, event: StoredEvent) -> None:
    settings = ", ".join(f"{column} = :{column}" for column in StoredEvent._fields if column != "id")
    store.sql(f"UPDATE events SET {settings}, key = :key WHERE id = :id", {**event._asdict(), "key": event.key})


def delete_event(store: Store, event_id: int) -> None:
    store.sql("DELETE FROM events WHERE id = ?", [event_id])


def all_aliases(store: Store) -> list[EventAlias]:
    return [EventAlias._make(row) for row in store.sql("SELECT key, event_id FROM event_aliases")]


def add_alias(store: Store, key: str, event_id: int) -> None:
    store.sql("INSERT OR IGNORE INTO event_aliases (key, event_id) VALUES (?, ?)", [key, event_id])


def drop_alias(store: Store, alias: EventAlias) -> None:
    store.sql("DELETE FROM event_aliases WHERE key = ? AND event_id = ?", alias)


def replace_alias(store: Store, alias: EventAlias, key: str) -> None:
    store.sql("UPDATE OR REPLACE event_aliases SET key = ? WHERE key = ? AND event_id = ?", [key, *alias])


def start_numbers(store: Store, event_id: int) -> dict[int, int | None]:
    """Of every entrant, by player."""
    return dict(store.sql("SELECT player_id, start_number FROM entrants WHERE event_id = ?", [event_id]))


def set_start_numbers(store: Store, event_id: int, numbers: Mapping[int, int | None]) -> None:
    """By player. Those who are not entered yet are entered."""
    store.for_each(
        "INSERT INTO entrants (event_id, player_id, start_number) VALUES (?, ?, ?) "
        "ON CONFLICT (event_id, player_id) DO UPDATE SET start_number = excluded.start_number",
        [(event_id, player, number) for player, number in numbers.items()],
    )


def entries_of_player(store: Store, player: int) -> list[StoredEntrant]:
    rows = store.sql(f"SELECT {_ENTRANT_COLUMNS} FROM entrants WHERE player_id = ?", [player])
    return [StoredEntrant._make(row) for row in rows]


def entrants_of(store: Store, event_id: int) -> list[StoredEntrant]:
    rows = map(
        StoredEntrant._make, store.sql(f"SELECT {_ENTRANT_COLUMNS} FROM entrants WHERE event_id = ?", [event_id])
    )
    return [each._replace(left_out=bool(each.left_out)) for each in rows]


def save_entrants(store: Store, entrants: Iterable[StoredEntrant]) -> None:
    marks = ", ".join("?" * len(StoredEntrant._fields))
    store.for_each(f"INSERT OR REPLACE INTO entrants ({_ENTRANT_COLUMNS}) VALUES ({marks})", list(entrants))


def remove_entrant(store: Store, event_id: int, player: int) -> None:
    store.sql("DELETE FROM entrants WHERE event_id = ? AND player_id = ?", [event_id, player])
