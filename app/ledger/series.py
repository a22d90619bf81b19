"""The table of any event. That of a series is made from the tables of its nights."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.months import Day
from app.domain.names import alphabetical
from app.domain.remedies import Field, Fill
from app.ledger.events.queries import get_event, system_of
from app.ledger.events.series import all_within, nights_of
from app.ledger.rounds.play import EventProgress, has_passed, is_said_to_be_over
from app.ledger.standings import Standings, meetings_of, standings_of
from app.ledger.transaction.ledger import Ledger
from app.standings.series import showings
from app.standings.table import standings
from app.storage import games
from app.storage.games import StoredGame
from app.storage.models import StoredEvent
from app.systems.catalogue import WITHOUT_ROUNDS
from app.systems.series import Night, rank_series


def table_of(
    ledger: Ledger,
    event_id: int | None = None,
    *,
    until: Day | None = None,
    list_name: ListName | None = None,
    **choices: Any,
) -> Standings:
    """`table_of` is like `standings_of`, which knows only an event's own games."""
    if event_id is None or not system_of(ledger, event := get_event(ledger, event_id)).has_nights:
        return standings_of(ledger, event_id, until=until, list_name=list_name, **choices)
    if given := [Field.LIST] * bool(list_name) + [Field.TIEBREAKS] * bool(choices.get("tiebreaks")):
        raise Refusal(
            "{name} is a series, whose nights keep their own tables. Leave out {option}.",
            code="series-has-one-table",
            name=event.name,
            option=Fill(given[0]),
        )
    return _of_series(ledger, event, standings_of(ledger, event_id, until=until, **choices), until)


def _of_series(ledger: Ledger, event: StoredEvent, own: Standings, until: Day | None) -> Standings:
    tables = {each.id: table_of(ledger, each.id, until=until) for each in nights_of(ledger, event.id)}
    every_night = [*_own_nights(ledger, event, own, until), *(_night(ledger, *each) for each in tables.items())]
    nights = sorted((each for each in every_night if each.showings), key=lambda each: each.first_day)
    names = {player: ledger.roster.name(player) for night in nights for player in night.showings}
    ratings: dict[int, int | None] = {}
    for night in nights:
        table = tables[night.event_id] if night.event_id else own
        ratings = {player: table.ratings.get(player) for player in night.showings} | ratings
    players = sorted(names, key=lambda player: (alphabetical(names[player]), player))
    day, parts = until or ledger.today, [event.id, *(each.id for each in all_within(ledger, event.id))]
    is_complete = bool(event.rounds) and len(nights) >= (event.rounds or 0) and nights[-1].finished
    finished = is_complete or has_passed(ledger, event, day) or is_said_to_be_over(ledger, event, parts, day)
    return replace(
        own,
        first_day=event.start_date or min((each.first_day for each in nights), default=None),
        last_day=event.end_date or max((each.last_day for each in nights), default=None),
        tiebreaks=(),
        ranking=rank_series(nights, event.series_rules, players),
        meetings=[meeting for night in nights for meeting in night.meetings],
        names=names,
        start_numbers={},
        ratings=ratings,
        progress=EventProgress(len(nights), len(nights), event.rounds, finished=finished, are_nights=True),
        rounds=(),
        withdrawn=(),
    )


def _night(ledger: Ledger, event_id: int, table: Standings) -> Night:
    played = [meeting._replace(round=None) for meeting in table.meetings if meeting.result]
    shown = table.ranking.showings(played, table.points) if any(each.black for each in played) else {}
    first_day, last_day = table.first_day or ledger.today, table.last_day or ledger.today
    return Night(
        event_id, table.event or "", first_day, min(last_day, ledger.today), table.progress.finished, shown, played
    )


def _own_nights(ledger: Ledger, event: StoredEvent, own: Standings, until: Day | None) -> Iterator[Night]:
    by_day = defaultdict[Day, list[StoredGame]](list)
    for game in games.find_games(ledger.store, event_id=event.id, last_day=until):
        by_day[game.date].append(game)
    for day, played in by_day.items():
        meetings = list(meetings_of(ledger, played, with_rounds=False))
        players = list({player for game in played for player in game.players})
        rows = standings(meetings, players, WITHOUT_ROUNDS.tiebreaks, (), own.edition, own.points)
        shown = showings({row.player: row.rank for row in rows}, meetings, own.points)
        yield Night(None, own.event or "", day, day, day < ledger.today, shown, meetings)
