"""Events, their entrants, rounds and boards, and what happens on a club night."""

from typing import Any, NamedTuple, Self

from sqlalchemy import JSON, CheckConstraint, Dialect, ForeignKey, TypeDecorator
from sqlalchemy.orm import Mapped, attribute_keyed_dict, mapped_column, relationship, validates

from app.domain.boards import BLACK, WHITE, BoardKey, Claim, Colour, Presence, RoundKey, Verdict
from app.domain.lists import ListName
from app.domain.months import Day
from app.domain.names import text_key
from app.domain.points import USUAL_POINTS, Points, parse_game_points, parse_points
from app.domain.references import EventRef
from app.domain.systems import Ending, KeizerRules, System, parse_share
from app.pairing.records import ColourRule, Ground, Reason
from app.pairing.rules import RuleKind
from app.standings.series import USUAL_PLACE_POINTS, ScoreBy, SeriesRules, parse_place_points
from app.storage.models.base import NEVER_REUSE_IDS, Base, Word


class EventDates(NamedTuple):
    start: Day | None = None
    end: Day | None = None


class StoredReason(TypeDecorator[Reason]):
    """A board without a reason holds an empty object."""

    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: Reason | None, dialect: Dialect) -> dict[str, Any]:
        return value._asdict() if value else {}

    def process_result_value(self, value: Any, dialect: Dialect) -> Reason | None:
        if not value:
            return None
        return Reason(**value)._replace(
            ground=Ground(value["ground"]),
            colour_rule=value["colour_rule"] and ColourRule(value["colour_rule"]),
            passed_over=tuple(value["passed_over"]),
        )


class StoredEvent(Base):
    __tablename__ = "events"
    __table_args__ = (NEVER_REUSE_IDS,)

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    key: Mapped[str] = mapped_column(index=True)
    start_date: Mapped[Day | None]
    end_date: Mapped[Day | None]
    list_name: Mapped[ListName | None] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"))
    system: Mapped[System | None] = mapped_column(Word(System))
    """An event without one is a Swiss if its games have rounds, and otherwise free."""
    tiebreaks: Mapped[str | None]
    edition: Mapped[int | None]
    rounds: Mapped[int | None]
    cycles: Mapped[int | None]
    points: Mapped[str | None]
    """They are those for a win, a draw and a loss, as typed: 3,1,0."""
    bye_points: Mapped[str | None]
    first_colour: Mapped[Colour | None] = mapped_column(Word(Colour))
    top_value: Mapped[int | None]
    bye_share: Mapped[str | None]
    absent_share: Mapped[str | None]
    paid_absences: Mapped[int | None]
    repeat_after: Mapped[int | None]
    seed_by: Mapped[str | None]
    """It names a source of official ratings."""
    paired_by: Mapped[str | None]
    """It is the code on a TRF's line 192, where that is not the system's own."""
    city: Mapped[str | None]
    federation: Mapped[str | None]
    arbiter: Mapped[str | None]
    time_control: Mapped[str | None]
    best: Mapped[int | None]
    score_by: Mapped[ScoreBy | None] = mapped_column(Word(ScoreBy))
    place_points: Mapped[str | None]
    honours: Mapped[str | None]
    ending: Mapped[Ending | None] = mapped_column(Word(Ending))
    goes_on_since: Mapped[Day | None]
    """On this day the organiser last said that the event is not over."""
    boards: Mapped[int | None]
    match_points: Mapped[str | None]

    entrants: Mapped[dict[int, "StoredEntrant"]] = relationship(
        collection_class=attribute_keyed_dict("player_id"), cascade="all, delete-orphan"
    )
    round_dates: Mapped[dict[int, "RoundDate"]] = relationship(
        collection_class=attribute_keyed_dict("number"), cascade="all, delete-orphan"
    )

    @validates("name")
    def _keep_key(self, _: str, name: str) -> str:
        self.key = text_key(name)
        return name

    @property
    def start_numbers(self) -> dict[int, int | None]:
        """Every entrant has an item, by player."""
        return {player: self.entrants[player].start_number for player in sorted(self.entrants)}

    def enter(self, player: int, **details: int | None) -> None:
        """Somebody who is entered already keeps the details that are not given."""
        if player not in self.entrants:
            self.entrants[player] = StoredEntrant(event_id=self.id, player_id=player, left_out=False, replaced=False)
        self.entrants[player].update(details)

    def date_round(self, number: int, day: Day | None) -> None:
        if not day:
            self.round_dates.pop(number, None)
        elif number in self.round_dates:
            self.round_dates[number].date = day
        else:
            self.round_dates[number] = RoundDate(number=number, date=day)

    @property
    def ref(self) -> EventRef:
        return EventRef(self.id, self.name)

    @property
    def dates(self) -> EventDates:
        return EventDates(self.start_date, self.end_date)

    @property
    def scoring(self) -> Points:
        points = Points(*parse_game_points(self.points)) if self.points else USUAL_POINTS
        return points._replace(bye=points.win if self.bye_points is None else parse_points(self.bye_points))

    @property
    def series_rules(self) -> SeriesRules:
        score_by = self.score_by or (ScoreBy.PLACES if self.place_points else ScoreBy.POINTS)
        return SeriesRules(self.best, score_by, parse_place_points(self.place_points or USUAL_PLACE_POINTS))

    def is_on_the_roll(self, *, by_default: bool) -> bool:
        return self.honours == "yes" if self.honours else by_default

    @property
    def keizer_rules(self) -> KeizerRules:
        usual = KeizerRules()
        return KeizerRules(
            self.top_value,
            usual.bye_share if self.bye_share is None else parse_share(self.bye_share),
            usual.absent_share if self.absent_share is None else parse_share(self.absent_share),
            self.paid_absences,
            usual.repeat_after if self.repeat_after is None else self.repeat_after,
        )


class EventAlias(Base):
    __tablename__ = "event_aliases"

    key: Mapped[str] = mapped_column(primary_key=True)
    """It is that of a former name, or its salted hash if the name held an erased player's."""
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)


class StoredEntrant(Base):
    __tablename__ = "entrants"

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    start_number: Mapped[int | None]
    first_round: Mapped[int | None]
    withdrawn_from: Mapped[int | None]
    """`withdrawn_from` is the first round without them."""
    left_out: Mapped[bool] = mapped_column(default=False, server_default="0")
    """`left_out` are left out of a round robin's table, with all their games."""
    replaced: Mapped[bool] = mapped_column(default=False, server_default="0")
    """A stand-in has their place in a round robin's schedule."""


class RuledPlayer(Base):
    """One player of a pairing rule. The rule's rows differ in nothing else."""

    __tablename__ = "pairing_rules"
    __table_args__ = (CheckConstraint("kind IN ('apart', 'accelerated', 'absent')", name="kind"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    rule: Mapped[int] = mapped_column(index=True)
    """It is the id of the rule's first row, and so is never used again."""
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id"), index=True)
    """Without one, the rule is for club night's casual games."""
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    kind: Mapped[RuleKind] = mapped_column(Word(RuleKind))
    first_round: Mapped[int]
    last_round: Mapped[int]
    points: Mapped[int]
    from_a_file: Mapped[bool]
    lifted: Mapped[bool] = mapped_column(default=False)
    """The organiser took it back. The row stays, so that the same file does not bring it again."""
    superseded: Mapped[bool] = mapped_column(default=False)
    """A newer file lacks it. The row stays for the undoing of that import."""


class RoundDate(Base):
    """A `RoundDate` is a round's date. Whether it is paired is told by its boards and games."""

    __tablename__ = "rounds"

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    date: Mapped[Day]


class StoredBoard(Base):
    """A board is two players who are to meet: in a round of an event, or else on a club night."""

    __tablename__ = "boards"
    __table_args__ = (CheckConstraint("white_id != black_id", name="two_players"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id"), index=True)
    round: Mapped[int | None]
    night: Mapped[Day | None] = mapped_column(index=True)
    number: Mapped[int]
    white_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    black_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    reason: Mapped[Reason | None] = mapped_column(StoredReason, nullable=False)
    """`reason` says why they were paired, where that is known. It holds only ids and numbers."""
    after_game: Mapped[int] = mapped_column(default=0)
    """Games up to this id were there before the board, and do not fill it."""
    postponed: Mapped[bool] = mapped_column(default=False)
    list_name: Mapped[ListName | None] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"))
    """The list is for club night, which has no event to say it."""
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id"))

    @classmethod
    def at(cls, key: RoundKey, number: int, white: int, black: int, **details: object) -> Self:
        return cls(
            event_id=key.event_id, round=key.number, night=key.night, number=number, white_id=white, black_id=black,
            **details,
        )  # fmt: skip

    @property
    def round_key(self) -> RoundKey:
        return RoundKey(self.event_id, self.round, self.night)


class Attendance(Base):
    __tablename__ = "attendance"
    __table_args__ = (
        CheckConstraint("presence IN ('here', 'absent', 'half-bye', 'duty', 'withdrawn')", name="presence"),
    )

    event_id: Mapped[int] = mapped_column(ForeignKey("events.id"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    presence: Mapped[Presence] = mapped_column(Word(Presence))
    goes_through: Mapped[bool]
    """`goes_through` is set in a knockout, after a draw that is not replayed."""


class CheckIn(Base):
    """Somebody came to the club that day."""

    __tablename__ = "check_ins"

    date: Mapped[Day] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("players.id"), primary_key=True)
    here: Mapped[bool] = mapped_column(default=True)
    """`here` is False once they have left."""
    sat_out: Mapped[bool] = mapped_column(default=False)
    """They were the odd one of the casual pairing."""


class ResultReport(Base):
    """A report is what two players say of one game, from their phones.

    It is a proposal until the organiser accepts it.
    """

    __tablename__ = "result_reports"
    __table_args__ = (
        CheckConstraint("white_id != black_id", name="two_players"),
        CheckConstraint("verdict IN ('waiting', 'accepted', 'rejected', 'withdrawn')", name="verdict"),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    date: Mapped[Day] = mapped_column(index=True)
    white_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    black_id: Mapped[int] = mapped_column(ForeignKey("players.id"))
    list_name: Mapped[ListName | None] = mapped_column(Word(ListName), ForeignKey("rating_lists.name"))
    """`list_name` is the list of a game that has no board."""
    event_id: Mapped[int | None] = mapped_column(ForeignKey("events.id"))
    round: Mapped[int | None]
    board: Mapped[int | None]
    last_game: Mapped[int] = mapped_column(default=0)
    """`last_game` is the newest game's id at the time. A later game of these two may be this one, entered by hand."""
    white_says: Mapped[Claim | None] = mapped_column(Word(Claim))
    black_says: Mapped[Claim | None] = mapped_column(Word(Claim))
    white_form: Mapped[str | None]
    black_form: Mapped[str | None]
    """This is the mark of the form that each sent, so that sending it again makes no second report."""
    colours_disputed_by: Mapped[Colour | None] = mapped_column(Word(Colour))
    verdict: Mapped[Verdict] = mapped_column(Word(Verdict), default=Verdict.WAITING, index=True)
    game_id: Mapped[int | None]
    """There is no foreign key: undoing an import may delete the game, and its id is never used again."""

    @property
    def players(self) -> tuple[int, int]:
        return self.white_id, self.black_id

    @property
    def board_key(self) -> BoardKey | None:
        if self.board is None:
            return None
        return BoardKey(RoundKey(self.event_id, self.round, None if self.event_id else self.date), self.board)

    def colour_of(self, player: int) -> Colour:
        return WHITE if player == self.white_id else BLACK

    def opponent_of(self, player: int) -> int:
        return self.black_id if player == self.white_id else self.white_id

    def claim_of(self, player: int) -> Claim | None:
        return self.white_says if player == self.white_id else self.black_says

    def form_of(self, player: int) -> str | None:
        return self.white_form if player == self.white_id else self.black_form

    def set_claim(self, player: int, claim: Claim | None, form: str | None = None) -> None:
        if player == self.white_id:
            self.white_says, self.white_form = claim, form or self.white_form
        else:
            self.black_says, self.black_form = claim, form or self.black_form

    def accept_as(self, game_id: int) -> None:
        self.verdict, self.game_id = Verdict.ACCEPTED, game_id
