"""A season's awards. Each is one measure of a member's season, and the highest wins."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from app.ledger.news.season import Season, SeasonPlayer
from app.ledger.public.view import PublicLedger
from app.ledger.transaction.ledger import Ledger

USUAL_MIN_GAMES = 10
BAND_WIDTH = 200
PLACES = 3


class AwardKind(StrEnum):
    MOST_IMPROVED = "most-improved"
    ABOVE_EXPECTATION = "above-expectation"
    JUNIOR = "junior"
    BAND = "band"
    MOST_GAMES = "most-games"
    UPSET = "upset"
    UNBEATEN = "unbeaten"


class Place(NamedTuple):
    number: int
    player: SeasonPlayer
    value: Fraction | int


class Award(NamedTuple):
    kind: AwardKind
    min_games: int
    places: Sequence[Place]
    """`places` are the winner and the runners-up. Those who are level share a place."""
    band: range | None = None


class AwardedSeason(NamedTuple):
    season: Season
    awards: Sequence[Award]
    junior_award_withheld: bool


def with_awards(ledger: Ledger, season: Season, min_games: int | None = None) -> AwardedSeason:
    """The public sees members only, and junior awards only by the club's choice."""
    awards = _awards(season, USUAL_MIN_GAMES if min_games is None else min_games)
    if not isinstance(ledger, PublicLedger):
        return AwardedSeason(season, awards, False)
    public = [award for award in awards if award.kind != AwardKind.JUNIOR or ledger.choices.junior_awards]
    members = [player for player in season.players if player.is_member]
    return AwardedSeason(replace(season, players=members), public, len(public) < len(awards))


def _awards(season: Season, min_games: int) -> list[Award]:
    members = [player for player in season.players if player.is_member]
    eligible = [player for player in members if player.games >= min_games]

    def award(
        kind: AwardKind, measure: Callable[[SeasonPlayer], Fraction | int], among: Iterable[SeasonPlayer] = eligible
    ) -> Award:
        return Award(kind, min_games, _places(among, measure))

    juniors = [award(AwardKind.JUNIOR, _share_of_points, (each for each in eligible if each.is_junior))]
    bands = [
        award(AwardKind.BAND, _share_of_points, (each for each in eligible if each.entered_with in band))._replace(
            band=band
        )
        for band in _bands(eligible)
    ]
    return [
        award(AwardKind.MOST_IMPROVED, lambda player: player.gain or 0),
        award(AwardKind.ABOVE_EXPECTATION, lambda player: player.surplus),
        *(juniors if any(player.is_junior for player in members) else ()),
        *bands,
        award(AwardKind.MOST_GAMES, lambda player: player.games),
        award(AwardKind.UPSET, lambda player: player.upset.gap if player.upset else 0),
        award(AwardKind.UNBEATEN, lambda player: player.unbeaten),
    ]


def _share_of_points(player: SeasonPlayer) -> Fraction:
    return Fraction(player.half_points, 2 * player.games)


def _bands(players: Iterable[SeasonPlayer]) -> list[range]:
    bottoms = {each.entered_with // BAND_WIDTH * BAND_WIDTH for each in players if each.entered_with is not None}
    return [range(bottom, bottom + BAND_WIDTH) for bottom in sorted(bottoms, reverse=True)]


def _places(players: Iterable[SeasonPlayer], measure: Callable[[SeasonPlayer], Fraction | int]) -> list[Place]:
    """No place goes to a loss, or to nothing."""
    measured = sorted(((measure(player), player) for player in players), key=lambda pair: -pair[0])
    places: list[Place] = []
    for position, (value, player) in enumerate(measured, 1):
        number = places[-1].number if places and places[-1].value == value else position
        if value <= 0 or number > PLACES:
            break
        places.append(Place(number, player, value))
    return places
