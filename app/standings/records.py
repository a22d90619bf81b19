"""What standings are made from, and what they give."""

from typing import NamedTuple, TypeAlias

from app.domain.points import Hundredths
from app.domain.results import Result

TiebreakValue: TypeAlias = float | int | None


class Meeting(NamedTuple):
    """A meeting is a game, a forfeit, a bye or an outstanding board, as an event's table and its pairing see it."""

    round: int | None
    white: int
    black: int | None
    """`black` is None for a bye."""
    result: Result | None
    """`result` is None while the game is outstanding."""
    colours_known: bool = True
    white_rating: int | None = None
    """The rating is taken on the game's basis.

    It is a figure where the rules keep one, and None for somebody with neither.
    """
    black_rating: int | None = None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.white,) if self.black is None else (self.white, self.black)


class StandingsRow(NamedTuple):
    rank: int
    player: int
    points: Hundredths
    games: int
    """`games` were played at the board, as are the wins, draws and losses."""
    wins: int
    draws: int
    losses: int
    performance: int | None
    performance_games: int
    """These games were against an opponent with a rating or a figure."""
    tiebreaks: dict[str, TiebreakValue]
    """`tiebreaks` are by code, in the order applied.

    DE is the place that it gives within the tie, or None if it decides nothing.
    """
