"""The three lists: what they start from, and what was published of them."""

from collections.abc import Sequence
from typing import Any, Self

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.domain.lists import ListName
from app.domain.months import Month
from app.rating.records import Start
from app.storage.models.base import NEVER_REUSE_IDS, Base, Word
from app.storage.models.club import LogEntry

_START_AS_A_ROW = ("id", "player_id", "list_name", "from_month", "rating", "games", "import_id")
"""Merges and imports store the ratings that they set aside as lists, so this order is part of the format."""


class RatingList(Base):
    __tablename__ = "rating_lists"

    name: Mapped[str] = mapped_column(primary_key=True)


class StartingRating(Base):
    """A `StartingRating` is a rating that was brought along, or set by hand."""

    __tablename__ = "starting_ratings"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    list_name: Mapped[ListName] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"))
    from_month: Mapped[int | None]
    rating: Mapped[int]
    games: Mapped[int | None]
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"))

    @classmethod
    def from_row(cls, row: Sequence[Any]) -> Self:
        start = cls(**dict(zip(_START_AS_A_ROW, row, strict=True)))
        start.list_name = ListName(start.list_name)
        return start

    def as_row(self) -> list[Any]:
        return [getattr(self, name) for name in _START_AS_A_ROW]

    def as_start(self) -> Start:
        return Start(self.list_name, self.player_id, self.from_month, self.rating, self.games)

    def begins(self, beginning: Month) -> Month:
        return max(self.from_month or 0, beginning)


class OfficialRating(Base):
    """An `OfficialRating` is a rating from elsewhere, as it stood on a day. No list follows from it."""

    __tablename__ = "official_ratings"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    source: Mapped[str]
    list_name: Mapped[ListName] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"))
    date: Mapped[str]
    rating: Mapped[int]
    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id"))


class Period(Base):
    __tablename__ = "periods"

    month: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))

    entry: Mapped[LogEntry] = relationship()


class Publication(Base):
    """A publication is one month's rows as one close or restatement wrote them.

    Its id orders all that was ever published.
    """

    __tablename__ = "publications"

    id: Mapped[int] = mapped_column(primary_key=True)
    month: Mapped[int] = mapped_column(ForeignKey("periods.month"))
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    digest: Mapped[str | None]
    """The digest covers its rows and the digest before it. Once it is set, triggers refuse any change."""

    entry: Mapped[LogEntry] = relationship()


class PublishedList(Base):
    __tablename__ = "published_lists"

    list_name: Mapped[ListName] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"), primary_key=True)
    month: Mapped[int] = mapped_column(ForeignKey("periods.month"), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    publication_id: Mapped[int] = mapped_column(ForeignKey("publications.id"))

    publication: Mapped[Publication] = relationship()


class Entry(Base):
    """An entry is a `RatingRow`, stored for the months that changed it.

    A later publication's row for a month replaces it.
    """

    __tablename__ = "entries"
    __table_args__ = ({"sqlite_with_rowid": False},)

    list_name: Mapped[ListName] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    month: Mapped[int] = mapped_column(primary_key=True)
    publication_id: Mapped[int] = mapped_column(ForeignKey("publications.id"), primary_key=True)
    withdrawn: Mapped[bool]
    """After a correction, nothing changed for the player in this month after all."""
    rating: Mapped[int | None]
    change: Mapped[int | None]
    games: Mapped[int]
    total_games: Mapped[int]
    k: Mapped[int | None]
    provisional: Mapped[bool]
    peak: Mapped[int | None]
    missed: Mapped[int | None]
    entered_with: Mapped[int | None]
    was_rated: Mapped[bool]
    last_active: Mapped[int]
    pool: Mapped[str | None]
    """The JSON holds the period, games, sum of the opponents' ratings and half points, for each period."""
    unpublished: Mapped[int | None]
    unpublished_change: Mapped[int | None]
