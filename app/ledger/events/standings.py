"""The standings of an event or a season."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.months import Day, Month
from app.domain.names import alphabetical
from app.domain.systems import System
from app.ledger.events.steps import find_event, start_numbers_of, system_of
from app.ledger.ratings.replay import lists_in_force_in, rules_in
from app.ledger.transaction.ledger import Ledger
from app.rating.in_force import RatingsOnBasis
from app.standings.records import Meeting, StandingsRow
from app.standings.settings import FREE, default_edition, default_tiebreaks, parse_tiebreaks
from app.standings.table import standings
from app.storage import games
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
    event: str | None = None,
    *,
    first_day: Day | None = None,
    last_day: Day | None = None,
    list_name: ListName | None = None,
    tiebreaks: str | None = None,
    edition: int | None = None,
) -> Standings:
    """Without an event: the games between the two days, or all of them."""
    if event is not None and (first_day or last_day):
        raise Refusal("Standings are of an event or of a season. Give --event, or else --from and --to.")
    if first_day and last_day and last_day < first_day:
        raise Refusal(f"The season would end on {last_day}, before its start on {first_day}. Check --from and --to.")
    held = None if event is None else find_event(ledger, event)
    wanted = {"event_id = ?": held and held.id, "date >= ?": first_day, "date <= ?": last_day}
    wanted = {test: value for test, value in {**wanted, "list_name = ?": list_name}.items() if value}
    condition = f"{' AND '.join(['NOT voided', *wanted])} ORDER BY date, round, id"
    played = list(games.select_games(ledger.store, condition, list(wanted.values())))

    if held and list_name and not played:
        raise Refusal(f"{held.name} has no {list_name} games. Leave out --list to see all of the event.")

    system, start_numbers = FREE, {}
    if held:
        system, first_day, last_day = system_of(ledger, held), held.start_date, held.end_date
        tiebreaks, edition = held.tiebreaks if tiebreaks is None else tiebreaks, edition or held.edition
        start_numbers = start_numbers_of(ledger, held)
    if played:
        first_day, last_day = first_day or played[0].date, last_day or played[-1].date
    codes = default_tiebreaks(system) if tiebreaks is None else parse_tiebreaks(tiebreaks, system)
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
                game.round if with_rounds else None, white, black, game.result, bool(game.colours_known),
                ratings[white], None if black is None else ratings[black],
            )
        )  # fmt: skip
    return meetings
