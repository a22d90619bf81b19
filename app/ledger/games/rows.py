"""A row is what a file or a person says of a game. Here is in what two differ, and what a changed one makes of it."""

from enum import StrEnum
from sys import intern
from typing import NamedTuple, TypeVar

from app.domain.lists import ListName
from app.domain.months import Day
from app.domain.results import MIRRORED, PLAYED, DateSource, Result
from app.storage.games import StoredGame

STATED_DATES = frozenset((DateSource.GIVEN, DateSource.ROUND))
SEASON_DAYS = 240
"""Games of one event that lie further apart belong to two years' editions of it."""
WITHIN_A_WEEK_DAYS = 6
"""A week away is another club night."""
MOST_EDITS = 2
"""Rows that differ in more cells are never proposed as one game."""


class Row(NamedTuple):
    """None stands for a cell that the file leaves empty, or a column that it lacks."""

    date: Day
    date_source: DateSource
    white_id: int
    black_id: int | None
    """`black_id` is None for a bye."""
    result: Result
    list_name: ListName | None
    event_id: int | None
    round: int | None
    rated: bool | None
    colours_known: bool

    @property
    def is_dated(self) -> bool:
        """A date that was inferred, or that stood in for an empty cell, is never compared."""
        return self.date_source in STATED_DATES

    @property
    def players(self) -> tuple[int, ...]:
        return (self.white_id,) if self.black_id is None else (self.white_id, self.black_id)


class Cell(StrEnum):
    DATE = "date"
    WHITE = "white"
    BLACK = "black"
    RESULT = "result"
    COLOURS = "colours"
    LIST = "list"
    EVENT = "event"
    ROUND = "round"
    RATED = "rated"


Sided = TypeVar("Sided", Row, StoredGame)

_PAIRING = frozenset((Cell.WHITE, Cell.BLACK, Cell.RESULT, Cell.COLOURS))
_DATE_SOURCES = tuple(DateSource)


def row_of(game: StoredGame) -> Row:
    return Row._make((
        intern(game.date), _DATE_SOURCES[game.date_source], game.white_id, game.black_id, game.result, game.list_name,
        game.event_id, game.round, game.rated, game.colours_known,
    ))  # fmt: skip


def turned(game: Sided) -> Sided:
    """`turned` gives the same outcome, with the players named the other way round."""
    if game.black_id is None:
        return game
    return game._replace(white_id=game.black_id, black_id=game.white_id, result=MIRRORED[game.result])


def opponents(game: Row | StoredGame) -> tuple[int, int]:
    """The colours make no difference. A bye's opponent is 0."""
    black = game.black_id or 0
    return (game.white_id, black) if game.white_id < black else (black, game.white_id)


def outcome(game: Row | StoredGame) -> tuple[int, int, Result]:
    """An outcome is who met whom with what result, whatever their colours."""
    if game.black_id is None or game.white_id < game.black_id:
        return game.white_id, game.black_id or 0, game.result
    return game.black_id, game.white_id, MIRRORED[game.result]


def differences(old: Row, new: Row) -> set[Cell]:
    """Only cells that both rows state are compared."""
    found = _pairing_differences(old, new)
    if old.date != new.date and old.date_source in STATED_DATES and new.date_source in STATED_DATES:
        found.add(Cell.DATE)
    if old.list_name != new.list_name and old.list_name and new.list_name:
        found.add(Cell.LIST)
    if old.event_id != new.event_id and old.event_id and new.event_id:
        found.add(Cell.EVENT)
    if old.round != new.round and old.round and new.round:
        found.add(Cell.ROUND)
    if old.rated != new.rated and None not in (old.rated, new.rated) and old.result in PLAYED and new.result in PLAYED:
        found.add(Cell.RATED)
    return found


def facing(row: Row, other: Row) -> Row:
    """The row is turned, if that makes it more like the other."""
    if not _are_crossed(other, row) or None in (row.black_id, other.black_id):
        return row
    return row if {Cell.WHITE, Cell.BLACK} <= _pairing_differences(other, row) else turned(row)


def distance(old: Row, new: Row) -> int:
    """The distance is the number of edits between the rows.

    Two names that change places are one, whether or not the result follows them.
    """
    found = differences(old, new)
    return len(found) - (Cell.COLOURS in found and Cell.RESULT in found and old.result == new.result)


def remembered(row: Row, game: Row) -> Row:
    """The row's empty cells are filled as its game has them."""
    if not row.colours_known and _are_crossed(game, row):
        row = turned(row)
    dated = row if row.is_dated else game
    return Row(
        dated.date,
        game.date_source if game.is_dated and dated.date == game.date else dated.date_source,
        row.white_id,
        row.black_id,
        row.result,
        row.list_name or game.list_name,
        row.event_id or game.event_id,
        row.round or game.round,
        game.rated if row.rated is None else row.rated,
        game.colours_known or (row.colours_known and row.result in PLAYED),
    )


def adds_to(old: Row, new: Row) -> bool:
    """A row adds to another if it states a cell that was empty."""
    return bool(
        (new.event_id and not old.event_id)
        or (new.round and not old.round)
        or (new.colours_known and not old.colours_known)
        or (new.date_source in STATED_DATES and old.date_source not in STATED_DATES)
    )


def with_changes(game: StoredGame, old: Row, new: Row) -> StoredGame:
    """The game takes the cells in which its row has changed, and only those: corrections made by hand stay."""
    changed = differences(old, new)
    if changed & _PAIRING:
        game = _with_pairing(game, old, new, changed)
    if Cell.DATE in changed:
        game = game._replace(date=new.date, date_source=new.date_source)
    return game._replace(
        list_name=new.list_name if Cell.LIST in changed and new.list_name else game.list_name,
        event_id=new.event_id if Cell.EVENT in changed else game.event_id,
        round=new.round if Cell.ROUND in changed else game.round,
        rated=bool(new.rated) if Cell.RATED in changed else game.rated,
    )


def with_gaps_filled(game: StoredGame, old: Row, new: Row) -> StoredGame:
    """The game takes what the row states for the first time, where it has nothing."""
    if new.event_id and not old.event_id and not game.event_id:
        game = game._replace(event_id=new.event_id)
    if new.round and not old.round and not game.round:
        game = game._replace(round=new.round)
    if new.colours_known and not game.colours_known and game.result in PLAYED and opponents(game) == opponents(new):
        game = (game if game.white_id == new.white_id else turned(game))._replace(colours_known=True)
    if new.is_dated and game.date == new.date and game.date_source not in STATED_DATES:
        game = game._replace(date_source=new.date_source)
    return game


def _are_crossed(one: Row | StoredGame, other: Row | StoredGame) -> bool:
    return one.white_id == other.black_id or one.black_id == other.white_id


def _pairing_differences(old: Row, new: Row) -> set[Cell]:
    if (old.black_id is None) != (new.black_id is None):
        stays = not set(old.players).isdisjoint(new.players)
        return {Cell.BLACK, Cell.RESULT} if stays else {Cell.WHITE, Cell.BLACK, Cell.RESULT}
    straight = _side_by_side(old, new)
    if not _are_crossed(old, new):
        return straight
    crossed = _side_by_side(old, turned(new))
    if old.colours_known and new.colours_known:
        crossed.add(Cell.COLOURS)
    return crossed if len(crossed) <= len(straight) else straight


def _side_by_side(old: Row, new: Row) -> set[Cell]:
    found = set()
    if old.white_id != new.white_id:
        found.add(Cell.WHITE)
    if old.black_id != new.black_id:
        found.add(Cell.BLACK)
    if old.result != new.result:
        found.add(Cell.RESULT)
    return found


def _with_pairing(game: StoredGame, old: Row, new: Row, changed: set[Cell]) -> StoredGame:
    as_the_row = game._replace(white_id=new.white_id, black_id=new.black_id, result=new.result)
    if None in (game.black_id, old.black_id, new.black_id):
        return as_the_row._replace(colours_known=new.colours_known)
    facing_old = facing(new, old)
    was_crossed = _are_crossed(old, game)
    merged = turned(game) if was_crossed else game
    merged = merged._replace(
        white_id=facing_old.white_id if Cell.WHITE in changed else merged.white_id,
        black_id=facing_old.black_id if Cell.BLACK in changed else merged.black_id,
        result=facing_old.result if Cell.RESULT in changed else merged.result,
    )
    if merged.white_id == merged.black_id:
        return as_the_row
    return turned(merged) if was_crossed or Cell.COLOURS in changed else merged
