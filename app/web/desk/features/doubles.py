"""Games that are probably stored twice."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.remedies import Field
from app.ledger.games.queries import game_in_words
from app.ledger.results.doubles import settle_doubles
from app.ledger.sheets.doubles import likely_doubles
from app.ledger.transaction.change import Change
from app.web.desk.pages import render
from app.web.desk.state import viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("doubles", __name__, url_prefix="/games")

DOUBLES_SHOWN = 1000


@routes.route("/duplicates", methods=["GET", "POST"])
def doubles() -> ResponseReturnValue:
    return carry_out(_settle, _page, lambda _: url_for(".doubles"))


def _settle(change: Change) -> None:
    """A pair's control is named after one game, and its value is the game to void, or else says they were two."""
    pairs = [name for name in request.form if name.startswith("pair-") and name.removeprefix("pair-").isdecimal()]
    different = {int(name.removeprefix("pair-")) for name in pairs if forms.text(name) == Field.KEEP}
    void = {game for name in pairs if forms.text(name) != Field.KEEP and (game := forms.number(name))}
    settle_doubles(change, void, different, void_the_rest=forms.ticked(Field.VOID_ALL))


def _page() -> str:
    with viewing() as ledger:
        found = likely_doubles(ledger)
        shown = found[:DOUBLES_SHOWN]
        words = {game.id: game_in_words(ledger, game) for each in shown for game in (each.game, each.kept)}
    return render("doubles.html", doubles=shown, total=len(found), words=words)
