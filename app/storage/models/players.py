"""Players, and what is kept of their former names, memberships and merges."""

from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from app.domain.players import MEMBER, Membership
from app.storage.models.base import NEVER_REUSE_IDS, Base, Word


class AliasKind(StrEnum):
    NAME = "name"
    HASH = "hash"
    NAMESAKE = "namesake"


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (CheckConstraint("membership IN ('member', 'guest', 'left')", name="membership"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    key: Mapped[str] = mapped_column(index=True)
    born: Mapped[int | None]
    born_from: Mapped[int | None]
    """`born_from` is the month from which the birth year counts, where an import filled it in later."""
    fide_id: Mapped[int | None]
    membership: Mapped[Membership] = mapped_column(Word(Membership), default=MEMBER)
    erased: Mapped[bool] = mapped_column(default=False)
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    retired: Mapped[bool] = mapped_column(default=False)
    """The import that brought them was undone. The row stays, because earlier revisions and the log name it."""
    estimate: Mapped[int | None]
    """This is the organiser's guess at their strength as a newcomer."""
    national_id: Mapped[str | None]
    came_with: Mapped[list[list[Any]] | None] = mapped_column(JSON(none_as_null=True))
    """A newcomer who was typed with a game has their starting ratings here, until their record is next changed."""

    aliases: Mapped[list["Alias"]] = relationship(cascade="all, delete-orphan", order_by="Alias.id")

    @property
    def label(self) -> str:
        return f"{self.name} (id:{self.id})"


class Alias(Base):
    __tablename__ = "aliases"
    __table_args__ = (CheckConstraint("kind IN ('name', 'hash', 'namesake')", name="kind"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    kind: Mapped[AliasKind] = mapped_column(Word(AliasKind))
    """The kind is a former name; the salted hash of an erased one; or the id that tells namesakes apart in another's
    export.
    """
    name: Mapped[str | None]
    key: Mapped[str] = mapped_column(index=True)


class FormerMembership(Base):
    """A `FormerMembership` is what a player was on the lists up to a month, where that has changed since."""

    __tablename__ = "former_memberships"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    last_month: Mapped[int] = mapped_column(primary_key=True)
    membership: Mapped[Membership] = mapped_column(Word(Membership))


class JuniorMonth(Base):
    """A `JuniorMonth` is a month in which an erased player was a junior."""

    __tablename__ = "junior_months"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    month: Mapped[int] = mapped_column(primary_key=True)
    next_month_too: Mapped[bool]


class Merge(Base):
    __tablename__ = "merges"

    duplicate_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    moved: Mapped[dict[str, Any]]
    """`moved` is what taking the merge back has to return. It holds only ids."""

    duplicate: Mapped[Player] = relationship()
