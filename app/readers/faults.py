"""A fault of a whole file is a Refusal; a fault of one row is a Problem."""

from app.domain.errors import Refusal
from app.domain.messages import Message, Words, as_message
from app.domain.remedies import Field, Fill
from app.readers.records import Problem, TableColumns

COLUMNS, DATE, ENCODING, EVENT = Fill(Field.COLUMNS), Fill(Field.DATE), Fill(Field.ENCODING), Fill(Field.EVENT)
LIST, SHEET = Fill(Field.LIST), Fill(Field.SHEET)

_SHOWN_AT_MOST = 60


class UnclearColumns(Refusal):
    """The refusal comes with the table's first rows and the best guess, for an edge that can show them."""

    def __init__(self, message: Message, columns: TableColumns) -> None:
        super().__init__(message)
        self.columns = columns


def file_fault(name: str, line: int | None, words: Words, /, *, code: str | None = None, **facts: object) -> Refusal:
    """With `facts`, the words are the sentence of a `Message`."""
    cause = Message(words, code=code, **facts) if facts and isinstance(words, str) else as_message(words, code)
    return Refusal(Message("{place}: {cause}", place=f"{name}, line {line}" if line else name, cause=cause))


def row_fault(line: int, refusal: Refusal) -> Problem:
    return Problem(line, refusal.message)


def quoted(text: str) -> str:
    """A file's own text is kept short inside a message, and its control characters are spelled out."""
    text = text.strip()
    return repr(text if len(text) <= _SHOWN_AT_MOST else text[:_SHOWN_AT_MOST] + "…")
