"""Who is entered and who has come, for an event or for club night's casual games; and pairing them."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from flask import Blueprint, url_for
from flask.typing import ResponseReturnValue

from app.domain.boards import Presence
from app.domain.lists import ListName
from app.domain.messages import Message
from app.domain.names import alphabetical
from app.domain.players import MEMBER
from app.domain.remedies import Field
from app.domain.words import counted
from app.ledger.endings.running import boards_in_play
from app.ledger.hall.accepting import accept_before_pairing
from app.ledger.pairing.entrants import (
    RemainingBoards,
    enter_players,
    enter_stand_in,
    members_to_enter,
    withdraw_players,
)
from app.ledger.pairing.night import pair_night, waiting_for_a_game
from app.ledger.pairing.steps import pair_round
from app.ledger.ratings.figures import shown_figures
from app.ledger.rounds.attendance import (
    attendance_of,
    booked_for_the_next,
    check_in,
    mark_presence,
    round_to_pair,
    who_is_here,
)
from app.ledger.rounds.queries import current_rounds_on, progress_of
from app.ledger.rounds.records import Round
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.web.desk.pages import player_names, render
from app.web.desk.questions import player_in
from app.web.desk.rounds import address_of, stamp
from app.web.desk.state import viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("attendance", __name__)

_MARKS = (Presence.HERE, Presence.ABSENT, Presence.HALF_BYE, Presence.DUTY)


class Tile(NamedTuple):
    player: int
    figure: int | None
    presence: Presence | None
    """None means that the player is not entered."""


@routes.route("/night/players", methods=["GET", "POST"])
@routes.route("/events/<int:id>/players", methods=["GET", "POST"])
def players(id: int | None = None) -> ResponseReturnValue:
    """Each press stores one mark at once, since phones in the hall may be marking others."""

    def step(change: Change) -> None:
        presence = next((each for each in _MARKS if forms.ticked(each)), None)
        if presence:
            player = change.roster.with_id(forms.number(presence) or 0).id
        else:
            player = player_in(change, "player", _list_of(change, id), "Type a name.")
            change.say(f"{change.roster.name(player)} is on the list.")
        _mark(change, id, [player], presence or Presence.HERE)

    return _on_the_page(id, step)


@routes.post("/night/everybody")
@routes.post("/events/<int:id>/everybody")
def everybody(id: int | None = None) -> ResponseReturnValue:
    def step(change: Change) -> None:
        now, wanted = _attendance(change, id), forms.choice("who", ("all", "none", "as before", "members"))
        if wanted == "members" and id is not None:
            enter_players(change, id, members_to_enter(change, id))
        elif wanted == "none":
            _mark(change, id, [player for player, state in now.items() if state == Presence.HERE], Presence.ABSENT)
        elif wanted:
            absent = {player for player, state in now.items() if state == Presence.ABSENT}
            absent -= booked_for_the_next(change, id) if id else set()
            if wanted == "as before" and id is not None:
                absent &= _came_last_time(schedule_of(change, id))
            _mark(change, id, absent, Presence.HERE)

    return _on_the_page(id, step)


@routes.post("/events/<int:id>/withdraw")
def withdraw(id: int) -> ResponseReturnValue:
    def step(change: Change) -> None:
        player = change.roster.with_id(forms.required(forms.number("leaver"), "leaver", "Choose who withdraws."))
        schedule = schedule_of(change, id)
        withdraw_players(change, id, [player.id], next(filter(forms.ticked, RemainingBoards), None))
        if schedule.system.eliminates and schedule.has_begun:
            change.ask(
                Message(
                    "Withdraw {player}? In a knockout that is a forfeit.",
                    code="withdraw-from-knockout",
                    player=player.name,
                )
            )

    return _on_the_page(id, step)


@routes.post("/events/<int:id>/stand-in")
def stand_in(id: int) -> ResponseReturnValue:
    def step(change: Change) -> None:
        leaver = forms.required(forms.number(Field.INSTEAD_OF), Field.INSTEAD_OF, "Choose whose place it is.")
        player = player_in(change, "stand-in", _list_of(change, id), "Type a name.")
        enter_stand_in(change, id, player, change.roster.with_id(leaver).id)

    return _on_the_page(id, step)


@routes.post("/night/pair")
@routes.post("/events/<int:id>/pair")
def pair(id: int | None = None) -> ResponseReturnValue:
    def step(change: Change) -> Round:
        accept_before_pairing(change, id)
        if id is None:
            return pair_night(change, change.today, list_name=forms.list_name())
        schedule = schedule_of(change, id)
        unfinished = schedule.round(schedule.last_paired)
        if schedule.system.pairs_by_standings and (missing := boards_in_play(unfinished)):
            change.ask(
                Message(
                    "Round {number} lacks {results}. Pair the next all the same?",
                    code="pair-despite-missing-results",
                    number=unfinished.number,
                    results=counted(missing, "result"),
                )
            )
        return pair_round(
            change,
            id,
            date=forms.day("date", allow_future=True),
            # Those whom the page showed, even if the round is for another day than today's check-ins.
            presence=_attendance(change, id) if schedule.system.pairs_by_attendance else None,
            lots=forms.ticked(Field.LOTS),
            casual=forms.ticked(Field.CASUAL),
        )

    return carry_out(step, lambda: _page(id), lambda held: address_of("boards.boards", held.key))


def _mark(change: Change, event_id: int | None, players: Iterable[int], presence: Presence) -> None:
    if event_id is None:
        check_in(change, players, change.today, here=presence == Presence.HERE)
        return
    marks, entered = dict.fromkeys(players, presence), _attendance(change, event_id)
    if presence != Presence.ABSENT and (new := [player for player in marks if player not in entered]):
        enter_players(change, event_id, new)
    if not schedule_of(change, event_id).system.pairs_by_attendance:
        return
    # A mark overrules the check-in, so somebody who is unticked gets one only if they would be here without it.
    mark_presence(change, event_id, dict.fromkeys(marks), change.today)
    unmarked = _attendance(change, event_id)
    needed = [player for player in marks if presence != Presence.ABSENT or unmarked.get(player) == Presence.HERE]
    mark_presence(change, event_id, dict.fromkeys(needed, presence), change.today)


def _attendance(ledger: Ledger, event_id: int | None) -> dict[int, Presence]:
    if event_id is not None:
        return attendance_of(ledger, event_id, ledger.today)
    return dict.fromkeys(_members(ledger), Presence.ABSENT) | dict.fromkeys(
        who_is_here(ledger, ledger.today), Presence.HERE
    )


def _members(ledger: Ledger) -> list[int]:
    return [each.id for each in ledger.roster if each.membership == MEMBER and not each.erased]


def _came_last_time(schedule: Schedule) -> set[int]:
    marks = schedule.marks.get(schedule.last_paired, {})
    marked = {player for player, mark in marks.items() if mark.presence == Presence.HERE}
    return marked | schedule.round(schedule.last_paired).seated


def _list_of(ledger: Ledger, event_id: int | None) -> ListName:
    return ledger.evening.list_name if event_id is None else schedule_of(ledger, event_id).list_name


def _on_the_page(event_id: int | None, step: Callable[[Change], None]) -> ResponseReturnValue:
    return carry_out(step, lambda: _page(event_id), lambda _: url_for(".players", id=event_id))


def _tiles(ledger: Ledger, event_id: int | None, states: Mapping[int, Presence | None]) -> list[Tile]:
    figures = shown_figures(ledger, states, _list_of(ledger, event_id), ledger.this_month)
    tiles = [Tile(each, figures[each], state) for each, state in states.items() if not ledger.roster[each].erased]
    return sorted(tiles, key=lambda tile: (alphabetical(ledger.roster.name(tile.player)), tile.player))


def _page(event_id: int | None) -> str:
    with viewing() as ledger:
        attendance = _attendance(ledger, event_id)
        shared: dict[str, object] = {"names": player_names(ledger), "stamp": stamp(ledger, attendance), "id": event_id}
        shared |= {"evening": ledger.evening}
        if event_id is None:
            return render(
                "attendance.html",
                schedule=None,
                tiles=_tiles(ledger, None, attendance),
                waiting=len(waiting_for_a_game(ledger, ledger.today)),
                rounds=current_rounds_on(ledger, ledger.today),
                **shared,
            )
        schedule = schedule_of(ledger, event_id)
        others: dict[int, Presence | None] = dict.fromkeys(_members(ledger))
        others |= dict.fromkeys(schedule.entrants, Presence.WITHDRAWN)
        coming, last = schedule.round(round_to_pair(schedule, ledger.today)), schedule.round(schedule.last_paired)
        return render(
            "attendance.html",
            schedule=schedule,
            tiles=_tiles(ledger, event_id, {**others, **attendance}),
            by_attendance=schedule.system.pairs_by_attendance,
            coming=coming,
            booked=booked_for_the_next(ledger, event_id),
            unfinished=last if boards_in_play(last) else None,
            progress=progress_of(ledger, event_id),
            **shared,
        )
