"""A round's boards: one click for each result, and changes by hand."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from app.domain.boards import BoardKey, Claim, RoundKey
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.names import alphabetical
from app.domain.remedies import Field
from app.domain.results import DRAW, HALF_BYE, PAIRING_BYE
from app.ledger.endings.running import boards_in_play
from app.ledger.games.queries import latest_games
from app.ledger.hall.statuses import ReportStatus, waiting_reports
from app.ledger.pairing.night import free_to_play, pair_night
from app.ledger.pairing.steps import pair_latecomers
from app.ledger.results.boards import clear_result, day_of_play, enter_result, postpone
from app.ledger.results.ties import draw_before
from app.ledger.rounds.attendance import active_entrants
from app.ledger.rounds.queries import current_rounds_on, get_round, list_of_round, outstanding_boards, progress_of
from app.ledger.rounds.records import Board, Round
from app.ledger.rounds.schedule import schedule_of
from app.ledger.rounds.seats import cancel_board, may_unpair, swap, swap_colours, unpair
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.reports.rounds.reasons import bye_in_words, reason_for_bye, reason_in_words
from app.web.desk.pages import player_names, render
from app.web.desk.questions import answers_given, player_in, typed_result
from app.web.desk.rounds import address_of, asked_round, stamp
from app.web.desk.state import viewing
from app.web.desk.steps import carry_out
from app.web.shared import forms

routes = Blueprint("boards", __name__)

KEPT_IN_VIEW = 200
_POSTPONING = ("p", "postponed")


class Listed(NamedTuple):
    """A `Listed` is a round, with those of its boards that a page shows."""

    round: Round
    boards: Sequence[Board]


@routes.route("/night/round", methods=["GET", "POST"])
@routes.route("/events/<int:id>/round", methods=["GET", "POST"])
def boards(id: int | None = None) -> ResponseReturnValue:
    return _on_the_page(id, _settle_a_board)


@routes.route("/outstanding", methods=["GET", "POST"])
def outstanding() -> ResponseReturnValue:
    def step(change: Change) -> None:
        _settle_a_board(change, asked_round(change, forms.required(forms.number("of"), "of", "Choose a game.")))

    return carry_out(
        step,
        _outstanding_page,
        lambda _: url_for(".outstanding", event=forms.number("event"), since=forms.number("since")),
    )


@routes.post("/night/swap")
@routes.post("/events/<int:id>/swap")
def swap_seats(id: int | None = None) -> ResponseReturnValue:
    def step(change: Change, key: RoundKey) -> None:
        one, other = (forms.required(forms.number(each), each, "Choose two players.") for each in ("one", "other"))
        swap(change, key, change.roster.with_id(one).id, change.roster.with_id(other).id)

    return _on_the_page(id, step)


@routes.post("/night/latecomers")
@routes.post("/events/<int:id>/latecomers")
def latecomers(id: int | None = None) -> ResponseReturnValue:
    def step(change: Change, key: RoundKey) -> None:
        late = [each.id for each in change.roster if forms.ticked(f"late-{each.id}")]
        list_name = list_of_round(change, get_round(change, key))
        for field in filter(forms.ticked, ("player", "opponent")):
            late.append(player_in(change, field, list_name, "Type a name."))
        if id is None:
            pair_night(change, key.night or change.today, players=late, list_name=list_name)
        else:
            bye = (
                PAIRING_BYE if forms.ticked(Field.FULL_POINT) else HALF_BYE if forms.ticked(Field.HALF_POINT) else None
            )
            pair_latecomers(change, key, late, casual=forms.ticked(Field.CASUAL), bye=bye)

    return _on_the_page(id, step)


@routes.post("/night/unpair")
@routes.post("/events/<int:id>/unpair")
def unpair_round(id: int | None = None) -> ResponseReturnValue:
    def step(change: Change) -> None:
        unpair(change, asked_round(change, id))
        change.ask(Message("Take the pairing back? Who is here stays ticked.", code="take-pairing-back"))

    return carry_out(step, lambda: _page(id), lambda _: url_for("attendance.players", id=id))


def _settle_a_board(change: Change, key: RoundKey) -> None:
    """The form names the players that it showed, so that a result never goes to those who sit there now."""
    number, white, black = (
        forms.required(forms.number(each), each, "Choose a board.") for each in ("board", "white-id", "black-id")
    )
    board, seated = BoardKey(key, number), (white, black)
    wish, through = forms.choice("wish", ("postpone", "clear", "turn", "cancel")), forms.number(Field.THROUGH)
    typed_alone = "" if wish or through or forms.ticked("result") else forms.text("typed") or ""
    if wish == "postpone" or typed_alone.lower() in _POSTPONING:
        postpone(change, board, seated=seated)
    elif wish == "clear":
        clear_result(change, board, seated=seated)
    elif wish == "turn":
        swap_colours(change, board, seated=seated)
    elif wish == "cancel":
        cancel_board(change, board, seated=seated)
        change.ask(Message("Cancel this board?", code="cancel-board"))
    else:
        enter_result(
            change,
            board,
            DRAW if through else forms.required(typed_result("typed"), "typed", "Choose the result."),
            seated=seated,
            date=forms.day("played"),
            through=through,
            said=answers_given(),
            restate=forms.ticked(Field.RESTATE),
        )


def _on_the_page(event_id: int | None, step: Callable[[Change, RoundKey], None]) -> ResponseReturnValue:
    def run(change: Change) -> RoundKey:
        step(change, key := asked_round(change, event_id))
        return key

    return carry_out(run, lambda: _page(event_id), lambda key: address_of(".boards", key))


def _days_to_offer(ledger: Ledger, held: Round) -> dict[int, Day]:
    """The days are offered by board, where the game may have been played on another day than its round's."""
    is_past = held.event is not None and (held.date or ledger.today) < ledger.today
    return {board.number: day_of_play(ledger, held, board) for board in held.outstanding if is_past or board.postponed}


def _in_order(ledger: Ledger, players: Iterable[int]) -> list[int]:
    return sorted(players, key=lambda player: alphabetical(ledger.roster.name(player)))


def _page(event_id: int | None) -> str:
    with viewing() as ledger:
        schedule = None if event_id is None else schedule_of(ledger, event_id)
        key, paired = asked_round(ledger, event_id), schedule.paired if schedule else []
        if request.method == "POST" and key.number not in [each.number for each in paired]:
            # It was unpaired since the form was drawn, which the refusal says.
            key = key._replace(number=None)
        held = get_round(ledger, key) if paired or schedule is None else None
        free = free_to_play(ledger, held) if held else {}
        waiting = {player for board in held.outstanding for player in board.players} if held else set()
        byes = [bye.player for bye in held.byes] if held else []
        is_newest = schedule is None or (held is not None and held.number == schedule.last_paired)
        wording = _wording(ledger)
        return render(
            "boards.html",
            id=event_id,
            schedule=schedule,
            held=held,
            in_play=boards_in_play(held) if held else 0,
            days=_days_to_offer(ledger, held) if held else {},
            is_newest=is_newest,
            may_unpair=held is not None and may_unpair(schedule, held),
            takes_latecomers=is_newest and held is not None and held.system.pairs_by_attendance,
            free={player: free[player] for player in _in_order(ledger, free)},
            swappable=_in_order(ledger, {*waiting, *byes, *free}),
            entrants=_in_order(ledger, active_entrants(ledger, schedule)) if schedule else [],
            progress=None if event_id is None else progress_of(ledger, event_id),
            rounds=current_rounds_on(ledger, ledger.today) if schedule is None else [],
            stamp=stamp(ledger, (free, wording["reported"])),
            **wording,
        )


def _outstanding_page() -> str:
    """A game that is entered here stays in view, so that nothing moves under the pointer and a slip can be mended."""
    with viewing() as ledger:
        event_id, latest = forms.number("event"), latest_games(ledger, KEPT_IN_VIEW, voided=True)
        since = forms.number("since")
        since = max((game.id for game in latest), default=0) if since is None else since
        entered = [game for game in latest if game.id > since and game.event_id and game.round and game.black_id]
        keys = {each.board.key.round for each in outstanding_boards(ledger, event_id=event_id)}
        keys |= {
            RoundKey(game.event_id, game.round)
            for game in entered
            if not game.voided and event_id in (None, game.event_id)
        }
        listed = [
            Listed(held, [board for board in held.boards if not board.game or board.game.id > since])
            for held in (get_round(ledger, key) for key in sorted(keys))
        ]
        return render("outstanding.html", listed=listed, event_id=event_id, since=since, **_wording(ledger))


def _reported(ledger: Ledger) -> dict[BoardKey, tuple[ReportStatus, list[Claim]]]:
    """What phones say of the boards that still wait, with the players as each board has them."""
    return {
        board.key: (status, [each if report.players == board.players else each.mirrored for each in claims])
        for report, status, board, _ in waiting_reports(ledger)
        if board
        for claims in [dict.fromkeys(filter(None, (report.white_says, report.black_says)))]
    }


def _wording(ledger: Ledger) -> dict[str, object]:
    names = player_names(ledger)
    called = {player.id: player.name for player in ledger.roster.records.values()} | names
    return {
        "names": names,
        "called": called,
        "reported": _reported(ledger),
        "why": lambda board: reason_in_words(board.reason, called),
        "draw_before": draw_before,
        "bye_in_words": bye_in_words,
        "reason_for_bye": reason_for_bye,
    }
