"""The questions about a file's rows, in words and as data. They show everything that an answer would do."""

from collections.abc import Mapping, Sequence
from functools import cache

from app.domain.lists import CLASSICAL
from app.domain.messages import Message, items
from app.domain.questions import Answer, Choice, Question
from app.domain.remedies import Blank, Field, Fill
from app.domain.results import BYES
from app.domain.words import LISTED_AT_MOST
from app.ledger.door import Seat
from app.ledger.events.queries import get_event
from app.ledger.games.rows import Row
from app.ledger.sheets.versions import SheetFile
from app.ledger.transaction.ledger import Ledger
from app.storage.games import StoredGame

_MOST_GAMES_OFFERED = 12
_NEW_GAME = Choice(Answer.KEEP, "It is a new game")
_WAY_OUT = Message(
    "Give {replace} to take every proposal, or {keep} if these are all different games. For one line there are "
    "{replace_line}, {pair} to pair it with another game, {keep_line}, and {leave_line} for the game as it is stored.",
    replace=Fill(Field.REPLACE),
    keep=Fill(Field.KEEP),
    replace_line=Fill(Field.REPLACE_LINE, Blank.N),
    pair=Fill(Field.REPLACE_LINE, "N:ID"),
    keep_line=Fill(Field.KEEP_LINE, Blank.N),
    leave_line=Fill(Field.LEAVE_LINE, Blank.N),
)


class Wording:
    """Names are put in at once, since a preview's new players and events are gone again when it is drawn."""

    def __init__(self, ledger: Ledger, file: SheetFile) -> None:
        self._file, self._name = file, cache(ledger.roster.name)
        self._event = cache(lambda event_id: get_event(ledger, event_id))

    def row_question(
        self,
        key: str,
        position: int,
        proposal: tuple[StoredGame, StoredGame] | None,
        answer: str | None,
        others: Sequence[StoredGame] = (),
        may_be_a_rematch: bool = False,
    ) -> Question:
        """The proposal is a game as it is, and as the row would make it. The row may also be one of the `others`."""
        line, row = self._file.lines[position], self._as_a_game(self._file.rows[position])
        words, data = self.in_words(row), {"line": line, "row": self._as_data(row)}
        offered = [
            Choice(f"game-{game.id}", Message("It corrects game {id}: {game}", id=game.id, game=self.in_words(game)))
            for game in (others if len(others) <= _MOST_GAMES_OFFERED else ())
            if not proposal or game.id != proposal[0].id
        ]
        if not proposal:
            text = Message("Line {line} is new: {row}", code="new-row", line=line, row=words)
            return Question(key, text, [_NEW_GAME, *offered], data | {"proposed": None}, answer=answer)
        game, after = proposal
        sentence = "Is line {line} the stored game {id}?\n    line {line}: {row}\n    game {id}: {game}"
        if (corrected := self.in_words(after)) != words and after != game:
            sentence += "\n    if corrected: {after}"
        if may_be_a_rematch:
            sentence += "\n    It may be a rematch of a trimmed game, so taking every proposal leaves this one open."
            data["may_be_a_rematch"] = True
        text = Message(
            sentence, code="same-game", line=line, id=game.id, row=words, game=self.in_words(game), after=corrected
        )
        same = [Choice(Answer.REPLACE, "It is the same game")]
        if after != game:
            same = [
                Choice(Answer.REPLACE, "It is the same game, and the file is right"),
                Choice(Answer.LEAVE, "It is the same game, and the ledger is right"),
            ]
        data |= {"proposed": game.id, "game": {"id": game.id, **self._as_data(game)}}
        return Question(key, text, [*same, _NEW_GAME, *offered], data, _WAY_OUT, answer=answer)

    def board_question(self, key: str, position: int, seat: Seat, answer: str | None) -> Question:
        line, row = self._file.lines[position], self._as_a_game(self._file.rows[position])
        text = Message(
            "Is line {line} their game on board {number} of {round}, which has no result yet?\n    line {line}: {row}",
            code="which-board",
            line=line,
            number=seat.board.number,
            round=seat.round.title,
            row=self.in_words(row),
        )
        way_out = Message(
            "Give {replace} if these are the boards' games, or {keep} if they are others. For one line there are "
            "{replace_line} and {keep_line}.",
            replace=Fill(Field.REPLACE),
            keep=Fill(Field.KEEP),
            replace_line=Fill(Field.REPLACE_LINE, Blank.N),
            keep_line=Fill(Field.KEEP_LINE, Blank.N),
        )
        choices = [Choice(Answer.REPLACE, "It is that game"), Choice(Answer.KEEP, "It is another game")]
        event = seat.round.event and seat.round.event.name
        data = {"line": line, "row": self._as_data(row), "event": event, "round": seat.round.number}
        return Question(key, text, choices, data | {"board": seat.board.number}, way_out, answer=answer)

    def review(self, key: str, gone: Sequence[StoredGame], parts: Sequence[Question], answer: str | None) -> Question:
        proposed = {part.data["proposed"] for part in parts}
        text = Message(
            "{file} has new rows, and others have gone or moved. Are any of the new ones old games, edited?",
            code="changed-rows",
            file=self._file.name,
        )
        if unpaired := [game for game in gone if game.id not in proposed]:
            sentence = "{question} These games have lost their rows, and no new row is like them:{games}"
            text = Message(sentence, code="changed-rows", question=text, games=self.listed(unpaired))
        choices = [Choice(Answer.KEEP, "All the new rows are new games")]
        if any(proposed):
            choices.insert(0, Choice(Answer.REPLACE, "Take every proposal"))
        data = {
            "gone": [{"id": game.id, **self._as_data(game)} for game in gone],
            "new": [{name: fact for name, fact in part.data.items() if name != "game"} for part in parts],
        }
        return Question(key, text, choices, data, _WAY_OUT, parts, answer)

    def dates_question(self, key: str, moves: Sequence[tuple[StoredGame, StoredGame]], answer: str | None) -> Question:
        lines = [Message("game {id}: from {old} to {new}", id=old.id, old=old.date, new=new.date) for old, new in moves]
        text = Message(
            "{file} has other dates for these stored games. Are they to move?{games}",
            code="new-dates",
            file=self._file.name,
            games=items(lines),
        )
        choices = [Choice(Answer.REPLACE, "Move them to the file's dates"), Choice(Answer.LEAVE, "Leave their dates")]
        way_out = Message("Give {replace} to move them.", replace=Fill(Field.REPLACE))
        return Question(key, text, choices, {"games": [old.id for old, _ in moves]}, way_out, answer=answer)

    def by_id(self, games: Sequence[StoredGame]) -> dict[int, str]:
        return {game.id: self.in_words(game) for game in games}

    def listed(self, games: Sequence[StoredGame]) -> Message:
        lines = [Message("game {id}: {game}", id=game.id, game=self.in_words(game)) for game in games[:LISTED_AT_MOST]]
        return items(lines, total=len(games))

    def in_words(self, game: StoredGame) -> str:
        white = self._name(game.white_id)
        if game.result in BYES or not game.black_id:
            pairing = f"{white} has a bye ({game.result.removeprefix('bye-')})"
        else:
            pairing = f"{white} {game.result} {self._name(game.black_id)}"
        event, in_round = game.event_id and self._event(game.event_id).name, game.round and f"round {game.round}"
        note = "void" if game.voided else "" if game.rated or not game.black_id else "unrated"
        return ", ".join(part for part in (pairing, game.date, game.list_name, event, in_round, note) if part)

    def _as_data(self, game: StoredGame) -> Mapping[str, object]:
        black = game.black_id and self._name(game.black_id)
        return {"date": game.date, "white": self._name(game.white_id), "black": black, "result": game.result}

    def _as_a_game(self, row: Row) -> StoredGame:
        list_name = row.list_name or (row.event_id and self._event(row.event_id).list_name) or CLASSICAL
        return StoredGame(
            0, row.date, list_name, row.white_id, row.black_id, row.result, row.event_id, row.round,
            row.rated is not False, row.colours_known, row.date_source, period=0, basis=0, voided=False, import_id=None,
        )  # fmt: skip
