"""Searches among rounds, boards, attendance, check-ins and members' reports."""

from collections import defaultdict
from typing import NamedTuple

from sqlalchemy import select

from app.domain.boards import Presence, Verdict
from app.domain.months import Day
from app.storage.models import Attendance, CheckIn, ResultReport, RoundDate, StoredBoard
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
