"""Games, and their earlier versions."""

from sqlalchemy import CheckConstraint, ForeignKey, Index, text
from sqlalchemy.orm import Mapped, mapped_column

from app.storage.models.base import NEVER_REUSE_IDS, Base


class GameFacts:
    """What was said to have happened. The player with a bye stands as White."""

    date: Mapped[str]
    list_name: Mapped[str] = mapped_column(ForeignKey("rating_lists.name"))
    white_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    black_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    result: Mapped[str]
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id"))
    round: Mapped[int | None]
    rated: Mapped[bool]
    colours_known: Mapped[bool]
    date_source: Mapped[int]


class Game(GameFacts, Base):
    __tablename__ = "games"
    __table_args__ = (
        CheckConstraint("white_id != black_id", name="two_players"),
        Index(None, "period"),
        Index(None, "white_id", "period"),
        Index(None, "black_id", "period"),
        Index(None, "event_id", sqlite_where=text("event_id IS NOT NULL")),
        Index(None, "period", "basis", sqlite_where=text("basis < period")),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    period: Mapped[int]
    basis: Mapped[int]
    voided: Mapped[bool]
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"))
    seal: Mapped[int]
    """A checksum of the other columns."""


class GameVersion(GameFacts, Base):
    """A game as it stood before a change. An imported game's first version is its row as first read."""

    __tablename__ = "game_versions"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    period: Mapped[int]
    basis: Mapped[int]
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    was_wrong: Mapped[bool]
    """False where an import only filled a gap."""
