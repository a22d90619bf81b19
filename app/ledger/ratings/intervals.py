"""The 80% interval of each rating, worked out on reading: it is no part of a published list."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import TypeAlias

from app.domain.lists import ListName
from app.domain.months import Month
from app.ledger.ratings.replay import conditions_of, live_month, replay_months
from app.ledger.transaction.ledger import Ledger
from app.rating.records import RatingRow
from app.rating.replay import Conditions
from app.rating.uncertainty import Interval, Uncertainty
from app.storage import entries
from app.storage.games import rated_meetings

_Changes: TypeAlias = Mapping[Month, Mapping[int, RatingRow]]


def current_intervals(ledger: Ledger, list_name: ListName, players: Collection[int]) -> dict[int, Interval]:
    """Each interval lies around the figure that `current_lists` gives, which may have been set since the newest
    list.
    """
    uncertainty = Uncertainty(players)
    for _ in _follow(ledger, list_name, uncertainty):
        pass
    if ledger.closed:
        _add_starts(uncertainty, conditions_of(ledger, players), list_name, ledger.closed.stop)
    return uncertainty.intervals()


def intervals_by_list(ledger: Ledger, player: int, lists: Iterable[ListName]) -> dict[ListName, Interval]:
    return {name: interval for name in lists for interval in current_intervals(ledger, name, [player]).values()}


def interval_history(
    ledger: Ledger, list_name: ListName, players: Collection[int] | None = None, changes: _Changes | None = None
) -> dict[int, dict[Month, Interval]]:
    """These players, or else all, get an interval in each closed month that leaves them a figure.

    `changes` are their published rows, where the caller has read them already.
    """
    history: dict[int, dict[Month, Interval]] = {}
    if ledger.closed:
        uncertainty = Uncertainty(players)
        for month in _follow(ledger, list_name, uncertainty, changes):
            for player, interval in uncertainty.intervals().items():
                history.setdefault(player, {})[month] = interval
    return history


def followed_until_now(ledger: Ledger, list_name: ListName, players: Collection[int] | None) -> Uncertainty:
    """`followed_until_now` gives the newest list, and the starting ratings that have come into force since."""
    uncertainty = Uncertainty(players)
    last = max(_follow(ledger, list_name, uncertainty))
    conditions = conditions_of(ledger, players)
    for month in range(last + 1, ledger.newest_open() + 1):
        _add_starts(uncertainty, conditions, list_name, month)
    return uncertainty


def months_followed(ledger: Ledger) -> range:
    return ledger.closed or range(ledger.beginning(), live_month(ledger) + 1)


def _follow(
    ledger: Ledger, list_name: ListName, uncertainty: Uncertainty, changes: _Changes | None = None
) -> Iterator[Month]:
    months, only = months_followed(ledger), uncertainty.only
    pairings = _pairings(ledger, list_name, months, only)
    involved = None if only is None else set(only).union(*(pair for pairs in pairings.values() for pair in pairs))
    if not ledger.closed:
        changes = {rated.month: rated.changed[list_name] for rated in replay_months(ledger, months)}
    elif changes is None:
        changes = entries.changes_in(ledger.store, list_name, months, only=only)
    conditions = conditions_of(ledger, involved)
    for month in months:
        if ledger.closed and only is not None and month in pairings:
            # Only an opponent's rating at the time matters, and that is far less to read than their history.
            opponents = {player for pair in pairings[month] for player in pair} - only
            uncertainty.rows.update(entries.list_after(ledger.store, list_name, month - 1, only=opponents))
        _add_starts(uncertainty, conditions, list_name, month)
        uncertainty.add_close(conditions.rules_in(month), pairings.get(month, ()), changes.get(month, {}))
        yield month


def _add_starts(uncertainty: Uncertainty, conditions: Conditions, list_name: ListName, month: Month) -> None:
    starts = [start for start in conditions.starts_in(month) if start.list_name == list_name]
    uncertainty.add_starts(month, conditions.rules_in(month), starts)


def _pairings(
    ledger: Ledger, list_name: ListName, months: range, only: Collection[int] | None
) -> Mapping[Month, list[tuple[int, int]]]:
    pairings = defaultdict(list)
    for period, white, black in rated_meetings(ledger.store, list_name, months.stop, only):
        pairings[period].append((white, black))
    return pairings
