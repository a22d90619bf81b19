"""A league's teams, their matches, and the matches' cards."""

from typing import Any

from sqlalchemy import JSON, CheckConstraint, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, validates

from app.domain.boards import Colour
from app.domain.months import Day
from app.domain.names import text_key
from app.domain.results import Result
from app.storage.models.base import NEVER_REUSE_IDS, Base, Word


class Team(Base):
    __tablename__ = "teams"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), index=True)
    name: Mapped[str]
    key: Mapped[str]
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("teams.id"))
    """A row that has one is only another spelling of that team."""
    ours: Mapped[bool | None]
    """Until the organiser says, a team is the club's own if most of its cards' names are members."""
    docked: Mapped[int] = mapped_column(default=0)
    docked_board_points: Mapped[int] = mapped_column(default=0)
    """Both are in hundredths of a point."""

    @validates("name")
    def _keep_key(self, _: str, name: str) -> str:
        self.key = text_key(name)
        return name


class StoredMatch(Base):
    __tablename__ = "matches"
    __table_args__ = (CheckConstraint("home_id != away_id", name="two_teams"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), index=True)
    round: Mapped[int | None]
    date: Mapped[Day | None]
    home_id: Mapped[int] = mapped_column(ForeignKey("teams.id"))
    away_id: Mapped[int] = mapped_column(ForeignKey("teams.id"))
    home_score: Mapped[int | None]
    away_score: Mapped[int | None]
    """Both are as typed or imported, in hundredths of a point."""
    overrules_card: Mapped[bool] = mapped_column(default=False)
    boards: Mapped[int | None]
    """It is set where the match has another number than its league."""
    removed: Mapped[bool] = mapped_column(default=False)
    """A match that a file has is kept when it is removed, so that the file does not bring it back."""
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"))
    filed: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """These are the cells of its row when a file last had it, with that import's id."""

    @property
    def teams(self) -> tuple[int, int]:
        return self.home_id, self.away_id

    @property
    def score(self) -> tuple[int, int] | None:
        return None if self.home_score is None or self.away_score is None else (self.home_score, self.away_score)

    @score.setter
    def score(self, score: tuple[int, int] | None) -> None:
        self.home_score, self.away_score = score or (None, None)


class CardLine(Base):
    """Who sits at one board of a match. Its game is the league's game between the two, which no column names."""

    __tablename__ = "card_lines"
    __table_args__ = (CheckConstraint("home_id != away_id", name="two_players"),)

    match_id: Mapped[int] = mapped_column(ForeignKey("matches.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    home_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    away_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    home_colour: Mapped[Colour] = mapped_column(Word(Colour))
    """A game's own colours go before it."""
    result: Mapped[Result | None] = mapped_column(Word(Result))
    """Only a board that lacks a name has one here. The home side's score comes first."""
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"))

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(each for each in (self.home_id, self.away_id) if each)
