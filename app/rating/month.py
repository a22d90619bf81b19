"""The one function that rates: a month's lists from those before it, its games and the rules.

The numbers in this package's comments are clauses of the FIDE Rating Regulations. `pool.py` gives a first rating,
`change.py` moves a rating, and `period.py` applies the floor.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.rating.change import row_after_change
from app.rating.in_force import lists_in_force
from app.rating.period import Period
from app.rating.pool import Pools
from app.rating.records import Game, Games, Juniors, Lists, RatingRow, Start
from app.rating.rules import Rules
from app.rating.working import Working


class RatedMonth(NamedTuple):
    month: Month
    rules: Rules
    games: Games
    in_force: Lists
    after: Lists
    changed: Lists
    """`changed` is the part of `after` that has to be stored."""
    workings: Mapping[tuple[ListName, int], Working]
    """`workings` are by list and player, for the players asked about."""


def rate_month(
    month: Month,
    rules: Rules,
    carried: Lists,
    starts: Sequence[Start],
    games: Games,
    earlier: Mapping[Month, Lists],
    juniors: Juniors,
    estimates: Mapping[int, int],
    asked: Collection[int] = (),
) -> RatedMonth:
    """`earlier` holds the lists that were in force in every other month that a game has as its basis."""
    in_force = lists_in_force(month, rules, carried, starts)
    bases = {**earlier, month: in_force}
    after, changed, workings = {}, {}, {}
    for list_name in LISTS:
        period = Period(month, rules, list_name, games.get(list_name, ()), bases, juniors, estimates)
        noted = {player: Working(period.rows.get(player), period.present.figure(player)) for player in asked}
        changed[list_name] = _changed_rows(period, noted)
        after[list_name] = {**in_force[list_name], **changed[list_name]}
        for player, working in noted.items():
            working.after = after[list_name].get(player)
            workings[list_name, player] = working
    return RatedMonth(month, rules, games, in_force, after, changed, workings)


def _changed_rows(period: Period, workings: Mapping[int, Working]) -> dict[int, RatingRow]:
    changed = {}
    games_of: defaultdict[int, list[Game]] = defaultdict(list)
    for game in period.games:
        games_of[game.white].append(game)
        games_of[game.black].append(game)

    # Those with no figure work towards a first one (8.2).
    pools, gained = Pools(period), {}
    for player, games in games_of.items():
        if period.present[player] is None:
            row = changed[player] = pools.row_after(player, games, workings.get(player))
            if row.figure is not None and period.rules.newcomers_first:
                gained[player] = row.figure

    # Everybody else's figure moves with their results (8.3).
    for player, games in games_of.items():
        if (figure := period.present[player]) is not None:
            changed[player] = row_after_change(period, player, figure, games, gained, workings.get(player))

    for player, row in period.rows.items():
        if player not in changed and (idle := period.idle_row(player, row)):
            changed[player] = idle
    return changed
