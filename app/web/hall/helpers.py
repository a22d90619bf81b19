"""A helper's pages: attendance, and tonight's results entered directly."""

from collections.abc import Callable

from flask import Blueprint, Response, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from app.domain.actors import Actor
from app.domain.language import tr
from app.domain.results import FORFEITS, PLAYED, Result
from app.ledger.door import Said
from app.ledger.hall import helping
from app.ledger.hall.presence import say_presence
from app.ledger.hall.statuses import reports_of_day
from app.ledger.results.second_games import Unplaced
from app.ledger.transaction.change import Change
from app.web.hall import fields
from app.web.hall.pages import board_anchor, render
from app.web.hall.visit import board_finder, carry_out, is_helper, visiting
from app.web.shared import forms

routes = Blueprint("helpers", __name__, url_prefix="/helper")

_RESULTS = PLAYED + FORFEITS


@routes.before_request
def require_a_helper() -> None:
    if not is_helper():
        abort(404)


@routes.get("/attendance")
def attendance() -> Response:
    with visiting() as visit:
        present = visit.checked_in
    choice = visit.evening.choice_of_players(forms.text("find"), present)
    return render("attendance.html", visit, choice=choice, present=present)


@routes.post("/attendance")
def mark() -> ResponseReturnValue:
    is_here = forms.ticked("arrived")
    player = fields.number("arrived" if is_here else "left")
    carry_out(lambda change: say_presence(change, player, change.today, is_here=is_here), Actor.HELPER)
    return redirect(url_for(".attendance", find=forms.text("find"), _anchor=f"player-{player}"), 303)


@routes.get("/results")
def results() -> Response:
    with visiting() as visit:
        reports, present = reports_of_day(visit.ledger, visit.ledger.today, board_finder(visit.ledger)), visit.present
    return render(
        "results.html",
        visit,
        reported={each.board.key: each for each in reports if each.is_waiting and each.board},
        other_boards=[board for board in visit.evening.other_boards if present.issuperset(board.players)],
    )


@routes.post("/results")
def enter_result() -> ResponseReturnValue:
    with visiting() as visit:
        (board, players), (result, seen) = fields.board(visit.evening.day), _result_and_seen()
    return _enter(
        lambda change, said: helping.set_board_result(change, board, players, result, seen, change.today, said),
        board_anchor(board),
    )


@routes.post("/correction")
def correct_game() -> ResponseReturnValue:
    game_id, (result, seen) = fields.number("game"), _result_and_seen()
    carry_out(lambda change: helping.correct_game(change, game_id, result, seen, change.today), Actor.HELPER)
    return redirect(url_for(".results", _anchor="others"), 303)


@routes.post("/colours")
def swap_colours() -> ResponseReturnValue:
    game_id, white = fields.number("game"), fields.number("white")
    carry_out(lambda change: helping.give_white(change, game_id, white, change.today), Actor.HELPER)
    return redirect(url_for(".results", _anchor="others"), 303)


@routes.get("/game")
def game() -> Response:
    with visiting() as visit:
        present = visit.evening.by_name(visit.present)
    return render("helper_game.html", visit, present=present)


@routes.post("/game")
def enter_game() -> ResponseReturnValue:
    players = fields.number("white", tr("Say who had White.")), fields.number("black", tr("Say who had Black."))
    result = fields.choice("result", PLAYED, tr("Say how the game ended."))
    return _enter(lambda change, said: helping.enter_game(change, players, result, said), "others")


def _enter(step: Callable[[Change, Said], None], anchor: str) -> ResponseReturnValue:
    """`known` is the newest game that the helper was shown, so that an answer sent twice makes no second game."""
    known = fields.optional_number("known") or 0
    on_board = fields.choice("on-board", ("yes", "no")) == "yes" if forms.ticked("on-board") else None
    said = Said(other_than=range(known + 1), same_game=forms.ticked("same-game"), on_board=on_board)
    try:
        carry_out(lambda change: step(change, said), Actor.HELPER)
    except Unplaced as question:
        with visiting() as visit:
            return render("helper_question.html", visit, 409, place=question.place)
    return redirect(url_for(".results", _anchor=anchor), 303)


def _result_and_seen() -> tuple[Result | None, Result | None]:
    result = None if forms.ticked("clear") else fields.choice("result", _RESULTS)
    return result, fields.choice("seen", _RESULTS) if forms.ticked("seen") else None
