"""What is on at the club: the last evening's results, and the events that are running."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.domain.months import Day, days_between
from app.ledger.games.queries import GameNames, StoredGame
from app.ledger.leagues.queries import League, Match
from app.ledger.public.view import PublicLedger
from app.ledger.rounds.records import Round
from app.ledger.standings import Standings

LONGEST_BREAK = 92
"""An event with no end has stopped once the club has played on for this many days without it."""


class RunningEvent(NamedTuple):
    id: int
    table: Standings
    next_round: Round | None
    next_matches: Sequence[Match]
    """Each of the club's teams has its next one here."""


class WhatsOn(NamedTuple):
    day: Day | None
    """The last evening has no day while a junior may still be there."""
    games: Sequence[StoredGame]
    names: GameNames
    events: Sequence[RunningEvent]


def whats_on(
    ledger: PublicLedger, every_game: Iterable[StoredGame], names: GameNames, tables: Iterable[tuple[int, Standings]]
) -> WhatsOn:
    """The games come by date. The tables are the public ones, which lack the coming days of an event with a junior."""
    played = [game for game in every_game if not game.voided and game.black_id and game.date <= ledger.today]
    day = played[-1].date if played else ledger.today
    games = [game for game in played if game.date == day]
    last_days = {game.event_id: game.date for game in played}
    events = []
    for event_id, table in tables:
        matches = table.league.matches if table.league else ()
        last = last_days.get(event_id) or (table.last_day if table.leaders else None)
        if table.progress.finished:
            if last == day:
                events.append(RunningEvent(event_id, table, None, ()))
            continue
        days = [held.date for held in table.rounds] + [match.date for match in matches]
        is_ahead = any(each and each >= ledger.today for each in days)
        if is_ahead or last is None or days_between(last, day) <= LONGEST_BREAK:
            fixtures = _next_matches(table.league, ledger.today) if table.league else []
            events.append(RunningEvent(event_id, table, _next_round(table.rounds, ledger.today), fixtures))
    has_children = any(player in ledger.shielded for game in games for player in game.players)
    return WhatsOn(None if has_children and day == ledger.today else day, games, names, events)


def _next_round(rounds: Sequence[Round], today: Day) -> Round | None:
    """A round that has begun is next only if no later one is paired or has a date."""
    newest = max((held.number or 0 for held in rounds if held.has_a_result), default=0)
    ahead = (held for held in rounds if (held.number or 0) > newest and (held.boards or (held.date or "") >= today))
    return next(ahead, None) or next((held for held in reversed(rounds) if held.outstanding), None)


def _next_matches(league: League, today: Day) -> list[Match]:
    ahead = [match for match in league.matches if not match.score and (match.date or today) >= today]
    own = [next((match for match in ahead if team in match.teams), None) for team in league.ours]
    return [match for match in ahead if match in own]
