"""A tournament's file whose dates were corrected: its event and the ratings that it brought follow its games."""

from collections.abc import Iterable

from app.domain.months import Day, month_of
from app.ledger.events.queries import event_called
from app.ledger.sheets.merge import Plan
from app.ledger.sheets.questions import Answer
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.readers.records import Tournament
from app.storage import games, sheets
from app.storage.imports import Effects
from app.storage.starting_ratings import delete_start, starts_of


def moves_its_games(plan: Plan) -> bool:
    """While the question is open it is taken to, so that all that replacing would do is shown."""
    question = plan.review.sheet_question
    return bool(plan.review.is_redated and plan.sheet) and not (question and question.answer is Answer.LEAVE)


def moves_the_whole_event(change: Change, tournament: Tournament, plan: Plan) -> bool:
    """Otherwise the stored event keeps its dates, and the games go to a new one."""
    event = event_called(change, tournament.name)
    held = {game.id for game in games.games_of_event(change.store, event.id)} if event else set()
    return bool(held and plan.sheet and held.issubset(plan.sheet.game_ids))


def ratings_brought_forward(
    change: Change, plan: Plan, players: Iterable[int], day: Day, effects: Effects
) -> list[Start]:
    """Those that the sheet brought would else begin after its games. They are removed, to be added again."""
    store, month, starts = change.store, month_of(day), []
    for start in (each for player in players for each in starts_of(store, player)):
        version = sheets.version_of_import(store, start.import_id) if start.import_id else None
        if version and plan.sheet and version.sheet_id == plan.sheet.version.sheet_id and start.begins(month) > month:
            delete_start(store, start.id)
            effects.starts_replaced.append(start)
            starts.append(start.as_start()._replace(from_month=month))
    return starts
