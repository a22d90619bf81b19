"""What standings are made from, and what they give."""

from typing import NamedTuple, TypeAlias

from app.domain.results import Result

TiebreakValue: TypeAlias = float | int | None


class Pairing(NamedTuple):
    """A game, a forfeit or a bye."""

    round: int | None
    white: int
    black: int | None
    """None for a bye."""
    result: Result
    """One of `app.domain.results`."""
    colours_known: bool
    white_rating: int | None
    """On the game's basis; None if unrated."""
    black_rating: int | None


class StandingsRow(NamedTuple):
    rank: int
    player: int
    half_points: int
    games: int
    """Played at the board, as are the wins, draws and losses."""
    wins: int
    draws: int
    losses: int
    performance: int | None
    tiebreaks: dict[str, TiebreakValue]
    """By code, in the order applied. DE is the place that it gives within the tie, or None if it decides nothing."""
