"""What the exports hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from app.domain.errors import Refusal
from app.domain.lists import LISTS, ListName
from app.domain.memberships import MEMBER
from app.domain.months import Day
from app.domain.names import alphabetical
from app.domain.remedies import Field, Fill
from app.domain.systems import System
from app.domain.words import listed
from app.ledger.events.queries import find_event
from app.ledger.events.standings import Standings, standings_of
from app.ledger.games.queries import GameRecord, list_games
from app.ledger.players.namesakes import NamesakeIds
from app.ledger.players.queries import RatedPlayer, list_players
from app.ledger.players.roster import PlayerRecord
from app.ledger.transaction.ledger import Ledger


class Entrant(NamedTuple):
    start_number: int
    player: PlayerRecord
    rating: int | None
    rank: int


@dataclass(frozen=True)
class ExportedEvent:
    name: str
    start: Day
    end: Day
    """The event's own dates, widened to hold all of its games."""
    list_name: ListName
    system: System
    entrants: Sequence[Entrant]
    """By start number."""
    games: Sequence[GameRecord]


def games_to_export(ledger: Ledger, **filters: Any) -> tuple[list[GameRecord], Mapping[int, int]]:
    """With the namesakes' ids. `filters` are those of `list_games`."""
    return _games_that_stand(ledger, **filters), NamesakeIds(ledger).where_needed()


def players_to_export(ledger: Ledger, *, members_only: bool = False) -> tuple[list[RatedPlayer], Mapping[int, int]]:
    """With the namesakes' ids."""
    return list_players(ledger, MEMBER if members_only else None), NamesakeIds(ledger).where_needed()


def event_to_export(ledger: Ledger, name: str, list_name: ListName | None = None) -> ExportedEvent:
    event = find_event(ledger, name)
    games = _games_that_stand(ledger, event=event.name, list_name=list_name)
    if not any(game.black_id for game in games):
        raise Refusal(
            f"{event.name} has no {f'{list_name} ' if list_name else ''}games, so there is nothing to report."
        )
    lists = [each for each in LISTS if any(game.list_name == each for game in games)]
    if len(lists) > 1:
        raise Refusal(
            "{event} has games on several lists ({lists}), but a report has one time control. Choose with {list}.",
            event=event.name,
            lists=listed(lists),
            list=Fill(Field.LIST),
        )
    table = standings_of(ledger, event.name, list_name=list_name)
    days = [day for day in (event.start_date, event.end_date, games[0].date, games[-1].date) if day]
    numbers = exported_start_numbers(table)
    entrants = [
        Entrant(numbers[each.player], ledger.roster[each.player], table.ratings.get(each.player), each.rank)
        for each in table.placings
    ]
    return ExportedEvent(event.name, min(days), max(days), lists[0], table.system, sorted(entrants), games)


def _games_that_stand(ledger: Ledger, **filters: Any) -> list[GameRecord]:
    return [game for game in list_games(ledger, byes_and_voided=True, **filters) if not game.voided]


def exported_start_numbers(table: Standings) -> dict[int, int]:
    """Those that a report gave stay. The others follow them, by rating and then by name."""
    holders = {number: player for player, number in table.start_numbers.items() if number}
    numbers = {player: number for number, player in holders.items()}
    others = sorted(
        table.names.keys() - numbers.keys(),
        key=lambda player: (-(table.ratings.get(player) or 0), alphabetical(table.names[player]), player),
    )
    return numbers | {player: number for number, player in enumerate(others, max(holders, default=0) + 1)}
