"""A version of a sheet: its rows in order, each tied to its game. Only rows that differ from their games are stored."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day
from app.domain.results import DateSource, Result
from app.ledger.games.rows import Row, differences, outcome, row_of
from app.ledger.sheets.matching import same_rows
from app.ledger.transaction.ledger import Ledger
from app.storage import game_versions, games, sheets
from app.storage.models import GameVersion, SheetVersion, StoredEvent
from app.storage.sheets import Content, Habit, as_runs, ids_in

_SAMPLED_ROWS = 500
_RESULTS = tuple(Result)


@dataclass(frozen=True)
class SheetFile:
    """A `SheetFile` is a file in the ledger's terms."""

    name: str
    rows: list[Row]
    lines: list[int]
    is_tournament: bool = False
    new_players: Collection[int] = ()
    new_events: Collection[int] = ()
    """The ledger had not heard of these before."""
    first_day: Day | None = None
    """`first_day` is a tournament's, as its head gives it."""
    spellings: Mapping[int, str] = field(default_factory=dict)
    """`spellings` holds the file's name for each player whom it spells in one way only."""
    casual_list: ListName = CLASSICAL
    """`casual_list` is for the rows that name no list and no event, and fill no board."""

    @cached_property
    def players(self) -> set[int]:
        return _players_in(self.rows)

    @cached_property
    def fingerprint(self) -> int:
        """The fingerprint is equal for files with the same rows. It only finds a version, which is then compared."""
        sample = self.rows[:: len(self.rows) // _SAMPLED_ROWS + 1]
        cells = (
            f"{row.is_dated and row.date} {row.white_id} {row.black_id} {row.result} {row.list_name} {row.round}"
            for row in sample
        )
        return zlib.crc32("|".join(cells).encode()) + (len(self.rows) << 32)

    @cached_property
    def days(self) -> list[Day]:
        return sorted({row.date for row in self.rows})

    @property
    def day_marks(self) -> set[int]:
        return {-date.fromisoformat(day).toordinal() for day in (*self.days, self.first_day) if day}


@dataclass
class Sheet:
    """A sheet is seen as of one version."""

    version: SheetVersion
    content: Content
    rows: list[Row] = field(default_factory=list)
    game_ids: list[int] = field(default_factory=list)
    """`game_ids` are in step with `rows`."""
    absent: set[int] = field(default_factory=set)
    """`absent` are games whose rows an earlier version had, and this one has not."""
    voided: set[int] = field(default_factory=set)
    astray: set[int] = field(default_factory=set)
    """These games may say something else than their rows."""

    @cached_property
    def held(self) -> list[Row]:
        """These are the rows that the version itself had."""
        return [row for game, row in zip(self.game_ids, self.rows, strict=True) if game not in self.absent]

    @cached_property
    def players(self) -> set[int]:
        return _players_in(self.held)

    @cached_property
    def days(self) -> set[Day]:
        return {row.date for row in self.held}.union(self.content.days)


def outcome_marks(rows: Sequence[Row]) -> set[int]:
    """A long sheet with dates is found by its days, so its ends will do."""
    if len(rows) > _SAMPLED_ROWS and rows[0].is_dated:
        rows = [*rows[: _SAMPLED_ROWS // 2], *rows[-_SAMPLED_ROWS // 2 :]]
    return {(one << 32) + (other << 4) + _RESULTS.index(result) for one, other, result in map(outcome, rows)}


def capitals_of(name: str) -> int:
    """The number stands for the places of the capitals, and keeps nothing of a name that may be erased."""
    return 0 if name.istitle() else zlib.crc32(bytes(letter.isupper() for letter in name))


def load_sheet(ledger: Ledger, version: SheetVersion) -> Sheet:
    """The sheet comes without the rows whose games an undoing has removed."""
    store = ledger.store
    content = sheets.content_of(store, version.import_id)
    sheet = Sheet(version, content, absent=set(ids_in(content.absent)))
    stated = {
        game.id: row_of(game) for game in reversed(game_versions.versions_after(store, version.last_game_version))
    }
    stated |= {game: _as_row(ledger, cells) for game, cells in content.cells.items()}
    for game in games.games_in_runs(store, content.order):
        sheet.game_ids.append(game.id)
        sheet.rows.append(stated.get(game.id) or row_of(game))
        if game.voided:
            sheet.voided.add(game.id)
    sheet.astray = set(stated)
    _follow_voided_doubles(ledger, sheet)
    return sheet


def earlier_version_like(ledger: Ledger, sheet: Sheet, file: SheetFile) -> SheetVersion | None:
    """`earlier_version_like` finds a version of the sheet, but not its last, that has just the file's rows."""
    version = sheets.version_with_fingerprint(ledger.store, sheet.version.sheet_id, file.fingerprint)
    if not version or version.import_id == sheet.version.import_id:
        return None
    rows = load_sheet(ledger, version).held
    return version if len(same_rows(rows, file.rows, in_order=False)) == len(rows) == len(file.rows) else None


def next_content(
    sheet: Sheet | None, file: SheetFile, game_ids: Sequence[int], cells: Mapping[int, Row], habit: Habit | None
) -> Content:
    """The content is for a file whose rows are these games. `cells` are the rows that differ from their games."""
    stored = {game: list(row) for game, row in cells.items()}
    days = [day for day in (file.first_day, *file.days[-1:]) if day]
    capitals = {player: mark for player, name in file.spellings.items() if (mark := capitals_of(name))}
    if sheet is None:
        return Content(as_runs(game_ids), [], [], stored, days, habit, capitals)
    held = set(game_ids)
    absent = sorted(game for game in sheet.game_ids if game not in held)
    missing = [game for game in absent if game not in sheet.absent]
    order = _with_absent_rows(sheet.game_ids, game_ids, held) if absent else game_ids
    return Content(as_runs(order), as_runs(absent), as_runs(missing), stored, days, habit, capitals)


def is_a_new_version(sheet: Sheet | None, content: Content) -> bool:
    if sheet is None or sheet.version.fingerprint is None:
        return True
    before = sheet.content
    # Rows that a correction by hand has led astray are still known from the game's versions.
    stated = dict(zip(sheet.game_ids, sheet.rows, strict=True)) if content.cells else {}
    same_cells = all(
        not differences(stated[game], Row._make(cells)) for game, cells in content.cells.items() if game in stated
    )
    respelt = before.capitals not in (None, content.capitals)
    moved = (before.order, before.absent) != (content.order, content.absent)
    return moved or respelt or not same_cells


def save_version(ledger: Ledger, import_id: int, file: SheetFile, sheet: Sheet | None, content: Content) -> None:
    """`save_version` runs after the games were written."""
    store, sheet_id = ledger.store, sheet.version.sheet_id if sheet else import_id
    version = SheetVersion(
        import_id=import_id,
        sheet_id=sheet_id,
        row_count=len(file.rows),
        is_tournament=file.is_tournament,
        fingerprint=file.fingerprint,
        last_game_version=store.last_id(GameVersion),
    )
    sheets.add_version(store, version, content, file.day_marks | outcome_marks(file.rows))


def _players_in(rows: Sequence[Row]) -> set[int]:
    return {row.white_id for row in rows} | {row.black_id for row in rows if row.black_id}


def _with_absent_rows(before: Sequence[int], now: Sequence[int], held: Collection[int]) -> Iterator[int]:
    """Each stays behind the row that it followed, so that it is known again if it comes back there."""
    followers: defaultdict[int | None, list[int]] = defaultdict(list)
    leader = None
    for game in before:
        if game in held:
            leader = game
        else:
            followers[leader].append(game)
    yield from followers.get(None, ())
    for game in now:
        yield game
        yield from followers.get(game, ())


def _as_row(ledger: Ledger, cells: Sequence[Any]) -> Row:
    """Players may have been merged since, and the event merged or removed."""
    row, current = Row._make(cells), ledger.roster.current
    return row._replace(
        date_source=DateSource(row.date_source),
        white_id=current(row.white_id).id,
        black_id=row.black_id and current(row.black_id).id,
        result=Result(row.result),
        list_name=row.list_name and ListName(row.list_name),
        event_id=row.event_id if row.event_id and ledger.store.get(StoredEvent, row.event_id) else None,
        rated=bool(row.rated),
        colours_known=bool(row.colours_known),
    )


def _follow_voided_doubles(ledger: Ledger, sheet: Sheet) -> None:
    """A row whose game was voided as the double of another stands for that other one."""
    kept_for = sheets.games_kept_for(ledger.store, sheet.voided - sheet.absent) if sheet.voided else {}
    if not kept_for:
        return
    present = set(sheet.game_ids) - sheet.absent
    live = {game.id for game in games.games_with_ids(ledger.store, kept_for.values()) if not game.voided}
    voided_for = {kept: voided for voided, kept in kept_for.items() if kept in live and kept not in present}
    kept_for = {voided: kept for kept, voided in voided_for.items()}
    ties = [tie for tie in zip(sheet.game_ids, sheet.rows, strict=True) if tie[0] not in voided_for]
    sheet.game_ids, sheet.rows = [kept_for.get(game, game) for game, _ in ties], [row for _, row in ties]
    sheet.absent -= voided_for.keys()
    sheet.astray |= voided_for.keys()
