"""What an import has to ask, as data for an edge to draw, and what the organiser has answered."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from app.domain.results import BYES
from app.ledger.sheets.rows import Cell
from app.ledger.sheets.substitutions import Subject, Substitution
from app.storage.games import StoredGame
from app.storage.sheets import SheetVersion


class Answer(StrEnum):
    REPLACE = "replace"
    """It is the same game, name or sheet, and the file is right."""
    KEEP = "keep"
    """They are different games."""
    LEAVE = "leave"
    """It is the same, and the ledger is right."""
    RENAME = "rename"
    REASSIGN = "reassign"
    """The games are the same, but they were another player's, or in another event."""


@dataclass(frozen=True)
class Answers:
    for_all: Answer | None = None
    by_line: Mapping[int, Answer] = field(default_factory=dict)
    by_key: Mapping[str, Answer] = field(default_factory=dict)
    version_of: int | None = None
    redated: bool = False
    """That sheet's games are to take the file's dates, even where those were only inferred."""
    separate: bool = False
    void_missing: bool = False
    void: Collection[int] = ()
    """Games to void, if their rows have gone."""

    def given(self, key: str, line: int = 0) -> Answer | None:
        """For this very question."""
        return self.by_key.get(key) or self.by_line.get(line)

    def to(self, key: str, line: int = 0) -> Answer | None:
        return self.given(key, line) or self.for_all


class Doubt(Enum):
    CHANGED = auto()
    OTHER_SOURCE = auto()
    """The row is new to the sheet, and is like a game that was typed or came from another file."""
    REPEATED = auto()
    """An undated row like one that stood elsewhere. It was moved, or the game was played again."""
    BACK = auto()
    """The row had gone, and its game is void."""
    DOUBLED = auto()
    """The row has changed into a game that the ledger has from elsewhere, which makes its own game a double."""
    DATED = auto()
    """The row has a date, and its game only one that stood in. Without an answer that stays."""


class RowQuestion(NamedTuple):
    key: str
    line: int
    doubt: Doubt
    game: StoredGame
    row: StoredGame
    """The game that would be added, if they are different games. It has no id yet."""
    after: StoredGame
    """All that replacing makes of the game."""
    answer: Answer | None

    @property
    def is_open(self) -> bool:
        return self.answer is None and self.doubt is not Doubt.DATED


class RenameQuestion(NamedTuple):
    key: str
    substitution: Substitution
    old_name: str
    new_name: str
    lines: Sequence[int]
    proposed: Answer
    """What replacing does: RENAME or REASSIGN."""
    answer: Answer | None
    """Never REPLACE."""

    @property
    def subject(self) -> Subject:
        return self.substitution.subject

    @property
    def outcome(self) -> Answer:
        """While it is open, what replacing would do."""
        return self.answer or self.proposed

    @property
    def keeps_the_record(self) -> bool:
        return self.outcome in (Answer.RENAME, Answer.LEAVE)


class SheetQuestion(NamedTuple):
    key: str
    shared: int
    answer: Answer | None


@dataclass
class Review:
    """All that one file's import asked or could ask, with the answers so far."""

    file_name: str
    version: SheetVersion | None = None
    """The last one of the sheet that the file was compared with."""
    same_as: SheetVersion | None = None
    """That version, if the file has just its rows."""
    earlier_version: SheetVersion | None = None
    """One that the file equals. Nothing is done then, unless the organiser asks for it."""
    namesake: int | None = None
    """The last import of a file of this name, which this one does not resemble."""
    is_undated: bool = False
    is_redated: bool = False
    """A tournament's file has the games of that version, but on other dates than their event's."""
    sheet_question: SheetQuestion | None = None
    renames: list[RenameQuestion] = field(default_factory=list)
    rows: list[RowQuestion] = field(default_factory=list)
    gone: list[StoredGame] = field(default_factory=list)
    players: dict[int, str] = field(default_factory=dict)
    events: dict[int, str] = field(default_factory=dict)
    """Names, since a preview's new players and events are gone again when it is drawn."""

    @property
    def is_open(self) -> bool:
        return (
            bool(self.sheet_question and not self.sheet_question.answer)
            or any(not each.answer for each in self.renames)
            or any(each.is_open for each in self.rows)
        )

    @property
    def has_choices(self) -> bool:
        return bool(self.sheet_question or self.renames or self.rows)

    @property
    def columns(self) -> list[Cell]:
        """Those in which a row of its questions has something."""
        shown = [self.cells(game) for each in self.rows for game in (each.game, each.row, each.after)]
        return [column for column in (shown[0] if shown else ()) if any(cells[column] for cells in shown)]

    def cells(self, game: StoredGame) -> dict[Cell, str]:
        return {
            Cell.DATE: game.date,
            Cell.WHITE: self.players[game.white_id],
            Cell.RESULT: game.result.removeprefix("bye-") if game.result in BYES else game.result,
            Cell.BLACK: self.players[game.black_id] if game.black_id else "bye",
            Cell.LIST: game.list_name,
            Cell.EVENT: self.events.get(game.event_id or 0, ""),
            Cell.ROUND: str(game.round or ""),
            Cell.RATED: "void" if game.voided else "" if game.rated or not game.black_id else "unrated",
        }

    def in_words(self, game: StoredGame) -> str:
        cells = self.cells(game)
        white, result, black = cells[Cell.WHITE], cells[Cell.RESULT], cells[Cell.BLACK]
        pairing = f"{white} {result} {black}" if game.black_id else f"{white} has a bye ({result})"
        in_round = game.round and f"round {game.round}"
        parts = (pairing, game.date, game.list_name, cells[Cell.EVENT], in_round, cells[Cell.RATED])
        return ", ".join(part for part in parts if part)
