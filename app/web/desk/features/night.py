"""Club night: one result after another, by keyboard."""

from datetime import datetime, timedelta
from typing import NamedTuple

from flask import Blueprint, g, url_for
from flask.typing import ResponseReturnValue

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, ListName
from app.domain.memberships import GUEST, MEMBER, Membership
from app.domain.names import name_key, player_id_in
from app.domain.players import PlayerRecord
from app.domain.results import FORFEITS, PLAYED
from app.ledger.events.queries import event_called
from app.ledger.events.steps import event_or_new
from app.ledger.games.queries import StoredGame, game_names, latest_games
from app.ledger.games.steps import add_game, set_void
from app.ledger.players.similar_names import nearest
from app.ledger.players.steps import add_player
from app.ledger.ratings.game_value import worth_in_words
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.web.desk.pages import event_names, player_names, render
from app.web.desk.state import desk, viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("night", __name__, url_prefix="/night")

ENTRIES_SHOWN = 12
MATCHES_OFFERED = 5
REMEMBERED = ("date", "list", "event", "round")
# Long enough for a night that passes midnight; a desk left running must not offer last week's date.
REMEMBERED_FOR = timedelta(hours=8)


class WhoIsThis(Refusal):
    def __init__(self, side: str, name: str, offered: list[PlayerRecord], *, may_be_new: bool) -> None:
        super().__init__(f"There is no player called “{name}”." if may_be_new else f"“{name}” fits several players.")
        self.side, self.name, self.offered, self.may_be_new = side, name, offered, may_be_new


class Entry(NamedTuple):
    game: StoredGame
    worth: str


@routes.route("", methods=["GET", "POST"])
def night() -> ResponseReturnValue:
    return carry_out(_record, _page, _remember)


@routes.post("/undo/<int:id>")
def undo(id: int) -> ResponseReturnValue:
    return carry_out(lambda change: set_void(change, id, voided=True), _page, lambda _: url_for(".night"))


@routes.post("/redo/<int:id>")
def redo(id: int) -> ResponseReturnValue:
    return carry_out(lambda change: set_void(change, id, voided=False), _page, lambda _: url_for(".night"))


def _record(change: Change) -> None:
    date, list_name, event = forms.day("date"), forms.list_name(), forms.text("event")
    held_in = event_called(change, event) if event else None
    games_list = list_name or (held_in and held_in.list_name) or CLASSICAL
    white, black = (_player(change, side, games_list) for side in ("white", "black"))
    add_game(
        change,
        white,
        black,
        forms.required(forms.choice("result", PLAYED + FORFEITS), "result", "Choose the result."),
        date=date,
        list_name=list_name,
        event_id=event_or_new(change, event, list_name).id if event else None,
        round_number=forms.number("round"),
        rated=not forms.ticked("unrated"),
        again=forms.ticked("again"),
        restate=forms.ticked("restate"),
    )


def _player(change: Change, side: str, list_name: ListName) -> int:
    """Only a whole name passes unasked: a newcomer called Ann Lee must not be taken for Anna Leeson."""
    name = forms.required(forms.player(side), side, f"Say who had {side.capitalize()}.")
    answer, key = forms.text(f"{side}-is"), name_key(name)
    if (player := player_id_in(answer or name)) is not None:
        return change.roster.with_id(player).id
    found = change.roster.called(key) or change.roster.called_in_any_order(key)
    if len(found) == 1:
        return found[0].id
    if not found and answer in (MEMBER, GUEST):
        try:
            ratings = {list_name: forms.number(f"{side}-rating") or 0}
            return add_player(change, name, membership=Membership(answer), ratings=ratings).id
        except Refusal as refusal:
            # Such as a mistyped rating. The question stays, with what was typed.
            g.objection = refusal
    offered = found or nearest(key, [player for player in change.roster if not player.erased], MATCHES_OFFERED)
    raise WhoIsThis(side, name, offered, may_be_new=not found)


def _remember(_: None) -> str:
    desk().night = {name: forms.text(name) or "" for name in REMEMBERED}
    desk().night_ends = datetime.now() + REMEMBERED_FOR
    return url_for(".night")


def _page() -> str:
    with viewing() as ledger:
        names, events, called = player_names(ledger), event_names(ledger), game_names(ledger)
        entries = [_entry(ledger, game) for game in latest_games(ledger, ENTRIES_SHOWN) if _is_waiting(ledger, game)]
    refusal = g.get("refusal")
    return render(
        "night.html",
        names=names,
        events=events,
        called=called,
        entries=entries,
        remembered=desk().night if datetime.now() < desk().night_ends else {},
        seconds_remembered=REMEMBERED_FOR.total_seconds(),
        question=refusal if isinstance(refusal, WhoIsThis) else None,
        objection=g.get("objection"),
    )


def _is_waiting(ledger: Ledger, game: StoredGame) -> bool:
    return game.black_id is not None and not ledger.is_closed(game.period)


def _entry(ledger: Ledger, game: StoredGame) -> Entry:
    return Entry(game, "" if game.voided else worth_in_words(ledger, game))
