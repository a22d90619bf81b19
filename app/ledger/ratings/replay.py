"""Feeding the engine from the ledger. Every figure that the product shows comes through here."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial

from app.domain.lists import ListName
from app.domain.months import Month
from app.ledger.transaction.ledger import Ledger
from app.rating.month import RatedMonth
from app.rating.records import NOBODY, Game, Juniors, Lists, Start
from app.rating.replay import Birth, Conditions, replay
from app.rating.rules import Rules
from app.storage import entries, games


def rule_versions(ledger: Ledger) -> list[tuple[Month | None, Rules]]:
    rows = ledger.store.sql("SELECT from_month, settings FROM rule_versions ORDER BY from_month, id")
    return [(month, Rules.from_stored(json.loads(settings))) for month, settings in rows]


def rules_in(ledger: Ledger, month: Month | None) -> Rules:
    month = ledger.beginning() if month is None else month
    return Conditions(month, rule_versions(ledger)).rules_in(month)


def conditions_of(ledger: Ledger, only: Collection[int] | None = None) -> Conditions:
    store = ledger.store
    these = "" if only is None else "AND {} IN (SELECT value FROM json_each(?))"
    parameters = [] if only is None else [json.dumps(list(only))]
    starts = store.sql(
        "SELECT list_name, player_id, from_month, rating, games FROM starting_ratings "
        f"WHERE 1 {these.format('player_id')} ORDER BY id",
        parameters,
    )
    births = store.sql(
        f"SELECT id, born, born_from FROM players WHERE born IS NOT NULL {these.format('id')}", parameters
    )
    erased: defaultdict[Month, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
    for player, month, next_month_too in store.sql("SELECT player_id, month, next_month_too FROM junior_months"):
        erased[month][0].add(player)
        if next_month_too:
            erased[month][1].add(player)
    return Conditions(
        beginning=ledger.beginning(),
        rule_versions=rule_versions(ledger),
        starts=[Start._make(row) for row in starts],
        births={player: Birth(year, known_from) for player, year, known_from in births},
        erased_juniors={month: Juniors(*sets) for month, sets in erased.items()},
    )


def replay_months(
    ledger: Ledger,
    months: range,
    asked: Collection[int] = (),
    *,
    conditions: Conditions | None = None,
    from_nothing: bool = False,
    step: str = "Rating",
) -> Iterator[RatedMonth]:
    """`months` must start no later than the oldest open one; what went before is read from the published lists."""
    store = ledger.store
    for rated in replay(
        conditions or conditions_of(ledger),
        months,
        partial(games.games_to_rate, store),
        games.last_use_of_basis(store, months),
        (lambda month: NOBODY) if from_nothing else partial(entries.lists_after, store),
        asked,
    ):
        yield rated
        ledger.progress(step, rated.month - months.start + 1, len(months))


def rated_as_if_closed(ledger: Ledger, month: Month, asked: Collection[int] = ()) -> RatedMonth:
    """An open month, after those before it."""
    for rated in replay_months(ledger, range(min(ledger.oldest_open(), month), month + 1), asked):  # noqa: B007
        pass
    return rated


def rated_for(ledger: Ledger, month: Month, players: Collection[int]) -> RatedMonth:
    """A month with these players' working. Only their own figures are right, as only their games are read."""
    if month > ledger.oldest_open():
        return rated_as_if_closed(ledger, month, players)
    own = {game for player in players for game in games.games_of_player(ledger.store, player, month, month)}
    by_list: defaultdict[ListName, list[Game]] = defaultdict(list)
    for game in sorted(own):
        if game.is_to_be_rated:
            by_list[game.list_name].append(games.as_rating_game(game))
    involved = {*players, *(player for game in own for player in game.players)}
    return next(
        replay(
            conditions_of(ledger, involved),
            range(month, month + 1),
            lambda _: by_list,
            {game.basis: month for game in own if game.basis < month},
            lambda earlier: entries.lists_after(ledger.store, earlier, involved),
            players,
        )
    )


def lists_in_force_in(ledger: Ledger, months: Iterable[Month], only: Collection[int]) -> dict[Month, Lists]:
    conditions, oldest_open, wanted = conditions_of(ledger, only), ledger.oldest_open(), set(months)
    in_force = {
        month: conditions.in_force(month, entries.lists_after(ledger.store, month - 1, only))
        for month in wanted
        if month <= oldest_open
    }
    if waiting := wanted - in_force.keys():
        for rated in replay_months(ledger, range(oldest_open, max(waiting) + 1)):
            if rated.month in waiting:
                in_force[rated.month] = rated.in_force
    return in_force


def live_month(ledger: Ledger) -> Month:
    """The month that a close would reach now: the last that has ended, or this one if anything waits in it."""
    waiting = ledger.store.value(
        "SELECT EXISTS (SELECT 1 FROM games WHERE period = :now AND NOT voided) "
        "OR EXISTS (SELECT 1 FROM starting_ratings WHERE from_month = :now)",
        {"now": ledger.this_month},
    )
    return max(ledger.oldest_open(), ledger.this_month if waiting else ledger.this_month - 1)
