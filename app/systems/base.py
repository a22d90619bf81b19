"""What a system can say, and what it is told of an event. The defaults allow nothing, and rank by points."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from app.domain.boards import Colour
from app.domain.messages import Message
from app.domain.points import Points
from app.domain.systems import KeizerRules, System
from app.pairing.records import Pairing
from app.pairing.rules import PairingRule
from app.standings.knockout import Bracket
from app.standings.records import Meeting, StandingsRow
from app.standings.series import Showing, showings
from app.standings.settings import TiebreakRules
from app.standings.table import standings


class Play(Protocol):
    """An event so far. The ledger works out a part only when it is asked for, so a new one costs no other system."""

    @property
    def meetings(self) -> Sequence[Meeting]:
        """The meetings come by round, and those that have none come last."""

    @property
    def order(self) -> Sequence[int]:
        """The entrants come by start number."""

    @property
    def rounds(self) -> int | None: ...

    @property
    def cycles(self) -> int: ...

    @property
    def points(self) -> Points: ...

    @property
    def keizer_rules(self) -> KeizerRules: ...

    @property
    def rules(self) -> Sequence[PairingRule]: ...

    @property
    def paired_by(self) -> str | None: ...

    @property
    def rounds_out(self) -> Mapping[int, Collection[int]]:
        """Each entrant has the rounds for which they were not entered."""

    @property
    def through(self) -> Collection[tuple[int, int]]:
        """Each pair is a round, and a player who was sent on from it after a draw."""


class ComingRound(Protocol):
    """The round that is being paired."""

    @property
    def number(self) -> int: ...

    @property
    def here(self) -> Collection[int]: ...

    @property
    def is_first(self) -> bool: ...

    @property
    def earlier(self) -> Sequence[Meeting]: ...

    def figures(self) -> Mapping[int, int | None]:
        """Those who are here come strongest first."""

    def first_colour(self) -> Colour:
        """The top seed's first colour is drawn if nothing has settled it, and kept from then on."""

    def say(self, message: Message) -> None: ...

    def warn(self, message: Message) -> None: ...


class Count(NamedTuple):
    """What one table counts, which may be a part of its event."""

    meetings: Sequence[Meeting]
    entrants: Sequence[int]
    """Those who stay level keep this order."""
    tiebreaks: Sequence[str]
    edition: int
    rounds: Sequence[int] = ()
    """If any are given, these count as held, and not those that have a result."""


class Winner(NamedTuple):
    name: str
    player: int | None
    """A team has none, and nor has a winner from before the ledger who is not among its players."""


@dataclass(frozen=True)
class Ranking:
    """A system that has more to show than rows gives a subclass, for which the reports have a layout."""

    rows: list[StandingsRow]

    def showings(self, meetings: Iterable[Meeting], points: Points) -> dict[int, Showing]:
        """This is how the players did, for a series of which the event is a part."""
        return showings({row.player: row.rank for row in self.rows}, meetings, points)


class EventSystem:
    key: System
    title: str
    suits: str
    """The desk offers the system with these words."""
    advice: str

    # Pairing.
    pairs_by_attendance = False
    """`pair` gives each round from those who have come, and latecomers can join it."""
    pairs_all_at_once = False
    """`schedule` gives every round at the start, and the games may be played in any order."""
    eliminates = False
    """`bracket` gives the ties. A draw is replayed unless somebody is sent through, and to withdraw is to forfeit."""
    pairs_by_standings = False
    """A missing result can change the next round."""
    needs_round_count = False
    seeds_latecomers = False
    """A late entrant's start number follows their figure, and does not come last."""
    takes_outstanding_as_draws = False
    takes_acceleration = False

    # What it allows.
    takes_challenges = False
    """Nothing is paired. Games count in the order of their dates, and a first game enters a player."""
    rounds_are_days = False
    """A round is all the boards of one date, so that whoever has finished can play again in it."""
    one_game_a_round = False
    one_opponent_a_round = False
    """A game against somebody else than the round's opponent is doubted."""
    meets_repeatedly = False
    rewards_duty = False
    has_nights = False
    """Other events can be a part of it, and its table is made from theirs."""
    has_teams = False
    """Teams meet in matches and make its table. Its games stand on the matches' cards."""

    # Ranking.
    tiebreaks = TiebreakRules()
    ranks_by_points = True
    ranking_note: str | None = None
    has_wall_chart = False
    """Its crosstable has a column for each round, and not for each opponent."""
    has_sparse_grid = False

    # FIDE's report file.
    trf_title = "Individual"
    trf_loss: str | None = None

    def __repr__(self) -> str:
        """It reads the same in every run, because the site tells from this whether a table has changed."""
        return self.title

    @property
    def is_drawn(self) -> bool:
        """Everybody's boards follow from the start numbers, whoever has come."""
        return self.pairs_all_at_once or self.eliminates

    @property
    def is_paired(self) -> bool:
        return self.pairs_by_attendance or self.is_drawn

    @property
    def subtitle(self) -> str | None:
        return self.title

    def why_not_paired(self, event: str) -> Message:
        raise NotImplementedError

    def pair(self, play: Play, coming: ComingRound) -> Pairing | None:
        """None means that the system's rules allow no pairing."""
        raise NotImplementedError

    def schedule(self, play: Play) -> Sequence[Pairing]:
        return []

    def rounds_in_schedule(self, entrants: int, cycles: int) -> int:
        return 0

    def bracket(self, play: Play) -> Bracket:
        return []

    def rank(self, play: Play, count: Count) -> Ranking:
        meetings, entrants, codes, edition, rounds = count
        return Ranking(standings(meetings, entrants, self.tiebreaks, codes, edition, play.points, rounds))

    def trf_code(self, cycles: int) -> str | None:
        return None

    def can_pair_by(self, trf_code: str) -> bool:
        return False
