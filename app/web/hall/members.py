"""A member's own pages: their name, whether they are here, their board and their reports."""

from collections.abc import Callable

from flask import Blueprint, Response, redirect, url_for
from flask.typing import ResponseReturnValue

from app.domain.actors import Actor
from app.domain.boards import COLOURS, WHITE, Claim
from app.domain.errors import HallRefusal
from app.domain.language import tr
from app.ledger.hall import reporting
from app.ledger.hall.own_games import own_games, who_took_back
from app.ledger.hall.presence import say_presence
from app.ledger.hall.reporting import CasualGame, Reporter, WhichGame
from app.ledger.hall.statuses import reports_of_player
from app.ledger.transaction.change import Change
from app.web.hall import fields
from app.web.hall.pages import render
from app.web.hall.visit import board_finder, carry_out, remember_player, visiting
from app.web.shared import forms

routes = Blueprint("members", __name__)

_CLAIM_OF_WHITE = {"won": Claim.WHITE_WON, "drew": Claim.DRAWN, "lost": Claim.BLACK_WON}


@routes.get("/")
def tonight() -> ResponseReturnValue:
    with visiting() as visit:
        if visit.player is None:
            return redirect(url_for(".name"), 303)
        is_here = visit.player in visit.checked_in
        reports = reports_of_player(visit.ledger, visit.player, visit.ledger.today, board_finder(visit.ledger))
        before = fields.optional_number("before")
        return render(
            "tonight.html",
            visit,
            is_here=is_here,
            before=before if before in visit.checked_in - {visit.player} else None,
            games=own_games(visit.evening, visit.player, reports),
            taken_back_by=who_took_back(visit.ledger, visit.player, reports),
        )


@routes.get("/name")
def name() -> Response:
    with visiting() as visit:
        choice = visit.evening.choice_of_players(forms.text("find"), visit.present)
    return render("name.html", visit, choice=choice)


@routes.post("/name")
def pick_name() -> ResponseReturnValue:
    player = fields.number("player", tr("Choose your name."))
    with visiting() as visit:
        if player not in visit.evening.choosable:
            raise HallRefusal(tr("That name is not on the list. Ask the organiser to add you."), code="name-not-listed")
        before = visit.player if visit.player in visit.checked_in - {player} else None
    response = Response(status=303, headers={"Location": url_for(".tonight", before=before)})
    remember_player(response, visit.evening, player)
    return response


@routes.post("/presence")
def presence() -> ResponseReturnValue:
    player, is_here = fields.number("player"), fields.choice("here", ("yes", "no")) == "yes"
    carry_out(lambda change: say_presence(change, player, change.today, is_here=is_here), Actor.MEMBER)
    return _back()


@routes.post("/board")
def report_board() -> ResponseReturnValue:
    claim = fields.choice("claim", _CLAIM_OF_WHITE.values())
    return _report(
        lambda change, reporter: reporting.report_board(change, reporter, *fields.board(change.today), claim)
    )


@routes.post("/answer")
def answer() -> ResponseReturnValue:
    report, claim, turned = fields.number("report"), fields.choice("claim", tuple(Claim)), forms.ticked("other-colours")
    return _report(
        lambda change, reporter: reporting.answer_report(change, reporter, report, claim, other_colours=turned)
    )


@routes.post("/withdraw")
def withdraw() -> ResponseReturnValue:
    report = fields.number("report")
    return _report(lambda change, reporter: reporting.withdraw_claim(change, reporter, report))


@routes.get("/game")
def game() -> ResponseReturnValue:
    with visiting() as visit:
        if visit.player is None:
            return redirect(url_for(".name"), 303)
        present = visit.present - {visit.player}
    return render("game.html", visit, opponents=visit.evening.by_name(present))


@routes.post("/game")
def report_game() -> ResponseReturnValue:
    player, opponent = fields.number("player"), fields.number("opponent", tr("Choose your opponent."))
    has_white = fields.choice("colour", COLOURS, tr("Say which colour you had.")) is WHITE
    claim = _CLAIM_OF_WHITE[fields.choice("outcome", _CLAIM_OF_WHITE, tr("Say how the game ended."))]
    form = fields.form_mark()
    with visiting() as visit:
        list_name = visit.evening.list_name
    if has_white:
        casual = CasualGame(player, opponent, claim, list_name)
    else:
        casual = CasualGame(opponent, player, claim.mirrored, list_name)
    same_as, another = fields.optional_number("same-as"), forms.ticked("another")

    def step(change: Change, reporter: Reporter) -> None:
        reporting.report_casual_game(change, reporter, casual, form, same_as=same_as, another=another)

    try:
        return _report(step)
    except WhichGame as question:
        with visiting() as visit:
            asked = visit._replace(player=player)
        return render("which_game.html", asked, 409, question=question, game=casual, opponent=opponent)


def _report(step: Callable[[Change, Reporter], None]) -> ResponseReturnValue:
    player = fields.number("player")
    carry_out(lambda change: step(change, Reporter(player, change.today, board_finder(change))), Actor.MEMBER)
    return _back()


def _back() -> ResponseReturnValue:
    """The phone goes to the page that reads from the ledger what was stored, so that it cannot claim more."""
    return redirect(url_for(".tonight"), 303)
