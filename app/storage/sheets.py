"""The versions of imported sheets, and what was decided about games that looked like one."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, func, insert, select
from sqlalchemy.orm import aliased, contains_eager

from app.domain.months import Day
from app.domain.names import sheet_name
from app.storage.models import Game, Import, JudgedDouble, SheetMark, SheetVersion
from app.storage.store import AMONG, Store, among, as_array

Runs: TypeAlias = list[list[int]]
"""A run is the first and the last of ids that follow each other.

A sheet of a million games in their order is one run.
"""

_VERSIONS_KEPT_IN_ORDER = 3
_JUDGED = select(JudgedDouble.game_id, JudgedDouble.other_id)


class Habit(StrEnum):
    """A habit is what the organiser has said of the files of one name."""

    NEW_GAMES = "new games"
    GROWS = "grows"


class Content(NamedTuple):
    order: Runs
    """`order` are the games of all the rows that the sheet has had, as the rows stood."""
    absent: Runs
    """The file did not hold these."""
    missing: Runs
    """The version before still held these of the absent."""
    cells: dict[int, list[Any]]
    """These rows, by game, say something else than their games did."""
    days: Sequence[Day] = ()
    """`days` are the file's first and last day, which no game need have."""
    habit: Habit | None = None
    capitals: dict[int, int] | None = None
    """By player, this says how the file set the capitals of a name, if not in the usual way.

    Earlier formats have None.
    """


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
    version.content = content._asdict()
    store.add(version)
    if rows := [{"mark": mark, "sheet_id": version.sheet_id} for mark in marks]:
        store.rows(insert(SheetMark).prefix_with("OR IGNORE"), rows)
    # A sheet that is sorted by name has a run for every row, and only undoing could make an old order matter again.
    newest = _versions(store, SheetVersion.sheet_id == version.sheet_id, most=_VERSIONS_KEPT_IN_ORDER + 1)
    for older in newest[_VERSIONS_KEPT_IN_ORDER:]:
        content = content_of(store, older.import_id)
        if len(content.order) > 1:
            older.content = content._replace(order=as_runs(sorted(ids_in(content.order))))._asdict()


def delete_version(store: Store, import_id: int) -> None:
    store.delete(store.get(SheetVersion, import_id))


def content_of(store: Store, import_id: int) -> Content:
    [stored] = store.all(select(SheetVersion.content).filter_by(import_id=import_id))
    by_id: dict[str, Any] = {
        name: {int(key): value for key, value in stored[name].items()}
        for name in ("cells", "capitals")
        if stored.get(name)
    }
    return Content(**stored | by_id)


def version_of_import(store: Store, import_id: int) -> SheetVersion | None:
    return next(iter(_versions(store, SheetVersion.import_id == import_id)), None)


def last_version(store: Store, sheet_id: int) -> SheetVersion:
    [version] = _versions(store, SheetVersion.sheet_id == sheet_id, most=1)
    return version


def imports_called(store: Store, file_name: str) -> dict[int, int]:
    """`imports_called` gives the sheet of each version that came in a file of this name, the newest first."""
    name = sheet_name(file_name)
    stem = name.rpartition(".")[0] or name
    alike = _versions(store, Import.file_name >= stem, Import.file_name < f"{stem}\U0010ffff")
    return {each.import_id: each.sheet_id for each in alike if sheet_name(each.file_name) == name}


def sections_beside(store: Store, import_id: int) -> list[int]:
    """`sections_beside` gives the sheets that one file brought in the same step, the import's own among them."""
    own = store.session.get_one(Import, import_id)
    return [each.sheet_id for each in _versions(store, Import.log_id == own.log_id, Import.file_name == own.file_name)]


def version_with_fingerprint(store: Store, sheet_id: int, fingerprint: int) -> SheetVersion | None:
    found = _versions(store, SheetVersion.sheet_id == sheet_id, SheetVersion.fingerprint == fingerprint, most=1)
    return next(iter(found), None)


def last_versions(store: Store, most: int) -> list[SheetVersion]:
    """Every sheet has one, and the newest comes first."""
    later = aliased(SheetVersion)
    last = select(func.max(later.import_id)).where(later.sheet_id == SheetVersion.sheet_id).scalar_subquery()
    return _versions(store, SheetVersion.import_id == last, most=most)


def all_versions(store: Store) -> list[SheetVersion]:
    """The newest comes first."""
    return _versions(store)


def inherited_versions_with_missing_rows(store: Store) -> list[SheetVersion]:
    lacks_rows = func.json_array_length(SheetVersion.content, "$.missing") > 0
    return _versions(store, SheetVersion.fingerprint.is_(None), lacks_rows)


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
    is_its_import = SheetVersion.import_id == Game.import_id
    return store.exists(Game.event_id == event_id, is_its_import, SheetVersion.is_tournament.is_(True))


def judge_doubles(store: Store, pairs: Iterable[tuple[int, int]], *, are_one: bool) -> None:
    """If they are one game, the first of each pair is the one that was voided."""
    if rows := [{"game_id": game, "other_id": other, "are_one": are_one} for game, other in pairs]:
        store.rows(insert(JudgedDouble).prefix_with("OR REPLACE"), rows)


def different_games(store: Store, game_id: int | None = None) -> set[frozenset[int]]:
    query = _JUDGED.where(JudgedDouble.are_one.is_(False))
    if game_id is not None:
        query = query.where((JudgedDouble.game_id == game_id) | (JudgedDouble.other_id == game_id))
    return set(map(frozenset, store.rows(query)))


def games_kept_for(store: Store, voided: Collection[int]) -> dict[int, int]:
    """Only those that were voided as doubles have an item."""
    return dict(store.rows(_JUDGED.where(JudgedDouble.are_one.is_(True), among(JudgedDouble.game_id, voided))).all())


def _versions(store: Store, *conditions: ColumnElement[bool], most: int | None = None) -> list[SheetVersion]:
    """The newest comes first."""
    with_name = contains_eager(SheetVersion.brought_by).load_only(Import.file_name)
    query = select(SheetVersion).join(SheetVersion.brought_by).options(with_name).where(*conditions)
    return store.all(query.order_by(SheetVersion.import_id.desc()).limit(most))
