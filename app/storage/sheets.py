"""The owner of the tables sheet_versions, sheet_marks and judged_doubles."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from app.domain.months import Day
from app.domain.names import sheet_name
from app.storage.store import AMONG, Store, as_array

Runs: TypeAlias = list[list[int]]
"""Ids that follow each other, as first and last. A sheet of a million games in their order is one run."""

_VERSIONS_KEPT_IN_ORDER = 3


class Habit(StrEnum):
    """What the organiser has said of the files of one name."""

    NEW_GAMES = "new games"
    GROWS = "grows"


class SheetVersion(NamedTuple):
    import_id: int
    sheet_id: int
    """The id of the sheet's first import."""
    file_name: str
    row_count: int
    is_tournament: bool
    fingerprint: int | None
    """None for an import of the first format, which did not keep its rows' order either."""
    last_game_version: int
    """A row is its game as that stood before any later version was kept, unless `Content.cells` has it."""


class Content(NamedTuple):
    order: Runs
    """The games of all the rows that the sheet has had, as the rows stood."""
    absent: Runs
    """Those that the file did not hold."""
    missing: Runs
    """Those of the absent that the version before still held."""
    cells: dict[int, list[Any]]
    """By game, the rows that say something else than their games did."""
    days: Sequence[Day] = ()
    """The file's first and last day, which no game need have."""
    habit: Habit | None = None
    capitals: dict[int, int] | None = None
    """By player, how the file set the capitals of a name, if not in the usual way. Earlier formats have None."""


_COLUMNS = "import_id, sheet_id, file_name, row_count, is_tournament, fingerprint, last_game_version"
_IS_LAST = "import_id = (SELECT max(import_id) FROM sheet_versions later WHERE later.sheet_id = this.sheet_id)"


def as_runs(ids: Iterable[int]) -> Runs:
    runs: Runs = []
    following = None
    for each in ids:
        if each == following:
            runs[-1][1] = each
        else:
            runs.append([each, each])
        following = each + 1
    return runs


def ids_in(runs: Runs) -> Iterator[int]:
    return (each for first, last in runs for each in range(first, last + 1))


def add_version(store: Store, version: SheetVersion, content: Content, marks: Iterable[int]) -> None:
    store.sql(
        "INSERT INTO sheet_versions (import_id, sheet_id, row_count, is_tournament, fingerprint, last_game_version, "
        "content) "
        "VALUES (:import_id, :sheet_id, :row_count, :is_tournament, :fingerprint, :last_game_version, :content)",
        {**version._asdict(), "content": _as_json(content)},
    )
    store.for_each(
        "INSERT OR IGNORE INTO sheet_marks (mark, sheet_id) VALUES (?, ?)", [(each, version.sheet_id) for each in marks]
    )
    # A sheet that is sorted by name has a run for every row, and only undoing could make an old order matter again.
    if older := store.value(
        "SELECT import_id FROM sheet_versions WHERE sheet_id = ? ORDER BY import_id DESC LIMIT 1 OFFSET ?",
        [version.sheet_id, _VERSIONS_KEPT_IN_ORDER],
    ):
        content = content_of(store, older)
        if len(content.order) > 1:
            by_id = content._replace(order=as_runs(sorted(ids_in(content.order))))
            store.sql("UPDATE sheet_versions SET content = ? WHERE import_id = ?", [_as_json(by_id), older])


def delete_version(store: Store, import_id: int) -> None:
    store.sql("DELETE FROM sheet_versions WHERE import_id = ?", [import_id])


def content_of(store: Store, import_id: int) -> Content:
    stored = json.loads(store.value("SELECT content FROM sheet_versions WHERE import_id = ?", [import_id]))
    by_id = {
        name: {int(key): value for key, value in stored[name].items()}
        for name in ("cells", "capitals")
        if stored.get(name)
    }
    return Content(**stored | by_id)


def version_of_import(store: Store, import_id: int) -> SheetVersion | None:
    return _first(store, "import_id = ?", import_id)


def last_version(store: Store, sheet_id: int) -> SheetVersion:
    [version] = _select(store, "sheet_id = ?", [sheet_id], 1)
    return version


def imports_called(store: Store, file_name: str) -> dict[int, int]:
    """Gives the sheet of each version that came in a file of this name, the newest first."""
    name = sheet_name(file_name)
    stem = name.rpartition(".")[0] or name
    alike = _select(store, "file_name >= ? AND file_name < ?", [stem, f"{stem}\U0010ffff"])
    return {each.import_id: each.sheet_id for each in alike if sheet_name(each.file_name) == name}


def sections_beside(store: Store, import_id: int) -> list[int]:
    """Gives the sheets that one file brought in the same step, the import's own among them."""
    together = "(log_id, file_name) = (SELECT log_id, file_name FROM imports WHERE id = ?)"
    return [each.sheet_id for each in _select(store, together, [import_id])]


def version_with_fingerprint(store: Store, sheet_id: int, fingerprint: int) -> SheetVersion | None:
    return _first(store, "sheet_id = ? AND fingerprint = ?", sheet_id, fingerprint)


def last_versions(store: Store, most: int) -> list[SheetVersion]:
    """Of every sheet, newest first."""
    return _select(store, _IS_LAST, most=most)


def all_versions(store: Store) -> list[SheetVersion]:
    """Newest first."""
    return _select(store, "1")


def inherited_versions_with_missing_rows(store: Store) -> list[SheetVersion]:
    return _select(store, "fingerprint IS NULL AND json_array_length(content, '$.missing')")


def sheets_with_marks(
    store: Store,
    marks: Collection[int],
    most: int,
    first: Collection[int] = (),
    *,
    share: float = 0,
    most_rows: int | None = None,
) -> list[int]:
    """After the sheets that are to be `first`, those come that have most of the marks, or most rows among them."""
    return store.column(
        "SELECT sheet_id FROM (SELECT sheet_id, count(*) AS shared, (SELECT row_count FROM sheet_versions "
        "WHERE sheet_id = sheet_marks.sheet_id ORDER BY import_id DESC LIMIT 1) AS size FROM sheet_marks "
        "WHERE mark IN (SELECT value FROM json_each(:marks)) GROUP BY sheet_id) "
        "WHERE shared >= :share * min(:count, size) AND size <= coalesce(:most_rows, size) "
        "ORDER BY sheet_id IN (SELECT value FROM json_each(:first)) DESC, "
        "shared * shared * 1.0 / min(:count, size) DESC, sheet_id DESC LIMIT :most",
        {
            "marks": as_array(marks),
            "count": len(marks),
            "most": most,
            "first": as_array(first),
            "share": share,
            "most_rows": most_rows,
        },
    )


def events_from_elsewhere(store: Store, players: Collection[int], months: range, is_tournament: bool) -> list[int]:
    """These have games among the players that were typed, or came in a file of the other kind. The latest is first."""
    return store.column(
        f"SELECT event_id FROM games LEFT JOIN sheet_versions USING (import_id) WHERE event_id AND white_id {AMONG} "
        f"AND +black_id {AMONG} AND period BETWEEN ? AND ? AND is_tournament IS NOT ? AND NOT voided "
        "GROUP BY event_id ORDER BY max(date) DESC",
        [as_array(players), as_array(players), months[0], months[-1], is_tournament],
    )


def has_a_tournaments_games(store: Store, event_id: int) -> bool:
    statement = "SELECT 1 FROM games JOIN sheet_versions USING (import_id) WHERE event_id = ? AND is_tournament"
    return bool(store.value(statement, [event_id]))


def judge_doubles(store: Store, pairs: Iterable[tuple[int, int]], *, are_one: bool) -> None:
    """If they are one game, the first of each pair is the one that was voided."""
    statement = "INSERT OR REPLACE INTO judged_doubles (game_id, other_id, are_one) VALUES (?, ?, ?)"
    store.for_each(statement, [(game, other, are_one) for game, other in pairs])


def different_games(store: Store) -> set[frozenset[int]]:
    return set(map(frozenset, store.sql("SELECT game_id, other_id FROM judged_doubles WHERE NOT are_one")))


def games_kept_for(store: Store, voided: Collection[int]) -> dict[int, int]:
    """For those that were voided as doubles."""
    statement = f"SELECT game_id, other_id FROM judged_doubles WHERE are_one AND game_id {AMONG}"
    return dict(store.sql(statement, [as_array(voided)]))


def _as_json(content: Content) -> str:
    return json.dumps(content._asdict(), separators=(",", ":"))


def _first(store: Store, condition: str, *parameters: object) -> SheetVersion | None:
    return next(iter(_select(store, condition, parameters, 1)), None)


def _select(store: Store, condition: str, parameters: Sequence[object] = (), most: int = -1) -> list[SheetVersion]:
    rows = store.sql(
        f"SELECT {_COLUMNS} FROM sheet_versions this JOIN imports ON imports.id = import_id WHERE {condition} "
        "ORDER BY import_id DESC LIMIT ?",
        [*parameters, most],
    )
    return [each._replace(is_tournament=bool(each.is_tournament)) for each in map(SheetVersion._make, rows)]
