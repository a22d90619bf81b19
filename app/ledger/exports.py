"""What the exports hold."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from app.domain.boards import Colour
from app.domain.errors import Refusal
from app.domain.lists import LISTS, ListName
from app.domain.messages import Message
from app.domain.months import Day, Month, month_in_words, month_of
from app.domain.names import alphabetical
from app.domain.players import MEMBER
from app.domain.points import Points
from app.domain.remedies import Field, Fill
from app.domain.results import DRAW
from app.domain.words import listed
from app.ledger.events.queries import find_event
from app.ledger.games.queries import GameNames, StoredGame, game_names, search_games, stream_games
from app.ledger.players.namesakes import NamesakeIds
from app.ledger.players.queries import RatedPlayer, list_players
from app.ledger.ratings.official import official_sources, ratings_on
from app.ledger.ratings.replay import in_force_with
from app.ledger.rounds.attendance import known_absences
from app.ledger.rounds.queries import rounds_in
from app.ledger.rounds.records import Board
from app.ledger.rounds.schedule import schedule_of
from app.ledger.rounds.start_numbers import start_order
from app.ledger.standings import Standings, meetings_of, ranks_as_reported, standings_of
from app.ledger.transaction.ledger import Ledger
from app.pairing.rules import PairingRule, booked_byes
from app.pairing.swiss import first_colour_in
from app.standings.records import Meeting
from app.storage.games import counts_by_period, find_games, has_games
from app.storage.models import OfficialRating as OfficialRating
from app.storage.models import Player, StoredEvent
from app.storage.pairing_rules import rules_in_force
from app.storage.ratings import all_starts
from app.systems.base import EventSystem


class Entrant(NamedTuple):
    start_number: int
    player: Player
    rating: int | None
    rank: int


@dataclass(frozen=True)
class ExportedEvent:
    name: str
    start: Day
    end: Day
    """`end` are the event's own dates, widened to hold all of its games."""
    list_name: ListName
    system: EventSystem
    entrants: Sequence[Entrant]
    """`entrants` come by start number."""
    games: Sequence[StoredGame]
    outstanding: Sequence[Board]
    round_dates: Mapping[int, Day]
    """`round_dates` are the dates of the rounds that are paired."""
    rounds: int | None
    cycles: int | None
    points: Points
    first_colour: Colour | None
    tiebreaks: Sequence[str]
    free: Collection[tuple[int | None, int]]
    """`free` holds the round and the player, for each free round in a round robin's schedule."""
    outstanding_as_draws: bool
    """Where a Swiss was paired past an outstanding game, a checker needs it as a draw."""
    counts_the_left_out: bool
    settings: StoredEvent
    """It is a copy, for the texts of the report's head."""
    rules: Sequence[PairingRule]
    absences: Collection[tuple[int, int]]
    """Each is a round that is still to be paired, and a player who will miss it."""


class ExportedGames(NamedTuple):
    games: Collection[StoredGame]
    names: GameNames
    namesakes: Mapping[int, int]


class ExportedPlayers(NamedTuple):
    players: Sequence[RatedPlayer]
    ratings_from: Month | None
    """The ratings hold the games before this month and no others. It is None if they hold no game."""
    namesakes: Mapping[int, int]


def games_to_export(
    ledger: Ledger,
    *,
    player: int | None = None,
    period: Month | None = None,
    event_id: int | None = None,
    list_name: ListName | None = None,
) -> ExportedGames:
    found = stream_games(ledger, player=player, period=period, event_id=event_id, list_name=list_name, byes=True)
    return ExportedGames(found, game_names(ledger), NamesakeIds(ledger).where_needed())


def players_to_export(ledger: Ledger, *, members_only: bool = False) -> ExportedPlayers:
    """The running month's games are left out of the ratings, since ratings can only apply from a month's start."""
    month = ledger.default_from() or ledger.this_month
    players = list_players(ledger, MEMBER if members_only else None, in_force_in=month)
    if late := _late_games(ledger):
        lists = in_force_with(ledger, month, late)
        players = [
            RatedPlayer(player, {name: lists[name][player.id] for name in LISTS if player.id in lists[name]})
            for player, _ in players
        ]
    ratings_from = ledger.default_from() or _unchanged_since(ledger, month)
    return ExportedPlayers(players, ratings_from, NamesakeIds(ledger).where_needed())


def notes_on_players(ledger: Ledger) -> list[Message]:
    if not (late := _late_games(ledger)):
        return []
    sentence = (
        "These ratings differ from the published list, because they also hold the games that are dated before {month} "
        "and still wait to be rated: {games}."
    )
    month, ids = month_in_words(ledger.oldest_open()), listed([str(game.id) for game in late])
    return [Message(sentence, code="late-games-in-export", month=month, games=ids)]


def _late_games(ledger: Ledger) -> list[StoredGame]:
    """A new ledger would rate these games in the month of their dates, which lies before the exported ratings."""
    if (month := ledger.default_from()) is None:
        return []
    waiting = (game for each in counts_by_period(ledger.store, month) for game in find_games(ledger.store, period=each))
    return [game for game in waiting if game.is_to_be_rated and month_of(game.date) < month]


def _unchanged_since(ledger: Ledger, month: Month) -> Month | None:
    """`_unchanged_since` gives the month from which the ratings that are in force in this one have stood."""
    after_games = [each + 1 for each in range(ledger.beginning(), month) if has_games(ledger.store, each)]
    set_for = [start.from_month for start in all_starts(ledger.store) if start.from_month]
    return max((each for each in (*after_games, *set_for) if each <= month), default=None)


def event_to_export(ledger: Ledger, name: str, list_name: ListName | None = None) -> ExportedEvent:
    event = find_event(ledger, name)
    games = search_games(ledger, event_id=event.id, list_name=list_name, byes=True)
    schedule = schedule_of(ledger, event.id)
    outstanding = [
        board for each in schedule.paired for board in each.outstanding if list_name in (None, schedule.list_name)
    ]
    is_to_come = len(schedule.entrants) > 1 and not schedule.has_begun and schedule.system.is_paired
    if not outstanding and not any(game.black_id for game in games) and not is_to_come:
        raise Refusal(
            "{event} has no {kind}games, so there is nothing to report.",
            code="event-has-no-games",
            event=event.name,
            kind=f"{list_name} " if list_name else "",
        )
    lists = [each for each in LISTS if any(game.list_name == each for game in games)]
    if len(lists) > 1:
        raise Refusal(
            "{event} has games on several lists ({lists}), but a report has one time control. Choose with {list}.",
            code="event-on-several-lists",
            event=event.name,
            lists=listed(lists),
            list=Fill(Field.LIST),
        )
    table = standings_of(ledger, event.id, list_name=list_name)
    dates = {each.number: each.date for each in schedule.paired if each.number and each.date}
    days = [day for day in (event.start_date, event.end_date, *dates.values(), *(game.date for game in games)) if day]
    numbers = exported_start_numbers(table)
    if event.seed_by and not any(table.start_numbers.values()):
        numbers |= {player: number for number, player in enumerate(start_order(ledger, schedule), 1)}
    as_draws = table.system.takes_outstanding_as_draws and any(
        board.key.round.number != schedule.last_paired for board in outstanding
    )
    ranks = {each.player: each.rank for each in table.rows}
    rules, absences = rules_in_force(ledger.store, event.id), known_absences(ledger, schedule)
    booked = [
        Meeting(number, player, None, bye)
        for number, player in sorted(absences)
        if (bye := booked_byes(rules, number).get(player))
        and player in ranks
        and not any(game.round == number and player in game.players for game in games)
    ]
    if as_draws or table.left_out or booked:
        awaited = [board.meeting._replace(result=DRAW if as_draws else None) for board in outstanding]
        played = [game for game in schedule.games if list_name in (None, game.list_name)]
        listed_too = [*ranks, *table.left_out]
        meetings = [*meetings_of(ledger, played), *booked, *awaited]
        # A checker takes the round of a booked bye as held, and everybody else as absent from it.
        held = range(1, max((each.round or 0 for each in booked), default=0) + 1)
        ranks = ranks_as_reported(ledger, table, schedule, meetings, listed_too, held)
    entrants = sorted(
        Entrant(numbers[each], ledger.roster[each], table.ratings.get(each), ranks[each]) for each in ranks
    )
    first_colour = event.first_colour or first_colour_in(schedule.meetings, [each.player.id for each in entrants])
    scheduled = rounds_in(ledger, schedule) if schedule.system.pairs_all_at_once else []
    free = {(each.number, bye.player) for each in scheduled for bye in each.byes if not bye.game}
    return ExportedEvent(
        event.name, min(days, default=ledger.today), max(days, default=ledger.today),
        lists[0] if lists else schedule.list_name, table.system, entrants, games, outstanding, dates, event.rounds,
        event.cycles, table.points, first_colour, table.tiebreaks, free, as_draws, bool(table.left_out),
        event.copy(), rules, absences,
    )  # fmt: skip


def fide_ratings(ledger: Ledger, event: ExportedEvent) -> dict[int, OfficialRating]:
    """They are those of the event's list and first day, from any source that has FIDE in its name."""
    found: dict[int, OfficialRating] = {}
    for source in official_sources(ledger):
        if re.search(r"\bfide\b", source, re.IGNORECASE):
            found = ratings_on(ledger, source, event.list_name, event.start) | found
    return {player: each.copy() for player, each in found.items()}


def exported_start_numbers(table: Standings) -> dict[int, int]:
    """The numbers that a report gave stay. The others follow them, by rating and then by name."""
    holders = {number: player for player, number in table.start_numbers.items() if number}
    numbers = {player: number for number, player in holders.items()}
    others = sorted(
        table.names.keys() - numbers.keys(),
        key=lambda player: (-(table.ratings.get(player) or 0), alphabetical(table.names[player]), player),
    )
    return numbers | {player: number for number, player in enumerate(others, max(holders, default=0) + 1)}
