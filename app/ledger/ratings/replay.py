"""Feeding the engine from the ledger. Every figure that the product shows comes through here."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import partial

from app.domain.lists import ListName
from app.domain.months import Month
from app.ledger.transaction.ledger import Ledger
from app.rating.month import RatedMonth
from app.rating.records import NOBODY, Game, Juniors, Lists
from app.rating.replay import Conditions, replay
from app.rating.rules import Rules
from app.storage import entries, games
from app.storage.club import rule_versions
from app.storage.models import JuniorMonth
from app.storage.ratings import all_starts, births, estimates, has_start


def rules_in(ledger: Ledger, month: Month | None) -> Rules:
    month = ledger.beginning() if month is None else month
    return Conditions(month, rule_versions(ledger.store)).rules_in(month)


def conditions_of(ledger: Ledger, only: Collection[int] | None = None) -> Conditions:
    store = ledger.store
    erased: defaultdict[Month, tuple[set[int], set[int]]] = defaultdict(lambda: (set(), set()))
    for junior in store.find(JuniorMonth):
        now, next_month = erased[junior.month]
        now.add(junior.player_id)
        if junior.next_month_too:
            next_month.add(junior.player_id)
    return Conditions(
        beginning=ledger.beginning(),
        rule_versions=rule_versions(store),
        starts=all_starts(store, only),
        births=births(store, only),
        erased_juniors={month: Juniors(*sets) for month, sets in erased.items()},
        estimates=estimates(store),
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
    """The month is rated after the open months before it."""
    for rated in replay_months(ledger, range(min(ledger.oldest_open(), month), month + 1), asked):  # noqa: B007
        pass
    return rated


def rated_for(ledger: Ledger, month: Month, asked: Collection[int]) -> RatedMonth:
    """The month is rated with these players' working. Only their own figures are right: others' games may go unread."""
    if month > ledger.oldest_open() or rules_in(ledger, month).needs_others_games:
        return rated_as_if_closed(ledger, month, asked)
    own = {game for player in asked for game in games.games_of_player(ledger.store, player, month, month)}
    by_list: defaultdict[ListName, list[Game]] = defaultdict(list)
    for game in sorted(own):
        if game.is_to_be_rated:
            by_list[game.list_name].append(games.as_rating_game(game))
    involved = {*asked, *(player for game in own for player in game.players)}
    return next(
        replay(
            conditions_of(ledger, involved),
            range(month, month + 1),
            lambda _: by_list,
            {game.basis: month for game in own if game.basis < month},
            lambda earlier: entries.lists_after(ledger.store, earlier, involved),
            asked,
        )
    )


class ListsInForce(dict[Month, Lists]):
    """Each wanted month's lists are worked out when first asked for. Delete one that is needed no more."""

    def __init__(self, ledger: Ledger, wanted: Collection[Month], only: Collection[int]) -> None:
        self._store, self._wanted, self._only = ledger.store, wanted, only
        self._conditions, self._oldest_open = conditions_of(ledger, only), ledger.oldest_open()
        self._open_months = replay_months(ledger, range(self._oldest_open, max(wanted, default=0) + 1))

    def __missing__(self, month: Month) -> Lists:
        if month <= self._oldest_open:
            self[month] = self._conditions.in_force(month, entries.lists_after(self._store, month - 1, self._only))
        while month not in self:
            rated = next(self._open_months)
            if rated.month > self._oldest_open and rated.month in self._wanted:
                self[rated.month] = rated.in_force
        return self[month]


def lists_in_force_in(ledger: Ledger, months: Iterable[Month], only: Collection[int]) -> dict[Month, Lists]:
    wanted = set(months)
    in_force = ListsInForce(ledger, wanted, only)
    return {month: in_force[month] for month in wanted}


def in_force_with(ledger: Ledger, month: Month, late: Collection[games.StoredGame]) -> Lists:
    """These are the lists that the oldest open month would end with, if these were its only games."""
    by_list: defaultdict[ListName, list[Game]] = defaultdict(list)
    for game in sorted(late):
        by_list[game.list_name].append(games.as_rating_game(game))
    bases = {game.basis: month for game in late if game.basis < month}
    published = partial(entries.lists_after, ledger.store)
    return next(replay(conditions_of(ledger), range(month, month + 1), lambda _: by_list, bases, published, ())).after


def live_month(ledger: Ledger) -> Month:
    """`live_month` gives the month that a close would reach now: the last that has ended, or this one if anything waits
    in it.
    """
    waiting = games.has_games(ledger.store, ledger.this_month) or has_start(ledger.store, from_month=ledger.this_month)
    return max(ledger.oldest_open(), ledger.this_month if waiting else ledger.this_month - 1)
