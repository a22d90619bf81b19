"""Club night: who waits for a game, and casual boards with no event to set up."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

from app.domain.boards import Presence
from app.domain.lists import ListName
from app.domain.months import Day
from app.domain.results import PAIRING_BYE
from app.ledger.pairing.rules import cannot_keep_apart
from app.ledger.pairing.steps import require_two, seat
from app.ledger.rounds.attendance import active_entrants, attendance_in, check_in, who_is_here
from app.ledger.rounds.queries import night_of, rounds_on
from app.ledger.rounds.records import Round
from app.ledger.rounds.schedule import meeting_of, schedule_of
from app.ledger.rounds.start_numbers import figures_for_pairing
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.pairing.casual import pair_casually
from app.standings.records import Meeting
from app.storage import games, rounds
from app.storage.pairing_rules import rules_in_force

REMEMBERED = timedelta(days=365)
"""`REMEMBERED` is how far back opponents, colours and byes count."""


def waiting_for_a_game(ledger: Ledger, day: Day) -> set[int]:
    """These players are here, and are not playing on any of that day's boards."""
    boards = [board for each in rounds_on(ledger, day) for board in each.outstanding if not board.postponed]
    return who_is_here(ledger, day) - {player for board in boards for player in board.players}


def free_to_play(ledger: Ledger, held: Round) -> dict[int, bool]:
    """Each player who could still get a board in this round has whether they are known to wait for one."""
    if held.event is None:
        return dict.fromkeys(waiting_for_a_game(ledger, held.key.night or ledger.today), True)
    schedule = schedule_of(ledger, held.event.id)
    if not held.system.rounds_are_days:
        with_a_bye = {bye.player for bye in held.byes if bye.result == PAIRING_BYE}
        return {each: False for each in active_entrants(ledger, schedule) if each not in held.seated | with_a_bye}
    playing = {player for board in held.outstanding for player in board.players}
    states = attendance_in(ledger, schedule, held.date or ledger.today)
    return {player: state == Presence.HERE for player, state in states.items() if player not in playing}


def pair_night(
    change: Change, day: Day, *, players: Iterable[int] | None = None, list_name: ListName | None = None
) -> Round:
    """Those who wait for a game, or these of them, get new boards at any time, and are checked in by this."""
    list_name = list_name or change.evening.list_name
    if day == change.today:
        change.evening.list_name = list_name
    chosen = None if players is None else set(players)
    check_in(change, chosen or (), day)
    waiting = {player for player in waiting_for_a_game(change, day) if chosen is None or player in chosen}
    night = night_of(change, day)
    require_two(change, night, waiting)
    figures = figures_for_pairing(change, waiting, list_name, day)
    if pairing := pair_casually(figures, _history(change, waiting, day), rules_in_force(change.store, None)):
        return seat(change, night, pairing, list_name)
    raise cannot_keep_apart(change, None, 1, waiting)


def _history(ledger: Ledger, players: Collection[int], day: Day) -> list[Meeting]:
    """All their games count, in events or not."""
    since = (date.fromisoformat(day) - REMEMBERED).isoformat()
    played = games.find_games(ledger.store, first_day=since, last_day=day, byes=False)
    theirs = [game for game in played if game.white_id in players or game.black_id in players]
    sat_out = [each.player_id for each in rounds.check_ins_between(ledger.store, since, day) if each.sat_out]
    return [
        *map(meeting_of, sorted(theirs, key=lambda game: (game.date, game.id))),
        *(Meeting(None, player, None, PAIRING_BYE) for player in sat_out),
    ]
