"""Searches among rounds, boards, attendance, check-ins and members' reports."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import exists, func, select

from app.domain.boards import Presence, Verdict
from app.domain.months import Day
from app.storage.models import Attendance, CheckIn, Game, ResultReport, RoundDate, StoredBoard
from app.storage.store import Store


class Mark(NamedTuple):
    presence: Presence
    goes_through: bool = False


def events_with_rounds_between(store: Store, first: Day, last: Day) -> list[int]:
    dated = select(RoundDate.event_id).where(RoundDate.date.between(first, last))
    return store.all(dated.distinct().order_by(RoundDate.event_id))


def events_with_boards(store: Store) -> set[int]:
    return set(filter(None, store.all(select(StoredBoard.event_id).distinct())))


def boards_with(store: Store, **values: object) -> list[StoredBoard]:
    """They come in the order of their rounds and numbers."""
    order = StoredBoard.round, StoredBoard.number, StoredBoard.id
    return store.all(select(StoredBoard).filter_by(**values).order_by(*order))


def pairs_since(
    store: Store, since: Day, also_in: Collection[int], player: int | None = None
) -> list[tuple[int, int, int | None, Day | None]]:
    """White, Black, event and night of the boards from that day on, and of the undated ones that may be unplayed.

    In the events `also_in`, an undated board is given even if it has a game.
    """
    board = StoredBoard
    day = func.coalesce(board.night, RoundDate.date)
    is_played = exists().where(
        Game.white_id == board.white_id,
        Game.black_id == board.black_id,
        Game.event_id + 0 == board.event_id,
        Game.round == board.round,
        Game.id > board.after_game,
        ~Game.voided,
    )
    query = (
        select(board.white_id, board.black_id, board.event_id, board.night)
        .outerjoin(RoundDate, (RoundDate.event_id == board.event_id) & (RoundDate.number == board.round))
        .where((day >= since) | (day.is_(None) & (board.event_id.in_(also_in) | ~is_played)))
    )
    if player is not None:
        query = query.where((board.white_id == player) | (board.black_id == player))
    return [tuple(row) for row in store.run(query.distinct())]


def marks_of_event(store: Store, event_id: int) -> defaultdict[int, dict[int, Mark]]:
    """They are by round, then by player. A long event has thousands, so only their values are read."""
    marks = defaultdict[int, dict[int, Mark]](dict)
    columns = select(Attendance.round, Attendance.player_id, Attendance.presence, Attendance.goes_through)
    for number, player, presence, goes_through in store.run(columns.filter_by(event_id=event_id)):
        marks[number][player] = Mark(presence, goes_through)
    return marks


def set_mark(store: Store, event_id: int, number: int, player: int, mark: Mark | None) -> None:
    if mark:
        store.put(Attendance(event_id=event_id, round=number, player_id=player, **mark._asdict()))
    else:
        store.delete(store.get(Attendance, (event_id, number, player)))


def events_marking(store: Store, player: int, presence: Presence) -> list[int]:
    return store.all(select(Attendance.event_id).filter_by(player_id=player, presence=presence).distinct())


def check_ins_between(store: Store, first: Day, last: Day) -> list[CheckIn]:
    return store.all(select(CheckIn).where(CheckIn.date.between(first, last)).order_by(CheckIn.date, CheckIn.player_id))


def reports_of_day(store: Store, date: Day, player: int | None = None) -> list[ResultReport]:
    """Those that still wait from other days are among them."""
    query = select(ResultReport).where((ResultReport.date == date) | (ResultReport.verdict == Verdict.WAITING))
    if player is not None:
        query = query.where((ResultReport.white_id == player) | (ResultReport.black_id == player))
    # Sorting in SQLite would lead it through the whole table, in the order of the ids.
    return sorted(store.all(query), key=lambda report: report.id)
