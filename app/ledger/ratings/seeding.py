"""Players in order of rating, with how sure that order is."""

from collections.abc import Collection
from typing import NamedTuple

from app.domain.lists import ListName
from app.domain.months import Month
from app.domain.names import text_key
from app.domain.players import LEFT, MEMBER
from app.ledger.ratings.intervals import followed_until_now, months_followed
from app.ledger.ratings.replay import rules_in
from app.ledger.transaction.ledger import Ledger
from app.rating.listing import ESTABLISHED, PROVISIONAL, UNRATED, shown
from app.rating.records import RatingRow
from app.rating.uncertainty import Interval, chance_of_being_stronger


class Seed(NamedTuple):
    player: int
    name: str
    rating: int | None
    figure: int | None
    interval: Interval | None
    total_games: int
    status: str
    place: int = 0
    cautious_place: int = 0
    chance_over_next: float | None = None
    """`chance_over_next` is the chance of being stronger than the player who follows in the order shown."""


class Seeding(NamedTuple):
    list_name: ListName
    month: Month
    published: bool
    cautious: bool
    seeds: list[Seed]


def seeding_of(
    ledger: Ledger, list_name: ListName, named: Collection[int] = (), *, cautious: bool = False, members: bool = False
) -> Seeding:
    """Unless some are named, everyone is seeded who is active on the list and has not left.

    Those with no figure come last.
    """
    month, roster = months_followed(ledger)[-1], ledger.roster
    uncertainty = followed_until_now(ledger, list_name, named or None)
    rows, intervals = uncertainty.rows, uncertainty.intervals()
    players = set(named) or {
        player.id
        for player in roster
        if player.membership != LEFT and player.id in rows and shown(rows[player.id], month).active
    }
    established_games = rules_in(ledger, month).established_games
    seeds = []
    for player in players:
        if members and roster[player].membership != MEMBER:
            continue
        row = rows.get(player, RatingRow(month))
        rating, games = row.rating, row.total_games
        status = UNRATED if rating is None else PROVISIONAL if games < established_games else ESTABLISHED
        seeds.append(Seed(player, roster.name(player), rating, row.figure, intervals.get(player), games, status))
    placed = _placed(seeds, cautious)
    if ledger.hides_figures:
        placed = [seed if seed.rating else seed._replace(figure=None, interval=None) for seed in placed]
    return Seeding(list_name, month, bool(ledger.closed), cautious, placed)


def _placed(seeds: list[Seed], cautious: bool) -> list[Seed]:
    by_rating = sorted(
        seeds, key=lambda seed: (seed.figure is None, -(seed.figure or 0), text_key(seed.name), seed.player)
    )
    by_low_end = sorted(by_rating, key=lambda seed: -seed.interval.low if seed.interval else 1)
    places, cautious_places = ({seed.player: at for at, seed in enumerate(each, 1)} for each in (by_rating, by_low_end))
    order = by_low_end if cautious else by_rating
    return [
        seed._replace(
            place=places[seed.player],
            cautious_place=cautious_places[seed.player],
            chance_over_next=_chance(seed, order[following]) if following < len(order) else None,
        )
        for following, seed in enumerate(order, 1)
    ]


def _chance(seed: Seed, other: Seed) -> float | None:
    if seed.figure is None or other.figure is None or seed.interval is None or other.interval is None:
        return None
    return chance_of_being_stronger(seed.figure, seed.interval, other.figure, other.interval)
