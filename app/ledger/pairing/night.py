"""Casual games on club night, with no event to set up."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day
from app.domain.results import PAIRING_BYE
from app.ledger.pairing.steps import require_two, seat
from app.ledger.rounds.attendance import check_in, who_is_here
from app.ledger.rounds.figures import figures_for_pairing
from app.ledger.rounds.queries import night_of, rounds_on
from app.ledger.rounds.records import Round
from app.ledger.rounds.schedule import meeting_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.pairing.casual import pair_casually
from app.standings.records import Meeting
from app.storage import games, rounds

REMEMBERED = timedelta(days=365)
"""How far back opponents, colours and byes count."""


def waiting_for_a_game(ledger: Ledger, day: Day) -> set[int]:
    """Those who are here, and not playing on any of that day's boards."""
    boards = [board for each in rounds_on(ledger, day) for board in each.outstanding if not board.postponed]
    return who_is_here(ledger, day) - {player for board in boards for player in board.players}


def pair_night(
    change: Change, day: Day, *, players: Iterable[int] | None = None, list_name: ListName = CLASSICAL
) -> Round:
    """New boards for those who wait for a game, or for these of them, who are checked in by this. At any time."""
    chosen = None if players is None else set(players)
    check_in(change, chosen or (), day)
    waiting = {player for player in waiting_for_a_game(change, day) if chosen is None or player in chosen}
    night = night_of(change, day)
    require_two(change, night, waiting)
    figures = figures_for_pairing(change, waiting, list_name, day)
    return seat(change, night, pair_casually(figures, _history(change, waiting, day)), list_name)


def _history(ledger: Ledger, players: Collection[int], day: Day) -> list[Meeting]:
    """All their games, in events or not."""
    since = (date.fromisoformat(day) - REMEMBERED).isoformat()
    played = games.find_games(ledger.store, first_day=since, last_day=day, byes=False)
    theirs = [game for game in played if game.white_id in players or game.black_id in players]
    sat_out = [each.player_id for each in rounds.check_ins_between(ledger.store, since, day) if each.sat_out]
    return [
        *map(meeting_of, sorted(theirs, key=lambda game: (game.date, game.id))),
        *(Meeting(None, player, None, PAIRING_BYE) for player in sat_out),
    ]
