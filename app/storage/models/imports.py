"""Imports, and what is remembered of the files that they read."""

from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.storage.models.base import Base, Word
from app.storage.models.club import CompactJson, LogEntry


class ImportKind(StrEnum):
    GAMES = "games"
    PLAYERS = "players"
    MATCHES = "matches"


class Import(Base):
    __tablename__ = "imports"

    id: Mapped[int] = mapped_column(primary_key=True)
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    kind: Mapped[ImportKind] = mapped_column(Word(ImportKind))
    file_name: Mapped[str] = mapped_column(index=True)
    date_option: Mapped[str | None]
    added: Mapped[int] = mapped_column(default=0)
    undone: Mapped[bool] = mapped_column(default=False)
    effects: Mapped[dict[str, Any]] = mapped_column(default=dict)
    """`effects` is what undoing has to take back. It never holds a name or a birth year."""

    entry: Mapped[LogEntry] = relationship()

    @property
    def at(self) -> str:
        return self.entry.at


class SheetVersion(Base):
    """A `SheetVersion` is an import of games, as a version of its sheet. Undoing the import deletes it."""

    __tablename__ = "sheet_versions"

    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id"), primary_key=True)
    sheet_id: Mapped[int] = mapped_column(index=True)
    """It is the id of the sheet's first import."""
    row_count: Mapped[int]
    is_tournament: Mapped[bool]
    fingerprint: Mapped[int | None] = mapped_column(index=True)
    """An import of the first format has none, and did not keep its rows' order either."""
    last_game_version: Mapped[int]
    """A row is its game as that stood before any later version was kept, unless the content has its cells."""
    content: Mapped[dict[str, Any]] = mapped_column(CompactJson, deferred=True)
    """`content` holds the rows' games in order, and the cells that differ from them.

    They are only ids, which are followed through merges.
    """

    brought_by: Mapped[Import] = relationship()

    @property
    def file_name(self) -> str:
        return self.brought_by.file_name


class SheetMark(Base):
    """A mark is a day, or two players and a result, that a sheet has had.

    It only finds the sheets to compare a file with.
    """

    __tablename__ = "sheet_marks"
    __table_args__ = ({"sqlite_with_rowid": False},)

    mark: Mapped[int] = mapped_column(primary_key=True)
    sheet_id: Mapped[int] = mapped_column(primary_key=True)


class JudgedDouble(Base):
    """These two games looked like one. There is no foreign key: a deleted game's id is never used again."""

    __tablename__ = "judged_doubles"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[int] = mapped_column(primary_key=True)
    other_id: Mapped[int] = mapped_column(primary_key=True)
    are_one: Mapped[bool]
