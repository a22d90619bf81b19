"""What stands above single events: the series to which they belong, and winners from before the ledger."""

from sqlalchemy import CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.storage.models.base import NEVER_REUSE_IDS, Base


class SeriesNight(Base):
    __tablename__ = "series_nights"
    __table_args__ = (CheckConstraint("event_id != series_id", name="not_in_itself"),)

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True, autoincrement=False)
    series_id: Mapped[int] = mapped_column(ForeignKey("events.id"))


class EarlierWinner(Base):
    __tablename__ = "earlier_winners"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    title: Mapped[str]
    year: Mapped[str]
    """It is 1998, or 1998/99 for a season."""
    player_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    name: Mapped[str | None]
    """Only a winner who is not among the players has one."""
