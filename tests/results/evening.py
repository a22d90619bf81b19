"""An evening with a rapid Swiss and casual blitz boards, and people who enter its games and answer truthfully."""

import json
from datetime import datetime
from itertools import count
from typing import NamedTuple

from app.domain.actors import Actor
from app.domain.boards import RoundKey
from app.domain.lists import ListName
from app.ledger.hall.statuses import waiting_reports
from app.ledger.pairing.night import pair_night
from app.ledger.pairing.steps import pair_round
from app.ledger.perform import perform
from app.ledger.rounds.attendance import check_in
from app.ledger.rounds.queries import get_round
from app.ledger.transaction.ledger import reading
from app.storage.games import find_games
from tests.club import GAME_COLUMNS
from tests.hall.phones import OpenHall

NAMES = ["Ada", "Bruno", "Clara", "Dmitri", "Esme", "Farid", "Greta", "Hugo"]
DAY = "2026-03-31"
BUTTONS = {"1-0": "1–0", "1/2-1/2": "½–½", "0-1": "0–1"}
OUTCOMES = {"1-0": ("won", "lost"), "1/2-1/2": ("drew", "drew"), "0-1": ("lost", "won")}
ROUNDS = (RoundKey(1, 1), RoundKey(night=DAY))


class Game(NamedTuple):
    """No two games of an evening have the same White, the same Black and the same result."""

    white: int
    black: int
    result: str
    board: object = None

    @property
    def names(self):
        return NAMES[self.white - 1], NAMES[self.black - 1]

    @property
    def as_stored(self):
        in_the_swiss = bool(self.board and self.board.round.event_id)
        return (*self[:3], DAY, *(("rapid", 1, 1) if in_the_swiss else ("blitz", None, None)))

    @property
    def seat(self):
        key = self.board.round
        return {"board": self.board.number} | ({"event": 1, "round": key.number} if key.event_id else {})


class Evening:
    def __init__(self, club, monkeypatch):
        self.club, self._now, self._forms = club, datetime(2026, 3, 31, 20), count()
        monkeypatch.setattr("app.ledger.transaction.ledger.now", lambda: self._now)
        self.hall = OpenHall(club)
        self.desk, self.phone, self.helper = self.hall.desk, self.hall.phone(), self.hall.phone(Actor.HELPER)
        perform(club.db, self._pair)

    @staticmethod
    def _pair(change):
        check_in(change, range(1, 9), DAY)
        pair_round(change, 1)
        pair_night(change, DAY, list_name=ListName("blitz"))

    def pass_midnight(self):
        self._now = datetime(2026, 4, 1, 0, 30)

    def boards(self):
        """The Swiss has Ada against Clara and Dmitri against Bruno, and the casual boards follow."""
        with reading(self.club.db) as ledger:
            return [board for key in ROUNDS for board in get_round(ledger, key).boards]

    def on_board(self, place, result):
        board = self.boards()[place]
        return Game(*board.players, result, board.key)

    def stored(self):
        with reading(self.club.db) as ledger:
            found = find_games(ledger.store)
        return sorted((g.white_id, g.black_id, g.result, g.date, g.list_name, g.event_id, g.round) for g in found)

    def has(self, game):
        return any(each[:3] == game[:3] for each in self.stored())

    def at_the_desk(self, address, **fields):
        return self.desk.post(address, {"token": self.desk.desk.token, "once": next(self._forms), **fields})

    def type_at_the_desk(self, game):
        page = self.desk.get("/night").press(BUTTONS[game.result], white=game.names[0], black=game.names[1])
        if "It is that game" in page.text:
            page.press("It is that game" if game.board else "It is another game")

    def type_at_the_terminal(self, game):
        words = ["game", "add", *game.names, game.result]
        if {"which-board", "board-has-another-result"} & set(self.club.codes(*words)):
            self.club.run(*words, "--on-board" if game.board else "--no-board")

    def click(self, game):
        address = "/events/1/round" if game.board.round.event_id else "/night/round"
        fields = game.seat | {"white-id": game.white, "black-id": game.black, "result": game.result}
        assert self.at_the_desk(address, **fields).status == 200

    def report(self, game):
        for player, colour, outcome in zip(game[:2], ("white", "black"), OUTCOMES[game.result], strict=True):
            if game.board:
                fields = game.seat | {"white": game.white, "black": game.black, "claim": game.result}
                assert self.phone.post("board", fields | {"player": player}).status == 200
                continue
            opponent = game.white + game.black - player
            fields = {"player": player, "opponent": opponent, "colour": colour, "outcome": outcome}
            page = self.phone.post("game", fields | {"once": f"form{next(self._forms)}"})
            if page.status == 409 and not self.has(game):
                page.press("It is another game")

    def help_on_the_board(self, game):
        fields = game.seat | {"white": game.white, "black": game.black, "result": game.result}
        assert self.helper.post("helper/results", fields).status == 200

    def help_as_casual(self, game):
        page = self.helper.post("helper/game", {"white": game.white, "black": game.black, "result": game.result})
        while page.status == 409 and not self.has(game):
            page = page.press("It is that game" if game.board and "It is that game" in page.text else "It is another")
        assert self.has(game)

    def import_(self, *games):
        """The sheet names no event and no list."""
        rows = [[DAY, *game.names, game.result] for game in games]
        words = ["import", "games", self.club.table(f"sheet{next(self._forms)}.csv", GAME_COLUMNS, rows), "--separate"]
        while (done := self.club.attempt(*words, "--format", "json")).exit_code:
            for question in json.loads(done.stdout)["questions"]:
                game, other = games[question["line"] - 2], question.get("game")
                is_it = (
                    (other["white"], other["black"], other["result"]) == (*game.names, game.result)
                    if other
                    else bool(game.board)
                )
                words += ["--leave-line" if is_it else "--keep-line", question["line"]]

    def accept(self):
        self.desk.get("/hall").press("Accept all")
        while waiting := self.waiting():
            report, _, _, other = waiting[0]
            if other and (other.players, other.result) == (report.players, report.white_says.result):
                page = self.at_the_desk(f"/hall/reports/{report.id}/entered")
            else:
                page = self.at_the_desk(f"/hall/reports/{report.id}/accept", result=report.white_says, again=1)
            assert page.status == 200

    def waiting(self):
        with reading(self.club.db) as ledger:
            return waiting_reports(ledger)
