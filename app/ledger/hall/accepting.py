"""The organiser's verdict on what members have reported."""

from collections.abc import Iterable, Mapping

from app.domain.boards import Verdict
from app.domain.errors import Refusal
from app.domain.limits import MAX_ID
from app.domain.messages import Message
from app.domain.references import PlayerRef
from app.domain.results import MIRRORED, Result
from app.domain.words import counted
from app.ledger.hall.statuses import ReportedGame, ReportStatus, reports_of_player, undecided_reports, with_status
from app.ledger.log.deeds.hall import MemberSaid, ReportAccepted, ReportRejected
from app.ledger.results.boards import BoardResult, enter_result, enter_results
from app.ledger.results.games import add_game
from app.ledger.rounds.queries import night_of
from app.ledger.rounds.records import Board
from app.ledger.transaction.change import Change
from app.storage.models import ResultReport


def accept_report(
    change: Change, report_id: int, result: Result, *, other_colours: bool = False, again: bool = False
) -> None:
    """`result` has the players as the report has them. `again` records it beside a game that was entered since."""
    reported = _waiting(change, report_id)
    if reported.game and not again:
        raise Refusal(
            "These two have had game {id} entered since. Say whether it is the same game.",
            code="game-entered-since",
            id=reported.game.id,
        )
    _accept(change, reported, result, other_colours=other_colours)


def accept_agreed(change: Change, seen: Mapping[int, Result]) -> None:
    """`seen` holds the reports as the organiser saw them. One that has changed since is left for another look."""
    reports = [report for report_id in seen if (report := change.store.get(ResultReport, report_id))]
    unchanged = [each for each in with_status(change, reports) if each.agreed_result is seen[each.report.id]]
    paired = {
        report: BoardResult(board.key, seen[report.id], report.players, report.date)
        for report, _, board, _ in unchanged
        if board
    }
    for each in unchanged:
        if not each.board:
            _accept(change, each, seen[each.report.id], other_colours=False)
    for report in paired:
        change.log(_acceptance(report))
    for report, game in zip(paired, enter_results(change, list(paired.values())), strict=True):
        report.accept_as(game)
    if len(unchanged) > 1:
        # The working of every game would push the reports that still wait off the screen.
        change.receipt.messages[:] = [f"Accepted {counted(len(unchanged), 'report')}."]
    if left := len(seen) - len(unchanged):
        change.warn(
            Message(
                "{reports} had changed meanwhile, and so {were} left out.",
                code="reports-changed-meanwhile",
                reports=counted(left, "report"),
                were="was" if left == 1 else "were",
            )
        )


def settle_as_entered(change: Change, report_id: int) -> None:
    """For a casual game that was also entered by hand."""
    reported = _waiting(change, report_id)
    if reported.game is None:
        raise Refusal(
            "No game of these two has been entered since they reported. Accept the report, or reject it.",
            code="no-game-entered-since",
        )
    reported.report.accept_as(reported.game.id)
    change.say(f"The report is that of game {reported.game.id}, which stays as it is.")


def settle_recorded(change: Change) -> None:
    """Reports whose boards got their results some other way. Left undecided, they would be looked at for ever."""
    for each in undecided_reports(change):
        if each.status is ReportStatus.RECORDED and each.game:
            each.report.accept_as(each.game.id)


def reject_report(change: Change, report_id: int) -> None:
    report = _waiting(change, report_id).report
    report.verdict = Verdict.REJECTED
    change.tell(ReportRejected(PlayerRef(report.white_id), PlayerRef(report.black_id), _what_was_said(report)))


def reopen_report(change: Change, report_id: int) -> None:
    """For one that was rejected by a slip."""
    reported = _with_id(change, report_id)
    if reported.status is ReportStatus.REJECTED:
        rivals = [
            each
            for each in reports_of_player(change, reported.report.white_id, reported.report.date)
            if each.is_waiting and reported.report.board and each.report.board_key == reported.report.board_key
        ]
        if rivals:
            raise Refusal(
                "That board has been reported again since. Decide on the newer report.", code="board-reported-again"
            )
        reported.report.verdict = Verdict.WAITING
    change.say("The report is waiting again.")


def _accept(change: Change, reported: ReportedGame, result: Result, *, other_colours: bool) -> None:
    report = reported.report
    change.log(_acceptance(report))
    if reported.board:
        game = enter_result(change, reported.board.key, result, seated=report.players, date=report.date, again=True)
    else:
        white, black = report.players[::-1] if other_colours else report.players
        result = MIRRORED[result] if other_colours else result
        awaited = night_of(change, report.date).outstanding
        game = add_game(change, white, black, result, date=report.date, list_name=report.list_name, again=True)
        _keep_off_the_boards(report, game, awaited)
    report.accept_as(game)


def _keep_off_the_boards(report: ResultReport, game_id: int, awaited: Iterable[Board]) -> None:
    """It was reported before the two were paired, or they said that it was another game, so their board still waits."""
    for board in awaited:
        if board.stored and board.is_between(*report.players):
            board.stored.after_game = game_id


def _acceptance(report: ResultReport) -> ReportAccepted:
    return ReportAccepted(PlayerRef(report.white_id), PlayerRef(report.black_id), _what_was_said(report))


def _what_was_said(report: ResultReport) -> tuple[MemberSaid, ...]:
    return tuple(MemberSaid(PlayerRef(each), claim) for each in report.players if (claim := report.claim_of(each)))


def _with_id(change: Change, report_id: int) -> ReportedGame:
    report = change.store.get(ResultReport, report_id) if report_id < MAX_ID else None
    if report is None:
        raise Refusal("There is no such report.", code="no-such-report")
    return with_status(change, [report])[0]


def _waiting(change: Change, report_id: int) -> ReportedGame:
    reported = _with_id(change, report_id)
    if not reported.is_waiting:
        raise Refusal(
            "That report is no longer waiting ({status}), so nothing was changed.",
            code="report-not-waiting",
            status=reported.status,
        )
    return reported
