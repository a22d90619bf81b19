"""The standings of an event or a season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.months import Day, Month
from app.domain.names import alphabetical
from app.domain.remedies import Field, Fill
from app.domain.systems import System
from app.ledger.events.queries import get_event, system_of
from app.ledger.ratings.replay import lists_in_force_in, rules_in
from app.ledger.transaction.ledger import Ledger
from app.rating.in_force import RatingsOnBasis
from app.standings.records import Meeting, StandingsRow
from app.standings.settings import FREE, default_edition, parse_tiebreaks, usable_tiebreaks
from app.standings.table import standings
from app.storage import events, games
from app.storage.games import StoredGame


@dataclass(frozen=True)
class Standings:
    club: str
    event: str | None
    list_name: ListName | None
    first_day: Day | None
    last_day: Day | None
    system: System
    tiebreaks: Sequence[str]
    edition: int
    rows: list[StandingsRow]
    meetings: list[Meeting]
    names: Mapping[int, str]
    start_numbers: Mapping[int, int | None]
    ratings: Mapping[int, int | None]
    """Each player's for their first game."""


def standings_of(
    ledger: Ledger,
    event_id: int | None = None,
    *,
    first_day: Day | None = None,
    last_day: Day | None = None,
    list_name: ListName | None = None,
    tiebreaks: str | None = None,
    edition: int | None = None,
) -> Standings:
    """Without an event: the games between the two days, or all of them."""
    days = {"first": Fill(Field.FROM), "last": Fill(Field.TO)}
    if event_id is not None and (first_day or last_day):
        raise Refusal(
            "Standings are of an event or of a season. Give {event}, or else {first} and {last}.",
            event=Fill(Field.EVENT),
            **days,
        )
    if first_day and last_day and last_day < first_day:
        raise Refusal(
            "The season would end on {end}, before its start on {start}. Check {first} and {last}.",
            end=last_day,
            start=first_day,
            **days,
        )
    held = None if event_id is None else get_event(ledger, event_id)
    played = games.find_games(
        ledger.store, event_id=event_id, first_day=first_day, last_day=last_day, list_name=list_name
    )
    if held and list_name and not played:
        raise Refusal(
            "{event} has no {kind} games. Leave out {list} to see all of the event.",
            event=held.name,
            kind=list_name,
            list=Fill(Field.LIST),
        )

    system, start_numbers = FREE, {}
    if held:
        system, first_day, last_day = system_of(ledger, held), held.start_date, held.end_date
        edition = edition or held.edition
        start_numbers = events.start_numbers(ledger.store, held.id)
    if played:
        first_day, last_day = first_day or played[0].date, last_day or played[-1].date
    stored = held.tiebreaks if held else None
    codes = usable_tiebreaks(stored, system) if tiebreaks is None else parse_tiebreaks(tiebreaks, system)
    edition = edition or default_edition(first_day)
    players = {*start_numbers, *(player for game in played for player in game.players)}
    names = {player: ledger.roster.name(player) for player in players}
    entrants = sorted(players, key=lambda each: (start_numbers.get(each) or 10**9, alphabetical(names[each]), each))
    meetings = meetings_of(ledger, played, with_rounds=held is not None)
    ratings: dict[int, int | None] = {}
    for meeting in reversed(meetings):
        ratings[meeting.white] = meeting.white_rating
        if meeting.black is not None:
            ratings[meeting.black] = meeting.black_rating
    return Standings(
        ledger.name, held.name if held else None, list_name, first_day, last_day, system, codes, edition,
        standings(meetings, entrants, system, codes, edition), meetings, names, start_numbers, ratings,
    )  # fmt: skip


def meetings_of(ledger: Ledger, played: Sequence[StoredGame], *, with_rounds: bool = True) -> list[Meeting]:
    players = {player for game in played for player in game.players}
    in_force = lists_in_force_in(ledger, {month for game in played for month in (game.basis, game.period)}, players)

    @cache
    def ratings_on(list_name: ListName, basis: Month, period: Month) -> RatingsOnBasis:
        return RatingsOnBasis(rules_in(ledger, period), list_name, in_force[basis], in_force[period])

    meetings = []
    for game in played:
        ratings, white, black = ratings_on(game.list_name, game.basis, game.period), game.white_id, game.black_id
        meetings.append(
            Meeting(
                game.round if with_rounds else None, white, black, game.result, game.colours_known,
                ratings[white], None if black is None else ratings[black],
            )
        )  # fmt: skip
    return meetings
