"""The club, its choices and rules, and the log."""

import json
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from sqlalchemy import JSON, CheckConstraint, Dialect, ForeignKey, TypeDecorator
from sqlalchemy.orm import Mapped, mapped_column

from app.domain.actors import Actor
from app.domain.lists import ListName
from app.domain.months import Day
from app.rating.rules import Rules
from app.storage.models.base import Base, Word


class CompactJson(TypeDecorator[Any]):
    """Names stay readable in the file, and take no more room than they need."""

    impl = JSON
    cache_ok = True

    def bind_processor(self, dialect: Dialect) -> Callable[[Any], str]:
        return partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


class Club(Base):
    __tablename__ = "club"
    __table_args__ = (CheckConstraint("id = 1", name="one_row"),)

    id: Mapped[int] = mapped_column(primary_key=True, default=1)
    name: Mapped[str]
    salt: Mapped[str] = mapped_column(default=lambda: os.urandom(16).hex())
    """It salts the hashes of erased names, and tells one ledger, with its backups, from another."""
    first_close: Mapped[int | None]
    beginning: Mapped[int | None]
    """`beginning` is `first_close`, or the first month of an archive that was imported behind it."""
    game_count: Mapped[int] = mapped_column(default=0)
    """The count shows if a game was deleted by hand."""


class ClubEvening(Base):
    """The latest evening, which the desk, the hall and the command line share."""

    __tablename__ = "evening"
    __table_args__ = (CheckConstraint("id = 1", name="one_row"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    day: Mapped[Day]
    ends_on: Mapped[Day]
    """The evening is over when morning comes on this day."""
    list_name: Mapped[ListName] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"))
    """Casual games are for this list."""
    typed_games: Mapped[list[int]] = mapped_column(JSON)
    """These were typed on the desk's page for club night, in this order."""
    with_event: Mapped[bool]
    with_round: Mapped[bool]
    """The last of them was typed with its event and its round, and did not take them from a board."""


class PublicChoice(Base):
    """A choice is a field of `Publicity`."""

    __tablename__ = "publicity"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
    """The value is JSON."""


class SiteDestination(Base):
    """The site is published here. A successor inherits this, and never the password."""

    __tablename__ = "destination"
    __table_args__ = (CheckConstraint("id = 1", name="one_row"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    address: Mapped[str]
    web: Mapped[str | None]
    host_key: Mapped[str | None]


class AdoptedRules(Base):
    __tablename__ = "rule_versions"

    id: Mapped[int] = mapped_column(primary_key=True)
    from_month: Mapped[int | None]
    settings: Mapped[dict[str, Any]]

    @property
    def rules(self) -> Rules:
        return Rules.from_stored(self.settings)


class LogEntry(Base):
    __tablename__ = "log"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[str]
    action: Mapped[str] = mapped_column(default="")
    summary: Mapped[str] = mapped_column(default="")
    """`summary` are the words that format 0001 stored. Later entries have deeds instead."""
    reason: Mapped[str | None]
    actor: Mapped[Actor | None] = mapped_column(Word(Actor))
    """Format 0001 did not record it."""
    deeds: Mapped[list[Any]] = mapped_column(CompactJson, default=list, server_default="[]")
    note: Mapped[str | None]
    """The note is private, where the reason for a correction is public."""
    reason_withheld: Mapped[bool] = mapped_column(server_default="0")


class LogPlayer(Base):
    __tablename__ = "log_players"
    __table_args__ = ({"sqlite_with_rowid": False},)

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"), primary_key=True)
