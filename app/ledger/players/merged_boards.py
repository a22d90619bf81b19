"""The boards of two entries that are merged."""

from app.domain.errors import Refusal
from app.domain.references import MatchRef, PlayerRef
from app.domain.remedies import Action, Do, Field, Fill
from app.ledger.rounds.queries import night_of
from app.ledger.rounds.records import Round
from app.ledger.rounds.schedule import schedule_of
from app.ledger.transaction.change import Change
from app.storage import leagues, rounds
from app.storage.models import Player


def make_room_on_the_boards(change: Change, duplicate: Player, kept: Player) -> None:
    """Nobody plays two games at once. A round robin's boards that a withdrawal left out are given up."""
    both = {duplicate.id, kept.id}
    _refuse_one_card(change, duplicate, kept)
    theirs = {
        board
        for player in both
        for side in ("white_id", "black_id")
        for board in rounds.boards_with(change.store, **{side: player})
    }
    _refuse_two_seats(night_of(change, change.today), duplicate, kept)
    # A casual board of an earlier night has lapsed, and could not seat one person on both sides.
    going = [board for board in theirs if board.night and {board.white_id, board.black_id} == both]
    for event_id in sorted({board.event_id for board in theirs if board.event_id}):
        schedule = schedule_of(change, event_id)
        for held in schedule.paired:
            _refuse_two_seats(held, duplicate, kept)
        left_out = {player for player, entrant in schedule.entrants.items() if entrant.left_out}
        if both <= schedule.entrants.keys():
            hidden = theirs - {board.stored for held in schedule.paired for board in held.boards}
            going += [
                each
                for each in hidden
                if each.event_id == event_id and both & left_out & {each.white_id, each.black_id}
            ]
    change.store.delete(*going)


def _refuse_one_card(change: Change, duplicate: Player, kept: Player) -> None:
    if shared := leagues.matches_seating(change.store, duplicate.id) & leagues.matches_seating(change.store, kept.id):
        raise Refusal(
            "{duplicate} and {kept} are both on the card of match {id}, so they are two people. If the card is wrong, "
            "correct it first: {card}.",
            code="both-on-one-card",
            duplicate=duplicate.name,
            kept=kept.name,
            id=min(shared),
            card=Do(Action.SET_BOARD, MatchRef(min(shared))),
        )


def _refuse_two_seats(held: Round, duplicate: Player, kept: Player) -> None:
    boards = held.outstanding if held.system.rounds_are_days else held.boards
    seats = [[board for board in boards if player.id in board.players] for player in (duplicate, kept)]
    waiting = [board for own in seats for board in own if not board.game]
    if not all(seats) or not waiting:
        return
    sentence = "{duplicate} and {kept} both have a casual board tonight. Cancel board {number} on the desk first."
    way_out = None
    if held.event and held.system.pairs_all_at_once:
        sentence = "{duplicate} and {kept} both have a board in {title}. First leave one out of the table: {way_out}."
        way_out = Do(Action.WITHDRAW_PLAYERS, held.event.ref, PlayerRef(duplicate.id), Fill(Field.LEAVE_OUT))
    elif held.event:
        sentence = (
            "{duplicate} and {kept} both have a board in {title}. First cancel board {number}, swap somebody else "
            "into it, or take the round back with {way_out}."
        )
        way_out = Do(Action.UNPAIR_ROUND, held.event.ref)
    raise Refusal(
        sentence,
        code="both-have-a-board",
        duplicate=duplicate.name,
        kept=kept.name,
        title=held.title,
        number=waiting[0].number,
        way_out=way_out,
    )
