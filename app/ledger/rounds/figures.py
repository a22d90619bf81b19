"""How strong players are taken to be, for seeding and for casual pairing."""

from collections.abc import Collection, Iterable, Mapping

from app.domain.lists import ListName
from app.domain.months import Day, Month, month_of
from app.domain.names import alphabetical
from app.ledger.ratings.figures import figures_in
from app.ledger.transaction.ledger import Ledger


def nearest_rated_month(ledger: Ledger, day: Day) -> Month:
    """The day's own, unless that is before the ledger's beginning or still to come."""
    return min(max(month_of(day), ledger.beginning()), ledger.newest_open())


def figures_of(ledger: Ledger, players: Collection[int], list_name: ListName, day: Day) -> dict[int, int | None]:
    return figures_in(ledger, players, list_name, nearest_rated_month(ledger, day))


def figures_for_pairing(
    ledger: Ledger, players: Collection[int], list_name: ListName, day: Day
) -> dict[int, int | None]:
    """Strongest first. Somebody who had no figure on that day has today's."""
    figures = figures_of(ledger, players, list_name, day)
    if (unknown := [player for player in players if figures[player] is None]) and day < ledger.today:
        figures |= figures_of(ledger, unknown, list_name, ledger.today)
    return {player: figures[player] for player in by_figure(ledger, players, figures)}


def by_figure(ledger: Ledger, players: Iterable[int], figures: Mapping[int, int | None]) -> list[int]:
    return sorted(players, key=lambda each: (-(figures[each] or 0), alphabetical(ledger.roster.name(each)), each))
