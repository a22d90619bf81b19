"""A round's pairings by board and by name, and a whole schedule."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.domain.language import phrase, tr
from app.domain.months import days_in_words
from app.domain.names import name_order
from app.domain.results import ZERO_BYE, result_text
from app.ledger.rounds.queries import OutstandingBoard
from app.ledger.rounds.records import Board, Round
from app.reports.report import Column, OnPhone, Report
from app.reports.rounds.reasons import bye_in_words, reason_for_bye, reason_in_words

_BOARD, _ROUND, _DATE = (
    Column("board", phrase("Board"), "number"),
    Column("round", phrase("Round"), "number"),
    Column("date", phrase("Date"), "mark", dated=True),
)
_WHITE, _BLACK = Column("white", phrase("White")), Column("black", phrase("Black"))
_IDS = (Column("white_id", "White's id", "number", "programs"), Column("black_id", "Black's id", "number", "programs"))
_RESULT = Column("result", phrase("Result"), "mark", display=lambda row: row["shown"], strong=True)
_POSTPONED = Column("postponed", "Postponed", "mark", "programs")


def boards_report(held: Round, names: Mapping[int, str], club: str = "", *, reasons: bool = True) -> Report:
    """The rows come by board, and then the byes."""
    rows = _rows(held, names)
    why = [Column("why", phrase("Why"), on_phone=OnPhone.BELOW)] if reasons and any(row["why"] for row in rows) else []
    columns = (_BOARD, _WHITE, _RESULT, _BLACK, *_IDS, _POSTPONED, *why)
    notes = [tr("{name} goes through with no replay.", name=names[player]) for player in sorted(held.through)]
    return Report(held.title, columns, rows, club, _when(held), notes, empty=tr("Nobody is paired yet."))


def round_data(held: Round, names: Mapping[int, str]) -> Report:
    """`round_data` is for JSON, which has the byes apart."""
    byes = [{"id": bye.player, "name": names[bye.player], "kind": bye.result.removeprefix("bye-")} for bye in held.byes]
    return Report(
        held.title,
        (_BOARD, _WHITE, _BLACK, *_IDS, _RESULT, _POSTPONED, Column("why", phrase("Why"))),
        [_board_row(board, names) for board in held.boards],
        envelope={"event": held.event and held.event.name, "round": held.number, "date": held.date, "byes": byes},
        rows_key="boards",
    )


def names_report(held: Round, names: Mapping[int, str], club: str = "") -> Report:
    rows: list[dict[str, Any]] = [
        {"id": player, "name": names[player], "board": board.number, "colour": colour, "opponent": names[opponent]}
        for board in held.boards
        for player, colour, opponent in (
            (board.white, tr("White"), board.black),
            (board.black, tr("Black"), board.white),
        )
    ]
    rows += [{"id": bye.player, "name": names[bye.player], "opponent": bye_in_words(held, bye)} for bye in held.byes]
    columns = (
        Column("id", "Id", "number", "programs"),
        Column("name", phrase("Name")),
        replace(_BOARD, strong=True),
        Column("colour", phrase("Colour"), "mark"),
        Column("opponent", phrase("Opponent")),
    )
    in_order = name_order()
    rows.sort(key=lambda row: in_order(row["name"]))
    return Report(held.title, columns, rows, club, _when(held), empty=tr("Nobody is paired yet."))


def schedule_report(title: str, rounds: Sequence[Round], names: Mapping[int, str], club: str = "") -> Report:
    """Several rounds stand in one table. One that is not paired yet has a line with its date."""
    rows = [
        {**row, "round": held.number, "date": held.date, "opens": not index}
        for held in rounds
        for index, row in enumerate(_rows(held, names) if held.boards else [{"shown": tr("not paired yet")}])
    ]
    once = [
        replace(_ROUND, display=lambda row: str(row["round"]) if row["opens"] else ""),
        replace(_DATE, display=lambda row: (row["opens"] and row["date"]) or "", on_phone=OnPhone.BELOW),
    ]
    if not any(held.date for held in rounds):
        once[1] = replace(_DATE, audience="programs")
    columns = (*once, replace(_BOARD, on_phone=OnPhone.BELOW_WITH_TITLE), _WHITE, _RESULT, _BLACK, *_IDS, _POSTPONED)
    return Report(title, columns, rows, club, tr("Schedule and results"), empty=tr("No round is paired yet."))


def to_come_report(rounds: Sequence[Round], names: Mapping[int, str]) -> Report | None:
    """The report has the outstanding games, and the later rounds that have a date. It is None if there are neither."""
    newest = max((held.number or 0 for held in rounds if held.boards), default=0)
    left = [
        held._replace(boards=held.outstanding, byes=() if held.has_a_result else held.byes)
        for held in rounds
        if held.outstanding or (held.date and (held.number or 0) > newest)
    ]
    return schedule_report(tr("Still to come"), left, names) if left else None


def outstanding_report(boards: Iterable[OutstandingBoard], names: Mapping[int, str], club: str = "") -> Report:
    rows = [
        {"event": each.event.name, "event_id": each.event.id, "round": each.round, "date": each.date}
        | _players(each.board, names)
        for each in boards
    ]
    note = Column("postponed", tr("Note"), display=lambda row: tr("postponed") if row["postponed"] else "")
    columns = (Column("event", phrase("Event")), _ROUND, _BOARD, _WHITE, _BLACK, *_IDS, _DATE, note)
    return Report(tr("Outstanding games"), columns, rows, club, empty=tr("No game is outstanding."))


def result_in_words(board: Board) -> str:
    return result_text(board.result or "") or (tr("postponed") if board.postponed else "")


def _rows(held: Round, names: Mapping[int, str]) -> list[dict[str, Any]]:
    byes = [
        {
            "white": names[bye.player],
            "white_id": bye.player,
            "result": bye.result,
            "shown": bye_in_words(held, bye),
            "why": reason_for_bye(held, bye),
        }
        for bye in held.byes
        if bye.result != ZERO_BYE or not bye.game
    ]
    return [*(_board_row(board, names) for board in held.boards), *byes]


def _board_row(board: Board, names: Mapping[int, str]) -> dict[str, Any]:
    told = {"result": board.result, "shown": result_in_words(board), "why": reason_in_words(board.reason, names)}
    return _players(board, names) | told


def _players(board: Board, names: Mapping[int, str]) -> dict[str, Any]:
    return {
        "board": board.number,
        "white": names[board.white],
        "black": names[board.black],
        "white_id": board.white,
        "black_id": board.black,
        "postponed": board.postponed,
    }


def _when(held: Round) -> str:
    return days_in_words(held.date, held.date)
