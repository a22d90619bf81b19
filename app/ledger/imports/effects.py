"""What an import leaves behind about itself, for the next import and for undoing."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from sqlalchemy import select

from app.domain.errors import Refusal
from app.domain.messages import Message, items
from app.domain.names import tidy
from app.domain.remedies import Field, Supply
from app.domain.words import counted, listed
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.readers.records import GameFile, PlayerFile, Problem
from app.storage.models import Import


@dataclass
class Effects:
    held: list[list[int]] = field(default_factory=list)
    """The games that the file held, new or not, as ranges of ids with both ends."""
    versions: list[int] = field(default_factory=list)
    """Former versions of the games that it filled in or replaced."""
    players: list[int] = field(default_factory=list)
    born: list[int] = field(default_factory=list)
    fide_id: list[int] = field(default_factory=list)
    """The players whose birth year, or FIDE id, it filled in."""
    events: list[int] = field(default_factory=list)
    event_before: dict[str, Any] = field(default_factory=dict)
    entrants: list[list[int]] = field(default_factory=list)

    def held_ids(self) -> Iterator[int]:
        return (game for first, last in self.held for game in range(first, last + 1))

    def held_count(self) -> int:
        return sum(last - first + 1 for first, last in self.held)

    def held_among(self, sorted_ids: Sequence[int]) -> int:
        return sum(bisect_right(sorted_ids, last) - bisect_left(sorted_ids, first) for first, last in self.held)


def as_ranges(ids: Iterable[int]) -> list[list[int]]:
    ranges: list[list[int]] = []
    for game in sorted(ids):
        if ranges and ranges[-1][1] >= game - 1:
            ranges[-1][1] = game
        else:
            ranges.append([game, game])
    return ranges


def next_import_id(ledger: Ledger) -> int:
    return int(ledger.store.value("SELECT max(id) FROM imports") or 0) + 1


def begin_import(change: Change, kind: str, file_name: str, date_option: str | None = None) -> Import:
    record = Import(
        log_id=change.log_id, kind=kind, file_name=tidy(file_name), date_option=date_option, added=0, effects={}
    )
    change.session.add(record)
    change.session.flush()
    return record


def finish_import(record: Import, added: int, effects: Effects) -> None:
    record.added, record.effects = added, asdict(effects)


def earlier_imports(ledger: Ledger) -> list[tuple[Import, Effects]]:
    records = ledger.session.scalars(select(Import).where(Import.kind == "games", ~Import.undone).order_by(Import.id))
    return [(record, Effects(**record.effects)) for record in records]


def say_how_it_was_read(change: Change, file: GameFile | PlayerFile) -> None:
    if file.encoding:
        change.say(f"  read as {file.encoding}; if a name looks wrong, undo the import and give --encoding")
    if file.unread_columns:
        change.say(f"  columns not read: {listed(file.unread_columns, 20)}")


def settle_problems(change: Change, file_name: str, problems: Sequence[Problem], skip_bad: bool) -> None:
    if not problems:
        return
    in_order = sorted(problems, key=lambda problem: problem.line)
    lines = items([Message("line {line}: {cause}", line=each.line, cause=each.message) for each in in_order])
    if not skip_bad:
        raise Refusal(
            "{file} has {problems}, so nothing was imported:{lines}\nPut them right, or {skip} to import the rest.",
            file=file_name,
            problems=counted(len(problems), "problem"),
            lines=lines,
            skip=Supply(Field.SKIP_BAD),
        )
    change.warn(Message("Left out of {file}:{lines}", file=file_name, lines=lines))
