"""What a board's result means in a knockout: who goes on, and whether there is a replay."""

from collections.abc import Iterable, Sequence

from app.domain.boards import Presence
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.references import GameRef, PlayerRef
from app.domain.remedies import Action, Do, Field, Fill
from app.domain.results import DRAW, Result
from app.ledger.events.queries import get_event
from app.ledger.games.rows import outcome
from app.ledger.log.deeds.rounds import BoardCancelled, SeatsSwapped, SentThrough
from app.ledger.rounds.play import bracket_in
from app.ledger.rounds.records import Board, Round
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.transaction.change import Change
from app.pairing.records import Ground, Reason
from app.standings.knockout import Tie, judged
from app.storage import games, rounds
from app.storage.games import StoredGame
from app.storage.rounds import Mark
from app.systems.catalogue import system_in_effect


def require_a_drawn_tie(change: Change, held: Round, board: Board, result: Result, through: int) -> None:
    if not held.system.eliminates or result != DRAW:
        raise Refusal(
            "Somebody is sent through only after a draw in a knockout.", Field.THROUGH, code="through-needs-a-drawn-tie"
        )
    if through not in board.players:
        white, black = map(change.roster.name, board.players)
        raise Refusal(
            "Board {number} is {white} against {black}. Name one of them.",
            Field.THROUGH,
            code="not-on-the-board",
            number=board.number,
            white=white,
            black=black,
        )


def draw_before(held: Round, board: Board) -> Board | None:
    """`draw_before` gives the drawn board that this one is to replay, as long as this one has no game."""
    if board.game or not held.system.eliminates:
        return None
    theirs = [each for each in held.boards if each.game and each.is_between(*board.players)]
    return theirs[-1] if theirs and theirs[-1].result == DRAW else None


def set_through(change: Change, held: Round, board: Board, through: int | None) -> None:
    assert held.event and held.number
    for player in board.players:
        rounds.set_mark(change.store, held.event.id, held.number, player, Mark(Presence.HERE, player == through))


def follow_the_tie(change: Change, held: Round, board: Board, through: int | None) -> None:
    """`held` is the round as it was before the result."""
    assert held.event and held.number
    set_through(change, held, board, through)
    if through is not None or not held.through.isdisjoint(board.players):
        change.tell(SentThrough(held.named, board.number, None if through is None else PlayerRef(through)))
    if through is not None:
        replays = [each for each in held.outstanding if each != board and each.is_between(*board.players)]
        change.store.delete(*(each.stored for each in replays))
        _seat_the_winner(change, schedule_of(change, held.event.id), held.number, board.players, through)
    schedule = schedule_of(change, held.event.id)
    for replay in schedule.round(held.number).outstanding:
        if replay.is_between(*board.players):
            change.say(f"They replay on board {replay.number}, where {change.roster.name(replay.white)} has White.")
    for ties in bracket_in(change, schedule)[held.number - 1 : held.number]:
        losers = {player for tie in ties if tie.settled for player in tie.players if player != tie.winner}
        for loser in losers & set(board.players) & schedule.round(held.number + 1).seated:
            change.warn(
                Message(
                    "{name} is now out, but was paired in the next round. Clear its results, and use {unpair}.",
                    code="out-but-paired",
                    name=change.roster.name(loser),
                    unpair=Do(Action.UNPAIR_ROUND, held.event.ref),
                )
            )


def seat_corrected_winners(change: Change, pairs: Iterable[tuple[StoredGame, StoredGame]]) -> None:
    """Each pair is a game before and after it was rewritten."""
    for old, new in pairs:
        if (outcome(new), new.event_id, new.round) != (outcome(old), old.event_id, old.round):
            seat_its_winner(change, new)


def seat_its_winner(change: Change, game: StoredGame) -> None:
    if not (game.event_id and game.round and game.black_id):
        return
    if system_in_effect(get_event(change, game.event_id).system).eliminates:
        _seat_the_winner(change, schedule_of(change, game.event_id), game.round, (game.white_id, game.black_id))


def seat_imported_winners(change: Change, event_id: int, import_id: int) -> None:
    """Where the file has a later game of either player, it says itself who went on."""
    if not system_in_effect(get_event(change, event_id).system).eliminates:
        return
    schedule = schedule_of(change, event_id)
    new = [(game.round, game) for game in schedule.games if game.import_id == import_id and game.round]
    last_round = {player: number for number, game in sorted(new) for player in game.players}
    for number, game in new:
        if number < schedule.last_paired and all(last_round[player] == number for player in game.players):
            seat_its_winner(change, game)


def _seat_the_winner(
    change: Change, schedule: Schedule, number: int, players: tuple[int, int], through: int | None = None
) -> None:
    """A corrected winner takes the seat that the other had in a later round, unless that has been played."""
    name = change.roster.name
    meetings = tuple(each.meeting for each in schedule.round(number).boards if each.is_between(*players))
    played = tuple(each for each in meetings if each.result) if through else meetings
    tie = judged(Tie(players, played), [through] if through else [])
    later = [each for later_number, each in schedule.rounds.items() if later_number > number]
    if (winner := tie.winner) is None:
        if tie.settled:
            _put_both_out(change, schedule.round(number), later, players)
        return
    if through not in (None, winner):
        sentence = "{name} has won this tie at the board. Correct that game, or take its result back."
        raise Refusal(sentence, Field.THROUGH, code="tie-is-won", name=name(winner))
    [loser] = set(players) - {winner}
    if any(winner in each.seated for each in later):
        return
    for held, seat in _unplayed_seats(change, later, loser):
        if stored := seat.stored:
            stored.white_id, stored.black_id = (winner if each == loser else each for each in seat.players)
            stored.reason, stored.after_game = Reason(Ground.BY_HAND), games.next_game_id(change.store) - 1
            change.tell(SeatsSwapped(held.named, PlayerRef(winner), PlayerRef(loser)))


def _put_both_out(change: Change, held: Round, later: Sequence[Round], players: tuple[int, int]) -> None:
    """After a double forfeit, whoever was to meet one of the two goes on without a game."""
    if not held.through.isdisjoint(players):
        set_through(change, held, next(each for each in held.boards if each.is_between(*players)), None)
    seats = {seat.key: (its, seat) for player in players for its, seat in _unplayed_seats(change, later, player)}
    for its, seat in seats.values():
        change.store.delete(seat.stored)
        change.tell(BoardCancelled(its.named, seat.number, PlayerRef(seat.white), PlayerRef(seat.black)))


def _unplayed_seats(change: Change, later: Sequence[Round], loser: int) -> list[tuple[Round, Board]]:
    seats = [(held, each) for held in later for each in held.boards if loser in each.players]
    if played_on := [each.game for _, each in seats if each.game]:
        raise Refusal(
            "This puts {loser} out, who has a result in round {round} since. Take that back first with "
            "{void}. If it was played and is to stay rated, take it out of the event with {edit}.",
            code="next-round-played",
            loser=change.roster.name(loser),
            round=played_on[-1].round,
            void=Do(Action.VOID_GAME, GameRef(played_on[-1].id)),
            edit=Do(Action.EDIT_GAME, GameRef(played_on[-1].id), Fill(Field.EVENT, "none")),
        )
    return seats
