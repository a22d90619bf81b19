"""The tables. Months are `Month` integers and days ISO text. Nothing cascades, and every constraint has a name."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Any, Self

from sqlalchemy import JSON, CheckConstraint, Dialect, ForeignKey, Index, MetaData, Text, TypeDecorator, text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

# An id that was printed once must never come to mean something else.
_NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


class Word(TypeDecorator[StrEnum]):
    """An enum's member is stored as its value, in a column of plain text."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: type[StrEnum]) -> None:
        super().__init__()
        self.kind = kind

    def process_result_value(self, value: str | None, dialect: Dialect) -> StrEnum | None:
        return None if value is None else self.kind(value)


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map = {str: Text, dict[str, Any]: JSON}  # noqa: RUF012

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__mapper__.column_attrs.keys()}  # noqa: SIM118

    def copy(self, **changes: Any) -> Self:
        """The copy has the columns only, and belongs to no session: nothing that is done to it is stored."""
        return type(self)(**self.as_dict() | changes)

    def update(self, values: Mapping[str, object]) -> None:
        for name, value in values.items():
            setattr(self, name, value)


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


class RatingList(Base):
    __tablename__ = "rating_lists"

    name: Mapped[str] = mapped_column(primary_key=True)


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


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (CheckConstraint("membership IN ('member', 'guest', 'left')", name="membership"), _NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    key: Mapped[str] = mapped_column(index=True)
    born: Mapped[int | None]
    born_from: Mapped[int | None]
    """The month from which the birth year counts, where an import filled it in later."""
    fide_id: Mapped[int | None]
    membership: Mapped[str]
    erased: Mapped[bool] = mapped_column(default=False)
    merged_into: Mapped[int | None] = mapped_column(ForeignKey("players.id"))
    retired: Mapped[bool] = mapped_column(default=False)
    """The import that brought them was undone. The row stays, because earlier revisions and the log name it."""
    estimate: Mapped[int | None]
    national_id: Mapped[str | None]


class Alias(Base):
    __tablename__ = "aliases"
    __table_args__ = (CheckConstraint("kind IN ('name', 'hash', 'namesake')", name="kind"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    kind: Mapped[str]
    """A former name; the salted hash of an erased one; or the id that tells namesakes apart in another's export."""
    name: Mapped[str | None]
    key: Mapped[str] = mapped_column(index=True)


class FormerMembership(Base):
    """What a player was on the lists up to a month, where that has changed since."""

    __tablename__ = "former_memberships"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    last_month: Mapped[int] = mapped_column(primary_key=True)
    membership: Mapped[str]


class JuniorMonth(Base):
    """A month in which an erased player was a junior."""

    __tablename__ = "junior_months"

    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    month: Mapped[int] = mapped_column(primary_key=True)
    next_month_too: Mapped[bool]


class Merge(Base):
    __tablename__ = "merges"

    duplicate_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    moved: Mapped[dict[str, Any]]
    """What taking the merge back has to return. Ids only."""


class Import(Base):
    __tablename__ = "imports"

    id: Mapped[int] = mapped_column(primary_key=True)
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    kind: Mapped[str]
    file_name: Mapped[str] = mapped_column(index=True)
    date_option: Mapped[str | None]
    added: Mapped[int]
    undone: Mapped[bool] = mapped_column(default=False)
    effects: Mapped[dict[str, Any]]
    """What undoing has to take back. Never a name or a birth year."""


class SheetVersion(Base):
    """An import of games, as a version of its sheet. Undoing the import deletes it."""

    __tablename__ = "sheet_versions"

    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id"), primary_key=True)
    sheet_id: Mapped[int] = mapped_column(index=True)
    row_count: Mapped[int]
    is_tournament: Mapped[bool]
    fingerprint: Mapped[int | None] = mapped_column(index=True)
    last_game_version: Mapped[int]
    content: Mapped[dict[str, Any]]
    """The rows' games in order, and the cells that differ from them. Ids only, which are followed through merges."""


class SheetMark(Base):
    """A day, or two players and a result, that a sheet has had. It only finds the sheets to compare a file with."""

    __tablename__ = "sheet_marks"
    __table_args__ = ({"sqlite_with_rowid": False},)

    mark: Mapped[int] = mapped_column(primary_key=True)
    sheet_id: Mapped[int] = mapped_column(primary_key=True)


class JudgedDouble(Base):
    """Two games that looked like one. There is no foreign key: a deleted game's id is never used again."""

    __tablename__ = "judged_doubles"
    __table_args__ = ({"sqlite_with_rowid": False},)

    game_id: Mapped[int] = mapped_column(primary_key=True)
    other_id: Mapped[int] = mapped_column(primary_key=True)
    are_one: Mapped[bool]


class StartingRating(Base):
    __tablename__ = "starting_ratings"
    __table_args__ = (_NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    list_name: Mapped[str] = mapped_column(ForeignKey("rating_lists.name"))
    from_month: Mapped[int | None]
    rating: Mapped[int]
    games: Mapped[int | None]
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"))


class OfficialRating(Base):
    """A rating from elsewhere, as it stood on a day. No list follows from it."""

    __tablename__ = "official_ratings"
    __table_args__ = (_NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), index=True)
    source: Mapped[str]
    list_name: Mapped[str] = mapped_column(ForeignKey("rating_lists.name"))
    date: Mapped[str]
    rating: Mapped[int]
    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id"))


class Event(Base):
    __tablename__ = "events"
    __table_args__ = (_NEVER_REUSE_IDS,)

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


class Entrant(Base):
    __tablename__ = "entrants"

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    start_number: Mapped[int | None]
    first_round: Mapped[int | None]
    withdrawn_from: Mapped[int | None]
    """The first round without them."""
    left_out: Mapped[bool] = mapped_column(server_default="0")
    """Of a round robin's table, with all their games."""


class Round(Base):
    """A round's date. Whether it is paired is told by its boards and games."""

    __tablename__ = "rounds"

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    date: Mapped[str]


class Board(Base):
    """Two players who are to meet: in a round of an event, or else on a club night."""

    __tablename__ = "boards"
    __table_args__ = (CheckConstraint("white_id != black_id", name="two_players"), _NEVER_REUSE_IDS)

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
        _NEVER_REUSE_IDS,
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
        _NEVER_REUSE_IDS,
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
    __table_args__ = (_NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    period: Mapped[int]
    basis: Mapped[int]
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    was_wrong: Mapped[bool]
    """False where an import only filled a gap."""


class RuleVersion(Base):
    __tablename__ = "rule_versions"

    id: Mapped[int] = mapped_column(primary_key=True)
    from_month: Mapped[int | None]
    settings: Mapped[dict[str, Any]]


class Period(Base):
    """A closed month."""

    __tablename__ = "periods"

    month: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))


class Publication(Base):
    """One month's rows as one close or restatement wrote them. Its id orders all that was ever published."""

    __tablename__ = "publications"

    id: Mapped[int] = mapped_column(primary_key=True)
    month: Mapped[int] = mapped_column(ForeignKey("periods.month"))
    log_id: Mapped[int] = mapped_column(ForeignKey("log.id"))
    digest: Mapped[str | None]
    """Of its rows and of the digest before it. Once it is set, triggers refuse any change."""


class PublishedList(Base):
    __tablename__ = "published_lists"

    list_name: Mapped[str] = mapped_column(ForeignKey("rating_lists.name"), primary_key=True)
    month: Mapped[int] = mapped_column(ForeignKey("periods.month"), primary_key=True)
    revision: Mapped[int] = mapped_column(primary_key=True)
    publication_id: Mapped[int] = mapped_column(ForeignKey("publications.id"))


class Entry(Base):
    """A `RatingRow`, stored for the months that changed it. A later publication's row for a month replaces it."""

    __tablename__ = "entries"
    __table_args__ = ({"sqlite_with_rowid": False},)

    list_name: Mapped[str] = mapped_column(ForeignKey("rating_lists.name"), primary_key=True)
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
    """JSON: period, games, sum of the opponents' ratings and half points, for each period."""
    unpublished: Mapped[int | None]
    unpublished_change: Mapped[int | None]
