"""Games, and their earlier versions."""

import zlib
from typing import Any, NamedTuple

from sqlalchemy import CheckConstraint, ForeignKey, Index, event, text
from sqlalchemy.orm import Mapped, mapped_column

from app.domain.lists import ListName
from app.domain.months import Day, Month
from app.domain.results import HALF_POINTS, PLAYED, Result
from app.storage.models.base import NEVER_REUSE_IDS, Base, Word

_SEALED_TEXT = "%d|%s|%s|%d|%s|%s|%s|%s|%d|%d|%d|%d|%d|%d|%s"


class StoredGame(NamedTuple):
    """A `StoredGame` is a game, a forfeit or a bye, as a value. The seal covers the fields in this order."""

    id: int
    date: Day
    list_name: ListName
    white_id: int
    black_id: int | None
    result: Result
    event_id: int | None
    round: int | None
    rated: bool
    colours_known: bool
    date_source: int
    period: Month
    basis: Month
    voided: bool
    import_id: int | None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.white_id,) if self.black_id is None else (self.white_id, self.black_id)

    @property
    def is_to_be_rated(self) -> bool:
        return bool(self.rated) and not self.voided and self.result in PLAYED

    def opponent_of(self, player: int) -> int | None:
        return self.black_id if player == self.white_id else self.white_id

    def half_points_of(self, player: int) -> int:
        return HALF_POINTS[self.result][player != self.white_id]


def seal(game: tuple[Any, ...]) -> int:
    return zlib.crc32((_SEALED_TEXT % game).encode())


class GameFacts:
    """The facts are what was said to have happened. The player with a bye stands as White."""

    date: Mapped[str]
    list_name: Mapped[ListName] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"))
    white_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    black_id: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    result: Mapped[Result] = mapped_column(Word(Result))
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
    """The seal is a checksum of the other columns."""

    @property
    def value(self) -> StoredGame:
        return StoredGame._make(getattr(self, name) for name in StoredGame._fields)


@event.listens_for(Game, "before_insert")
@event.listens_for(Game, "before_update")
def _seal(_mapper: object, _connection: object, game: Game) -> None:
    game.seal = seal(game.value)


class GameVersion(GameFacts, Base):
    """A version is a game as it stood before a change. An imported game's first version is its row as first read."""

    __tablename__ = "game_versions"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    period: Mapped[int]
    basis: Mapped[int]
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    was_wrong: Mapped[bool]
    """`was_wrong` is False where an import only filled a gap."""

    @property
    def value(self) -> StoredGame:
        """It has the id of its game."""
        return StoredGame(
            id=self.game_id, voided=False, import_id=None, **{name: getattr(self, name) for name in VERSIONED}
        )


VERSIONED = tuple(name for name in StoredGame._fields if name not in ("id", "voided", "import_id"))
