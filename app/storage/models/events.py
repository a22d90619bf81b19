"""Events, their entrants, rounds and boards, and what happens on a club night."""

from typing import Any

from sqlalchemy import CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from app.storage.models.base import NEVER_REUSE_IDS, Base


class StoredEvent(Base):
    __tablename__ = "events"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    key: Mapped[str] = mapped_column(index=True)
    start_date: Mapped[str | None]
    end_date: Mapped[str | None]
    list_name: Mapped[str | None] = mapped_column(ForeignKey("rating_lists.name"))
    system: Mapped[str | None]
    tiebreaks: Mapped[str | None]
    edition: Mapped[int | None]
    rounds: Mapped[int | None]
    cycles: Mapped[int | None]
    points: Mapped[str | None]
    bye_points: Mapped[str | None]
    first_colour: Mapped[str | None]
    top_value: Mapped[int | None]
    bye_share: Mapped[str | None]
    absent_share: Mapped[str | None]
    paid_absences: Mapped[int | None]
    repeat_after: Mapped[int | None]


class EventAlias(Base):
    __tablename__ = "event_aliases"

    key: Mapped[str] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)


class StoredEntrant(Base):
    __tablename__ = "entrants"

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    start_number: Mapped[int | None]
    first_round: Mapped[int | None]
    withdrawn_from: Mapped[int | None]
    """The first round without them."""
    left_out: Mapped[bool] = mapped_column(server_default="0")
    """Of a round robin's table, with all their games."""


class RoundDate(Base):
    """A round's date. Whether it is paired is told by its boards and games."""

    __tablename__ = "rounds"

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    date: Mapped[str]


class StoredBoard(Base):
    """Two players who are to meet: in a round of an event, or else on a club night."""

    __tablename__ = "boards"
    __table_args__ = (CheckConstraint("white_id != black_id", name="two_players"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id"), index=True)
    round: Mapped[int | None]
    night: Mapped[str | None] = mapped_column(index=True)
    number: Mapped[int]
    white_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    black_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    reason: Mapped[dict[str, Any]]
    """Why they were paired, where that is known. Ids and numbers only."""
    after_game: Mapped[int]
    """Games up to this id were there before the board, and do not fill it."""
    postponed: Mapped[bool]
    list_name: Mapped[str | None] = mapped_column(ForeignKey("rating_lists.name"))
    """For club night, which has no event to say it."""
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"))


class Attendance(Base):
    __tablename__ = "attendance"
    __table_args__ = (
        CheckConstraint("presence IN ('here', 'absent', 'half-bye', 'duty', 'withdrawn')", name="presence"),
    )

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    presence: Mapped[str]
    goes_through: Mapped[bool]
    """In a knockout, after a draw that is not replayed."""


class CheckIn(Base):
    """Somebody came to the club that day."""

    __tablename__ = "check_ins"

    date: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    here: Mapped[bool]
    """False once they have left."""
    sat_out: Mapped[bool]
    """They were the odd one of the casual pairing."""


class ResultReport(Base):
    """What two players say of one game, from their phones. It is a proposal until the organiser accepts it."""

    __tablename__ = "result_reports"
    __table_args__ = (
        CheckConstraint("white_id != black_id", name="two_players"),
        CheckConstraint("verdict IN ('waiting', 'accepted', 'rejected', 'withdrawn')", name="verdict"),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    date: Mapped[str] = mapped_column(index=True)
    white_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    black_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    list_name: Mapped[str | None] = mapped_column(ForeignKey("rating_lists.name"))
    """Of a game that has no board."""
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id"))
    round: Mapped[int | None]
    board: Mapped[int | None]
    last_game: Mapped[int]
    """The newest game's id at the time. A later game of these two may be this one, entered by hand."""
    white_says: Mapped[str | None]
    black_says: Mapped[str | None]
    white_form: Mapped[str | None]
    black_form: Mapped[str | None]
    """The mark of the form that each sent, so that sending it again makes no second report."""
    colours_disputed_by: Mapped[str | None]
    verdict: Mapped[str] = mapped_column(index=True)
    game_id: Mapped[int | None]
    """No foreign key: undoing an import may delete the game, and its id is never used again."""
