"""What an import says of how its file was read, and of the rows that could not be."""

from collections.abc import Sequence

from app.domain.errors import Refusal
from app.domain.messages import Message, items
from app.domain.remedies import Field, Fill, Supply
from app.domain.words import LISTED_AT_MOST, counted, listed
from app.ledger.transaction.change import Change
from app.readers.records import GameFile, PlayerFile, Problem


class BadRows(Refusal):
    """The message has the first few, and `problems` all."""

    def __init__(self, file_name: str, problems: Sequence[Problem]) -> None:
        super().__init__(
            "{file} has {problems}, so nothing was imported:{lines}\nPut them right, or {skip} to import the rest.",
            file=file_name,
            problems=counted(len(problems), "problem"),
            lines=_lines(problems, LISTED_AT_MOST),
            skip=Supply(Field.SKIP_BAD),
        )
        self.file_name, self.problems = file_name, problems


def settle_problems(change: Change, file_name: str, problems: Sequence[Problem], skip_bad: bool) -> None:
    if not problems:
        return
    in_order = sorted(problems, key=lambda problem: problem.line)
    if not skip_bad:
        raise BadRows(file_name, in_order)
    change.warn(Message("Left out of {file}:{lines}", file=file_name, lines=_lines(in_order, len(in_order))))


def say_how_it_was_read(change: Change, file: GameFile | PlayerFile) -> None:
    if file.encoding:
        sentence = "  read as {encoding}; if a name looks wrong, undo the import and give {other}"
        change.say(Message(sentence, encoding=file.encoding, other=Fill(Field.ENCODING)))
    if file.unread_columns:
        change.say(f"  columns not read: {listed(file.unread_columns, 20)}")


def pass_on_warnings(change: Change, file: GameFile | PlayerFile) -> None:
    for warning in file.warnings:
        change.warn(Message("{file}: {warning}", file=file.name, warning=warning))


def _lines(problems: Sequence[Problem], most: int) -> Message:
    lines = [Message("line {line}: {cause}", line=each.line, cause=each.message) for each in problems[:most]]
    return items(lines, most, total=len(problems))
