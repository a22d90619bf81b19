"""Club night: one result after another, by keyboard."""

from typing import NamedTuple

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL
from app.domain.messages import Words
from app.ledger.events.queries import event_called
from app.ledger.games.queries import StoredGame, game_names, latest_games
from app.ledger.ratings.game_value import worth_in_words
from app.ledger.results.games import add_game
from app.ledger.results.newcomers import bring_back, note_newcomers
from app.ledger.results.tonight import end_evening, next_occasion, note_typed, undo_entry
from app.ledger.rounds.queries import current_rounds_on
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.web.desk.pages import event_names, player_names, render
from app.web.desk.questions import answers_given, ask_about_a_second_game, event_in, player_in, typed_result
from app.web.desk.state import desk, viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("night", __name__, url_prefix="/night")

ENTRIES_SHOWN = 12


class Entry(NamedTuple):
    game: StoredGame
    worth: Words


@routes.route("", methods=["GET", "POST"])
def night() -> ResponseReturnValue:
    return carry_out(_record, _page, _here)


@routes.post("/undo/<int:id>")
def undo(id: int) -> ResponseReturnValue:
    return carry_out(lambda change: undo_entry(change, id), _page, _here)


@routes.post("/redo/<int:id>")
def redo(id: int) -> ResponseReturnValue:
    def step(change: Change) -> None:
        bring_back(change, id)
        ask_about_a_second_game(change, id)

    return carry_out(step, _page, _here)


@routes.route("/end", methods=["GET", "POST"])
def end() -> ResponseReturnValue:
    def then(_: None) -> str:
        desk().hall.close()
        return url_for(".night", ended=1)

    return carry_out(end_evening, _page, then)


def _here(_: None) -> str:
    return url_for(".night")


def _record(change: Change) -> None:
    date, list_name, event = forms.day("date"), forms.list_name(), forms.text("event")
    if (result := typed_result("typed-result")) is None:
        raise Refusal("Choose the result.", "result", "typed-result", code="result-needed")
    held_in = event_called(change, event) if event else None
    usual_list = None if event else change.casual_list(date or change.today)
    games_list = list_name or usual_list or (held_in.list_name if held_in else None) or CLASSICAL
    white = player_in(change, "white", games_list, "Say who had White.")
    black = player_in(change, "black", games_list, "Say who had Black.")
    event_id = event_in(change, event, list_name).id if event else None
    game = add_game(
        change,
        white,
        black,
        result,
        date=date,
        list_name=list_name,
        event_id=event_id,
        round_number=forms.number("round"),
        rated=not forms.ticked("unrated"),
        said=answers_given(),
        restate=forms.ticked("restate"),
    )
    note_typed(change, game, list_name, with_event=bool(event), with_round=forms.number("round") is not None)
    note_newcomers(change)
    ask_about_a_second_game(change, game)


def _page() -> str:
    with viewing() as ledger:
        typed = ledger.evening.typed_games
        games = [
            game
            for game in latest_games(ledger, ENTRIES_SHOWN, voided=True)
            if game.black_id is not None and (game.id in typed or not ledger.is_closed(game.period))
        ]
        return render(
            "night.html",
            names=player_names(ledger),
            events=event_names(ledger),
            called=game_names(ledger),
            entries=[_entry(ledger, game) for game in games],
            to_undo=next((game.id for game in games if game.id in typed and not game.voided), None),
            occasion=next_occasion(ledger),
            evening=ledger.evening,
            seconds_remembered=ledger.seconds_until_morning(),
            rounds=current_rounds_on(ledger, ledger.today),
        )


def _entry(ledger: Ledger, game: StoredGame) -> Entry:
    return Entry(game, "" if game.voided or ledger.is_closed(game.period) else worth_in_words(ledger, game))
