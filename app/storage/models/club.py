"""The club, its choices and rules, and the log."""

from typing import Any

from sqlalchemy import JSON, CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.storage.models.base import Base


class Club(Base):
    __tablename__ = "club"
    __table_args__ = (CheckConstraint("id = 1", name="one_row"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    salt: Mapped[str]
    """For the hashes of erased names."""
    first_close: Mapped[int | None]
    beginning: Mapped[int | None]
    """`first_close`, or the first month of an archive that was imported behind it."""
    game_count: Mapped[int]
    """So that a row deleted by hand is noticed."""


class PublicChoice(Base):
    """A field of `Publicity`."""

    __tablename__ = "publicity"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
    """JSON."""


class AdoptedRules(Base):
    __tablename__ = "rule_versions"

    id: Mapped[int] = mapped_column(primary_key=True)
    from_month: Mapped[int | None]
    settings: Mapped[dict[str, Any]]


class LogEntry(Base):
    __tablename__ = "log"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[str]
    action: Mapped[str]
    summary: Mapped[str]
    """The words that format 0001 stored. Later entries have deeds instead."""
    reason: Mapped[str | None]
    actor: Mapped[str | None]
    deeds: Mapped[list[Any]] = mapped_column(JSON, server_default="[]")
    note: Mapped[str | None]
    """Private, where the reason for a correction is public."""
    reason_withheld: Mapped[bool] = mapped_column(server_default="0")


class LogPlayer(Base):
    __tablename__ = "log_players"
    __table_args__ = ({"sqlite_with_rowid": False},)

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"), primary_key=True)
