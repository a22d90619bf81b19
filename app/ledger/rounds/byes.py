"""The byes that pairing gives, and takes back."""

from app.domain.date_sources import DateSource
from app.domain.results import Result
from app.ledger.games.steps import set_void, unplaced_game
from app.ledger.rounds.records import Round
from app.ledger.rounds.schedule import schedule_of
from app.ledger.transaction.change import Change
from app.storage import games, rounds


def give_bye(change: Change, held: Round, player: int, result: Result) -> None:
    """In an event it is recorded like any bye. A game cannot lie ahead, so that of a coming round is dated today."""
    day = min(held.date or change.today, change.today)
    if held.event is None:
        rounds.set_sat_out(change.store, held.key.night or day, player, True)
        return
    list_name = schedule_of(change, held.event.id).list_name
    bye = unplaced_game(change, player, None, result, day, list_name, held.event.id, held.number)
    games.insert_games(change.store, [bye._replace(colours_known=False, date_source=DateSource.INFERRED)])
    change.affects(bye.period)


def take_back_bye(change: Change, held: Round, player: int) -> None:
    """It was part of a pairing that no longer stands, and leaves no trace. One that a file brought is voided."""
    if not (bye := held.bye_of(player)):
        return
    if held.key.night:
        rounds.set_sat_out(change.store, held.key.night, player, False)
    elif bye.game and bye.game.import_id:
        set_void(change, bye.game.id, voided=True)
    elif bye.game:
        games.delete_games(change.store, [bye.game.id])
