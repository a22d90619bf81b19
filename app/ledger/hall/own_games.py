"""One player's evening: each of their boards and reports, with what is to be done first on top."""

from collections.abc import Sequence
from typing import NamedTuple

from app.ledger.hall.evening import Evening
from app.ledger.hall.statuses import ReportedGame, ReportStatus
from app.ledger.rounds.records import Board


class OwnGame(NamedTuple):
    board: Board | None
    reported: ReportedGame | None

    @property
    def can_be_reported(self) -> bool:
        return bool(self.board and not self.board.game and not (self.reported and self.reported.is_waiting))


class OwnGames(NamedTuple):
    tonight: list[OwnGame]
    to_come: list[OwnGame]
    """Boards of other days' rounds, which may be played tonight all the same."""


def own_games(evening: Evening, player: int, reports: Sequence[ReportedGame]) -> OwnGames:
    latest = {each.board.key: each for each in reports if each.board}
    tonight = [OwnGame(each, latest.pop(each.key, None)) for each in reversed(evening.boards) if player in each.players]
    others = [OwnGame(each, latest.pop(each.key, None)) for each in evening.other_boards if player in each.players]
    tonight += [each for each in others if each.reported]
    rest = [each for each in reversed(reports) if not each.board or latest.get(each.board.key) is each]
    tonight += [
        OwnGame(None, each) for each in rest if each.status is not ReportStatus.WITHDRAWN or each is reports[-1]
    ]

    def urgency(game: OwnGame) -> int:
        if game.reported and game.reported.is_waiting:
            return 1 if game.reported.report.claim_of(player) else 0
        return 0 if game.can_be_reported else 2

    return OwnGames(sorted(tonight, key=urgency), [each for each in others if not each.reported])
