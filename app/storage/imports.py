"""The imports table: which files were brought in, and what undoing each has to take back."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from app.domain.months import Day
from app.storage.store import Store


class ImportKind(StrEnum):
    GAMES = "games"
    PLAYERS = "players"


class ImportRecord(NamedTuple):
    id: int
    log_id: int
    at: str
    kind: ImportKind
    file_name: str
    date_option: Day | None
    added: int
    undone: bool


@dataclass
class Effects:
    """What an import did beside adding games. Ids only: never a name or a birth year."""

    versions: list[int] = field(default_factory=list)
    """Former versions of the games that it filled in or replaced."""
    players: list[int] = field(default_factory=list)
    born: list[int] = field(default_factory=list)
    fide_id: list[int] = field(default_factory=list)
    national_id: list[int] = field(default_factory=list)
    estimate: list[int] = field(default_factory=list)
    """The players for whom it filled in each of these four."""
    starts_replaced: list[Sequence[Any]] = field(default_factory=list)
    """The rows of the ratings that had been set for the same month as its own."""
    events: list[int] = field(default_factory=list)
    event_before: dict[str, Any] = field(default_factory=dict)
    """The id and the former settings of an event that the file changed."""
    event_after: dict[str, Any] = field(default_factory=dict)
    """What the file made of those settings. Imports of the first format did not note it."""
    entrants: list[list[int]] = field(default_factory=list)
    """Event and player."""
    voided: list[int] = field(default_factory=list)
    unvoided: list[int] = field(default_factory=list)
    renamed_players: list[int] = field(default_factory=list)
    renamed_events: list[int] = field(default_factory=list)
    """The import's log entry has the former names of these, and of the emptied events."""
    other_names: list[tuple[int, str]] = field(default_factory=list)
    """Each player who came to answer to a name in the file, with the hash that erasing would keep of that name."""
    listed: list[int] = field(default_factory=list)
    """These players were on a list of members."""
    spelt_otherwise: list[int] = field(default_factory=list)
    """The list did not spell these as the ledger did."""
    emptied_events: list[tuple[int, list[int]]] = field(default_factory=list)
    """Each event that its corrections left empty, with the games that it had."""
    struck_off: list[tuple[int, int, int | None]] = field(default_factory=list)
    """Event, player and start number of the entrants whom its corrections left without a game."""
    columns: dict[str, list[str]] = field(default_factory=dict)
    """What the organiser said that each column holds, by a digest of the row of headings."""
    meanings: list[tuple[str, str, bool]] = field(default_factory=list)
    """Each has a word of the file, its meaning, and whether that is only for this file's name. Erasing cleans them."""
    code_page: str | None = None
    boards_replaced: list[list[int]] = field(default_factory=list)
    """Event, round, number, White, Black and import of the outstanding boards that it paired otherwise."""
    round_dates: list[tuple[int, int, Day | None]] = field(default_factory=list)
    """Event, round and former date of the rounds that it dated."""


def add_import(store: Store, log_id: int, kind: ImportKind, file_name: str, date_option: Day | None = None) -> int:
    statement = (
        "INSERT INTO imports (log_id, kind, file_name, date_option, added, undone, effects) "
        "VALUES (?, ?, ?, ?, 0, 0, '{}')"
    )
    return store.sql(statement, [log_id, kind, file_name, date_option]).lastrowid or 0


def finish_import(store: Store, import_id: int, added: int, effects: Effects) -> None:
    store.sql("UPDATE imports SET added = ? WHERE id = ?", [added, import_id])
    set_effects(store, import_id, effects)


def set_effects(store: Store, import_id: int, effects: Effects) -> None:
    stated = {name: value for name, value in asdict(effects).items() if value}
    store.sql("UPDATE imports SET effects = ? WHERE id = ?", [json.dumps(stated), import_id])


def set_file_name(store: Store, import_id: int, file_name: str) -> None:
    store.sql("UPDATE imports SET file_name = ? WHERE id = ?", [file_name, import_id])


def mark_undone(store: Store, import_id: int) -> None:
    store.sql("UPDATE imports SET undone = 1 WHERE id = ?", [import_id])


def all_imports(store: Store) -> list[ImportRecord]:
    """Oldest first, undone ones too."""
    return _select(store, "1")


def import_with_id(store: Store, import_id: int) -> ImportRecord | None:
    return next(iter(_select(store, "imports.id = ?", [import_id])), None)


def is_undone(store: Store, import_id: int | None) -> bool:
    return bool(store.value("SELECT undone FROM imports WHERE id = ?", [import_id]))


def effects_of(store: Store, import_id: int) -> Effects:
    return Effects(**json.loads(store.value("SELECT effects FROM imports WHERE id = ?", [import_id])))


def all_effects(store: Store, *, undone: bool) -> dict[int, Effects]:
    """By import, oldest first."""
    rows = store.sql("SELECT id, effects FROM imports WHERE undone = ? ORDER BY id", [undone])
    return {import_id: Effects(**json.loads(effects)) for import_id, effects in rows}


def came_with_games(store: Store, effect: Literal["players", "events", "entrants"], record: int | list[int]) -> bool:
    """Whether an import of games created this player, event or entrant."""
    value = "?" if isinstance(record, int) else "json(?)"
    statement = f"SELECT 1 FROM imports, json_each(effects, '$.{effect}') WHERE kind = 'games' AND value = {value}"
    return bool(store.value(statement, [record if isinstance(record, int) else json.dumps(record)]))


def follow_event_merge(store: Store, duplicate: int, kept: int, already_entered: Sequence[int]) -> None:
    """The entrants that imports brought move to the kept event, but for those who were in it already."""
    for import_id, effects in all_effects(store, undone=False).items():
        if any(event == duplicate for event, _ in effects.entrants):
            effects.entrants = [
                [kept if event == duplicate else event, player]
                for event, player in effects.entrants
                if event != duplicate or player not in already_entered
            ]
            set_effects(store, import_id, effects)


def _select(store: Store, condition: str, parameters: Sequence[object] = ()) -> list[ImportRecord]:
    rows = store.sql(
        "SELECT imports.id, log_id, at, imports.kind, file_name, date_option, added, undone "
        f"FROM imports JOIN log ON log.id = log_id WHERE {condition} ORDER BY imports.id",
        parameters,
    )
    return [
        ImportRecord(import_id, log_id, at, ImportKind(kind), file_name, date_option, added, bool(undone))
        for import_id, log_id, at, kind, file_name, date_option, added, undone in rows
    ]
