"""How strong players are taken to be, and the order of an event's entrants."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day, Month, month_of
from app.domain.names import alphabetical
from app.domain.remedies import Action, Blank, Do, Field, Fill
from app.ledger.events.queries import get_event
from app.ledger.ratings.figures import figures_in
from app.ledger.ratings.official import known_source, ratings_on
from app.ledger.rounds.schedule import Schedule
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger


def start_order(ledger: Ledger, schedule: Schedule, day: Day | None = None) -> list[int]:
    """The entrants come by start number, with those who have none yet where they would get one.

    `day` is that of a first pairing.
    """
    numbers = {player: each.start_number for player, each in schedule.entrants.items() if each.start_number}
    order = sorted(numbers, key=lambda player: (numbers[player], player))
    if not (others := schedule.entrants.keys() - numbers.keys()):
        return order
    day = schedule.first_day or day or ledger.today
    if schedule.has_begun and not schedule.system.seeds_latecomers:
        ranked = by_figure(ledger, others, figures_of(ledger, others, schedule.list_name, day))
        return [*order, *_as_they_joined(ledger, schedule, ranked)]
    official = _official_seeds(ledger, schedule, day)
    figures = figures_for_pairing(ledger, schedule.entrants, schedule.list_name, day)
    seeded = [
        *by_figure(ledger, figures.keys() & official, official),
        *(each for each in figures if each not in official),
    ]
    if not order:
        return seeded
    # Numbers from a report or from lots need not follow the figures, so this counts those who rank ahead.
    for place, player in enumerate(seeded):
        if player in others:
            order.insert(place, player)
    return order


def require_seeds(ledger: Ledger, schedule: Schedule) -> None:
    """Start numbers are fixed for good, so they do not fall back on the club's figures for want of a list."""
    event = schedule.event
    if event.seed_by and _official_seeds(ledger, schedule, ledger.today).keys().isdisjoint(schedule.entrants):
        raise Refusal(
            "{event} is seeded by the ratings of {source}, and no entrant has one. Store them with {upload}, "
            "or clear {seed_by} with {edit}.",
            code="no-seeds",
            event=event.name,
            source=event.seed_by,
            upload=Do(Action.IMPORT_PLAYERS, Blank.FILE, Fill(Field.OFFICIAL, event.seed_by)),
            seed_by=Fill(Field.SEED_BY),
            edit=Do(Action.EDIT_EVENT, event.ref),
        )


def _official_seeds(ledger: Ledger, schedule: Schedule, day: Day) -> dict[int, int]:
    """Somebody with no rating on the event's list is seeded by their classical one."""
    if not (source := schedule.event.seed_by and known_source(ledger, schedule.event.seed_by)):
        return {}
    day = schedule.event.start_date or day
    found = ratings_on(ledger, source, CLASSICAL, day) | ratings_on(ledger, source, schedule.list_name, day)
    return {player: each.rating for player, each in found.items()}


def fix_start_numbers(change: Change, schedule: Schedule, order: Sequence[int]) -> None:
    """A report's numbers stay, gaps and all, for as long as they give this order."""
    entrants = [schedule.entrants[player] for player in order]
    numbers = [each.start_number or 0 for each in entrants]
    if 0 in numbers or numbers != sorted(set(numbers)):
        event = get_event(change, schedule.event.id)
        for number, each in enumerate(entrants, 1):
            event.enter(each.player_id, start_number=number, first_round=each.first_round)


def _as_they_joined(ledger: Ledger, schedule: Schedule, players: Sequence[int]) -> list[int]:
    """In a season's event, those who never entered come after those who did, by their first round or game."""
    if schedule.system.is_drawn:
        return list(players)
    entered = get_event(ledger, schedule.event.id).start_numbers
    first_days = {player: game.date for game in reversed(schedule.games) for player in game.players}

    def joined(player: int) -> tuple[int, Day]:
        by_date = schedule.system.takes_challenges and player not in entered
        first_round = 1 if by_date else schedule.entrants[player].first_round or 1
        return first_round, first_days.get(player, "") if by_date else ""

    return sorted(players, key=joined)


def nearest_rated_month(ledger: Ledger, day: Day) -> Month:
    """`nearest_rated_month` gives the day's own month, unless that is before the ledger's beginning or still to
    come.
    """
    return min(max(month_of(day), ledger.beginning()), ledger.newest_open())


def figures_of(ledger: Ledger, players: Collection[int], list_name: ListName, day: Day) -> dict[int, int | None]:
    return figures_in(ledger, players, list_name, nearest_rated_month(ledger, day))


def figures_for_pairing(
    ledger: Ledger, players: Collection[int], list_name: ListName, day: Day
) -> dict[int, int | None]:
    """The strongest comes first. Somebody who had no figure on that day has today's."""
    figures = figures_of(ledger, players, list_name, day)
    if (unknown := [player for player in players if figures[player] is None]) and day < ledger.today:
        figures |= figures_of(ledger, unknown, list_name, ledger.today)
    return {player: figures[player] for player in by_figure(ledger, players, figures)}


def by_figure(ledger: Ledger, players: Iterable[int], figures: Mapping[int, int | None]) -> list[int]:
    return sorted(players, key=lambda each: (-(figures[each] or 0), alphabetical(ledger.roster.name(each)), each))
