"""How strong a player is taken to be, where any number is better than none."""

from collections.abc import Collection

from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.ledger.ratings.replay import lists_in_force_in
from app.ledger.transaction.ledger import Ledger
from app.rating.records import Lists


def figures_in(ledger: Ledger, players: Collection[int], list_name: ListName, month: Month) -> dict[int, int | None]:
    """What is in force in that month is a player's figure on this list, or else on another, or else their estimate.

    Estimates are for ordering players. They are shown nowhere but in workings.
    """
    figures = shown_figures(ledger, players, list_name, month)
    return {player: figures[player] or ledger.roster[player].estimate for player in players}


def shown_figures(ledger: Ledger, players: Collection[int], list_name: ListName, month: Month) -> dict[int, int | None]:
    """`shown_figures` is like `figures_in`, without estimates."""
    month = min(max(month, ledger.beginning()), ledger.newest_open())
    lists = lists_in_force_in(ledger, [month], players)[month]
    return {player: figure_on(lists, list_name, player) for player in players}


def figure_on(lists: Lists, list_name: ListName, player: int) -> int | None:
    """The figure is their own or a borrowed one.

    Under rules that keep no figure, the last one that missed the floor will do.
    """
    rows = (lists[name].get(player) for name in (list_name, *LISTS))
    return next(filter(None, (row.figure or row.missed for row in rows if row)), None)
