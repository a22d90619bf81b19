"""Where a report stands. That follows from the games as they are now, so it stays true whatever the desk does."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache, partial
from typing import NamedTuple

from app.domain.boards import Verdict
from app.domain.months import Day
from app.domain.results import DRAW, MIRRORED, Result
from app.ledger.door import Arrival, Door, Said, games_of_the_two, on_its_board, typed_row
from app.ledger.games.rows import turned
from app.ledger.hall.boards import BoardFinder, boards_by_number
from app.ledger.rounds.records import Board
from app.ledger.transaction.ledger import Ledger
from app.storage import games, rounds
from app.storage.games import StoredGame
from app.storage.models import ResultReport


class ReportStatus(StrEnum):
    AGREED = "agreed"
    ONE_SIDED = "one-sided"
    DISPUTED = "disputed"
    RECORDED = "recorded"
    """It has a game, whether it was accepted or its board was filled some other way."""
    TAKEN_BACK = "taken back"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    """It was never agreed, and its two players have no board in that round any more."""


WAITING = (ReportStatus.AGREED, ReportStatus.ONE_SIDED, ReportStatus.DISPUTED)


class ReportedGame(NamedTuple):
    report: ResultReport
    status: ReportStatus
    board: Board | None = None
    game: StoredGame | None = None
    """The one that was recorded. While the report waits: one that came another way, and may be the same."""

    @property
    def is_waiting(self) -> bool:
        return self.status in WAITING

    @property
    def has_lost_its_board(self) -> bool:
        return self.is_waiting and self.board is None and self.report.board is not None

    @property
    def recorded_result(self) -> Result | None:
        """The result has the players as the report has them."""
        if self.game is None:
            return None
        return self.game.result if self.game.white_id == self.report.white_id else MIRRORED[self.game.result]

    def players_for(self, player: int) -> tuple[int, int]:
        """White and Black are as they were recorded, or else as this player says that they were."""
        report = self.report
        if self.game and self.status is ReportStatus.RECORDED:
            is_turned = self.game.white_id != report.white_id
        else:
            is_turned = report.colours_disputed_by is report.colour_of(player)
        return report.players[::-1] if is_turned else report.players

    @property
    def agreed_result(self) -> Result | None:
        """A result is agreed where nothing is left for the organiser to decide."""
        claim = self.report.white_says
        is_plain = self.status is ReportStatus.AGREED and self.game is None and not self.has_lost_its_board
        return claim.result if claim and is_plain else None


def reports_of_player(ledger: Ledger, player: int, day: Day, find: BoardFinder | None = None) -> list[ReportedGame]:
    """`reports_of_player` gives the reports of this day, and any that still wait.

    `find` is for a caller that has the rounds at hand.
    """
    reports = rounds.reports_of_day(ledger.store, day, player)
    return _of_day_or_waiting(with_status(ledger, reports, find), day)


def reports_of_day(ledger: Ledger, day: Day, find: BoardFinder | None = None) -> list[ReportedGame]:
    return _of_day_or_waiting(with_status(ledger, rounds.reports_of_day(ledger.store, day), find), day)


def waiting_reports(ledger: Ledger) -> list[ReportedGame]:
    return [each for each in undecided_reports(ledger) if each.is_waiting]


def undecided_reports(ledger: Ledger) -> list[ReportedGame]:
    """These include the reports whose boards have since been filled or unpaired."""
    return with_status(ledger, ledger.store.find(ResultReport, verdict=Verdict.WAITING))


def with_status(ledger: Ledger, reports: Sequence[ResultReport], find: BoardFinder | None = None) -> list[ReportedGame]:
    find = find or cache(partial(boards_by_number, ledger))
    stored = games.games_with_ids(ledger.store, [each.game_id for each in reports if each.game_id])
    accepted = {game.id: game for game in stored if not game.voided}
    door = Door(ledger)
    return [
        _with_status(ledger, door, report, _board_of(report, find), accepted.get(report.game_id or 0))
        for report in reports
    ]


def arrival_of(door: Door, report: ResultReport, board: Board | None, result: Result) -> Arrival:
    """`result` has the players as the report has them."""
    row = typed_row(report.players, result, report.date)
    if board is None:
        return Arrival(row, from_the_hall=True, has_no_board=True)
    seat = door.seat(door.round(board.key.round), board)
    row = row if board.players == report.players else turned(row)
    return Arrival(on_its_board(row, seat), seat, from_the_hall=True)


def said_by_its_players(ledger: Ledger, report: ResultReport) -> Said:
    """A phone asks about the two's other reports, and a casual report also about the games and boards they had then."""
    theirs = games_of_the_two(ledger, typed_row(report.players, DRAW, report.date))
    others = ledger.store.find(ResultReport, date=report.date) if theirs else []
    seen = [game.id for game in theirs if report.board is None and game.id <= report.last_game]
    reported = [each.game_id for each in others if each.game_id and each.id != report.id]
    return Said(other_than={*seen, *reported})


def _board_of(report: ResultReport, find: BoardFinder) -> Board | None:
    """A report follows its two players, whatever number and colours their board in that round has come to have."""
    if not (key := report.board_key):
        return None
    boards = find(key.round)
    if (board := boards.get(key.number)) and board.is_between(*report.players):
        return board
    theirs = (each for each in boards.values() if each.is_between(*report.players))
    return next((each for each in theirs if not each.game or each.game.id > report.last_game), None)


def _with_status(
    ledger: Ledger, door: Door, report: ResultReport, board: Board | None, accepted: StoredGame | None
) -> ReportedGame:
    if report.verdict in (Verdict.REJECTED, Verdict.WITHDRAWN):
        return ReportedGame(report, ReportStatus(report.verdict.value), board)
    if board and board.game:
        return ReportedGame(report, ReportStatus.RECORDED, board, board.game)
    if report.verdict is Verdict.ACCEPTED:
        if accepted and set(accepted.players) == set(report.players):
            return ReportedGame(report, ReportStatus.RECORDED, None, accepted)
        return ReportedGame(report, ReportStatus.TAKEN_BACK, board)
    status = _agreement(report)
    if report.board and not board and status is not ReportStatus.AGREED:
        return ReportedGame(report, ReportStatus.LAPSED)
    return ReportedGame(report, status, board, _stored_already(ledger, door, report, board))


def _agreement(report: ResultReport) -> ReportStatus:
    if report.white_says is None or report.black_says is None:
        return ReportStatus.ONE_SIDED
    is_agreed = report.white_says is report.black_says and not report.colours_disputed_by
    return ReportStatus.AGREED if is_agreed else ReportStatus.DISPUTED


def _stored_already(ledger: Ledger, door: Door, report: ResultReport, board: Board | None) -> StoredGame | None:
    # Phones ask for this all evening, and most pairs have no game yet.
    if not (theirs := games_of_the_two(ledger, typed_row(report.players, DRAW, report.date))):
        return None
    said = said_by_its_players(ledger, report)
    for result in filter(None, (claim.result for claim in (report.white_says, report.black_says) if claim)):
        if found := door.place(arrival_of(door, report, board, result), said, theirs).games:
            return found[0]
    return None


def _of_day_or_waiting(reports: Iterable[ReportedGame], day: Day) -> list[ReportedGame]:
    return [each for each in reports if each.is_waiting or each.report.date == day]
