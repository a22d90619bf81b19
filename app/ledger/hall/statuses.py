"""Where a report stands. That follows from the games as they are now, so it stays true whatever the desk does."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from app.domain.claims import Verdict
from app.domain.months import Day
from app.domain.results import MIRRORED, Result
from app.ledger.hall.boards import HallBoard, boards_with_ids
from app.ledger.transaction.ledger import Ledger
from app.storage import games, result_reports
from app.storage.games import StoredGame
from app.storage.result_reports import ResultReport


class Status(StrEnum):
    AGREED = "agreed"
    ONE_SIDED = "one-sided"
    DISPUTED = "disputed"
    RECORDED = "recorded"
    """It has a game, whether it was accepted or its board was filled some other way."""
    TAKEN_BACK = "taken back"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    """Its board was unpaired, or has other players now."""


WAITING = (Status.AGREED, Status.ONE_SIDED, Status.DISPUTED)


class ReportedGame(NamedTuple):
    report: ResultReport
    status: Status
    board: HallBoard | None = None
    game: StoredGame | None = None
    """The one that was recorded. While a casual report waits: one entered since, which may be the same."""

    @property
    def is_waiting(self) -> bool:
        return self.status in WAITING

    @property
    def recorded_result(self) -> Result | None:
        """With the players as the report has them."""
        if self.game is None:
            return None
        return self.game.result if self.game.white_id == self.report.white_id else MIRRORED[self.game.result]

    @property
    def agreed_result(self) -> Result | None:
        """Where nothing is left for the organiser to decide."""
        claim = self.report.white_says
        return claim.result if claim and self.status is Status.AGREED and self.game is None else None


def reports_of_player(ledger: Ledger, player: int, day: Day) -> list[ReportedGame]:
    return _of_day_or_waiting(with_status(ledger, result_reports.reports_of_player(ledger.store, player, day)), day)


def reports_of_day(ledger: Ledger, day: Day) -> list[ReportedGame]:
    return _of_day_or_waiting(with_status(ledger, result_reports.reports_of_day(ledger.store, day)), day)


def with_status(ledger: Ledger, reports: Sequence[ResultReport]) -> list[ReportedGame]:
    boards = boards_with_ids(ledger, {each.board_id for each in reports if each.board_id})
    accepted = {each.id: each for each in games.games_with_ids(ledger.store, [r.game_id for r in reports if r.game_id])}
    found = []
    for report in reports:
        board = boards.get(report.board_id or 0)
        if board and set(board.players) != set(report.players):
            board = None
        if report.verdict in (Verdict.REJECTED, Verdict.WITHDRAWN):
            found.append(ReportedGame(report, Status(report.verdict.value), board))
        elif board and board.game:
            found.append(ReportedGame(report, Status.RECORDED, board, board.game))
        elif report.verdict is Verdict.ACCEPTED:
            game = accepted.get(report.game_id or 0)
            if game and not game.voided and set(game.players) == set(report.players):
                found.append(ReportedGame(report, Status.RECORDED, board, game))
            else:
                found.append(ReportedGame(report, Status.TAKEN_BACK, board))
        elif report.board_id and (board is None or board.players != report.players):
            found.append(ReportedGame(report, Status.LAPSED))
        else:
            found.append(ReportedGame(report, _agreement(report), board, None if board else _entered_since(ledger, report)))
    return found


def games_between(ledger: Ledger, players: tuple[int, int], day: Day) -> list[StoredGame]:
    """With either colours, and without voided ones."""
    return games.games_of_pair_on(ledger.store, players, day)


def _agreement(report: ResultReport) -> Status:
    if report.white_says is None or report.black_says is None:
        return Status.ONE_SIDED
    return Status.AGREED if report.white_says is report.black_says and not report.colours_disputed_by else Status.DISPUTED


def _entered_since(ledger: Ledger, report: ResultReport) -> StoredGame | None:
    later = [game for game in games_between(ledger, report.players, report.date) if game.id > report.last_game]
    accounted_for = result_reports.games_accepted_on(ledger.store, report.date) if later else set()
    return next((game for game in later if game.id not in accounted_for and game.round is None), None)


def _of_day_or_waiting(reports: Iterable[ReportedGame], day: Day) -> list[ReportedGame]:
    return [each for each in reports if each.is_waiting or each.report.date == day]
