"""Where a report stands. That follows from the games as they are now, so it stays true whatever the desk does."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache, partial
from typing import NamedTuple

from app.domain.boards import Verdict
from app.domain.months import Day, month_of
from app.domain.results import MIRRORED, Result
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
    """Its board was unpaired, or has other players now."""


WAITING = (ReportStatus.AGREED, ReportStatus.ONE_SIDED, ReportStatus.DISPUTED)


class ReportedGame(NamedTuple):
    report: ResultReport
    status: ReportStatus
    board: Board | None = None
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

    def players_for(self, player: int) -> tuple[int, int]:
        """White and Black as they were recorded, or else as this player says that they were."""
        report = self.report
        if self.game and self.status is ReportStatus.RECORDED:
            is_turned = self.game.white_id != report.white_id
        else:
            is_turned = report.colours_disputed_by is report.colour_of(player)
        return report.players[::-1] if is_turned else report.players

    @property
    def agreed_result(self) -> Result | None:
        """Where nothing is left for the organiser to decide."""
        claim = self.report.white_says
        return claim.result if claim and self.status is ReportStatus.AGREED and self.game is None else None


def reports_of_player(ledger: Ledger, player: int, day: Day, find: BoardFinder | None = None) -> list[ReportedGame]:
    """Those of this day, and any that still wait. `find` is for a caller that has the rounds at hand."""
    reports = rounds.reports_of_day(ledger.store, day, player)
    return _of_day_or_waiting(with_status(ledger, reports, find), day)


def reports_of_day(ledger: Ledger, day: Day, find: BoardFinder | None = None) -> list[ReportedGame]:
    return _of_day_or_waiting(with_status(ledger, rounds.reports_of_day(ledger.store, day), find), day)


def waiting_reports(ledger: Ledger) -> list[ReportedGame]:
    return [each for each in undecided_reports(ledger) if each.is_waiting]


def undecided_reports(ledger: Ledger) -> list[ReportedGame]:
    """Also those whose boards have since been filled or unpaired."""
    return with_status(ledger, ledger.store.find(ResultReport, verdict=Verdict.WAITING))


def with_status(ledger: Ledger, reports: Sequence[ResultReport], find: BoardFinder | None = None) -> list[ReportedGame]:
    find = find or cache(partial(boards_by_number, ledger))
    stored = games.games_with_ids(ledger.store, [each.game_id for each in reports if each.game_id])
    accepted = {game.id: game for game in stored if not game.voided}
    found = []
    for report in reports:
        board = find(key.round).get(key.number) if (key := report.board_key) else None
        board = board if board and board.is_between(*report.players) else None
        found.append(_with_status(ledger, report, board, accepted.get(report.game_id or 0)))
    return found


def games_between(ledger: Ledger, players: tuple[int, int], day: Day) -> list[StoredGame]:
    """With either colours, and without voided ones."""
    own = games.games_of_player(ledger.store, players[0], month_of(day))
    return [game for game in own if game.date == day and not game.voided and players[1] in game.players]


def _with_status(
    ledger: Ledger, report: ResultReport, board: Board | None, accepted: StoredGame | None
) -> ReportedGame:
    if report.verdict in (Verdict.REJECTED, Verdict.WITHDRAWN):
        return ReportedGame(report, ReportStatus(report.verdict.value), board)
    if board and board.game:
        return ReportedGame(report, ReportStatus.RECORDED, board, board.game)
    if report.verdict is Verdict.ACCEPTED:
        if accepted and set(accepted.players) == set(report.players):
            return ReportedGame(report, ReportStatus.RECORDED, None, accepted)
        return ReportedGame(report, ReportStatus.TAKEN_BACK, board)
    if report.board is None:
        return ReportedGame(report, _agreement(report), None, _entered_since(ledger, report))
    if board and board.players == report.players:
        return ReportedGame(report, _agreement(report), board)
    return ReportedGame(report, ReportStatus.LAPSED)


def _agreement(report: ResultReport) -> ReportStatus:
    if report.white_says is None or report.black_says is None:
        return ReportStatus.ONE_SIDED
    is_agreed = report.white_says is report.black_says and not report.colours_disputed_by
    return ReportStatus.AGREED if is_agreed else ReportStatus.DISPUTED


def _entered_since(ledger: Ledger, report: ResultReport) -> StoredGame | None:
    later = [game for game in games_between(ledger, report.players, report.date) if game.id > report.last_game]
    accounted_for = {each.game_id for each in ledger.store.find(ResultReport, date=report.date)} if later else set()
    return next((game for game in later if game.id not in accounted_for and game.round is None), None)


def _of_day_or_waiting(reports: Iterable[ReportedGame], day: Day) -> list[ReportedGame]:
    return [each for each in reports if each.is_waiting or each.report.date == day]
