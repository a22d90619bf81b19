"""One player's evening: each of their boards and reports, with what is to be done first on top."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.actors import Actor
from app.ledger.hall.evening import Evening
from app.ledger.hall.statuses import ReportedGame, ReportStatus
from app.ledger.history import read_log
from app.ledger.log.deeds.games import GameVoided
from app.ledger.rounds.records import Board
from app.ledger.transaction.ledger import Ledger

_STEPS_LOOKED_AT = 100


class OwnGame(NamedTuple):
    board: Board | None
    reported: ReportedGame | None

    @property
    def can_be_reported(self) -> bool:
        return bool(self.board and not self.board.game and not (self.reported and self.reported.is_waiting))

    @property
    def recorded(self) -> int:
        """The id of its game, or 0 until it is finished."""
        if self.reported and self.reported.is_waiting:
            return 0
        game = (self.board and self.board.game) or (self.reported and self.reported.game)
        return game.id if game else 0


class OwnGames(NamedTuple):
    tonight: list[OwnGame]
    finished: list[OwnGame]
    """The newest comes first. While nothing else is to be done, that one stays among tonight's."""
    to_come: list[OwnGame]
    """`to_come` are boards of other days' rounds, which may be played tonight all the same."""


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

    shown = sorted((each for each in tonight if not each.recorded), key=urgency)
    finished = sorted((each for each in tonight if each.recorded), key=lambda each: -each.recorded)
    if finished and all(map(urgency, shown)):
        shown.append(finished.pop(0))
    return OwnGames(shown, finished, [each for each in others if not each.reported])


def who_took_back(ledger: Ledger, player: int, reports: Sequence[ReportedGame]) -> dict[int, Actor | None]:
    """By game, from the latest steps that concern the player."""
    if not any(each.status is ReportStatus.TAKEN_BACK for each in reports):
        return {}
    return {
        deed.game.id: record.actor
        for record in read_log(ledger, player, _STEPS_LOOKED_AT)
        for deed in record.deeds
        if isinstance(deed, GameVoided)
    }
