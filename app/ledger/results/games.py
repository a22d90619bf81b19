"""Recording and correcting single games."""

from collections.abc import Sequence
from typing import TypedDict

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, ListName
from app.domain.messages import Message
from app.domain.months import Day, month_in_words
from app.domain.references import GameRef
from app.domain.remedies import Action, Do, Field
from app.domain.results import PAIRING_BYE, DateSource, Result
from app.ledger.door import NOTHING_SAID, Arrival, Door, Finding, Said, Seat, on_its_board, typed_row
from app.ledger.events.leftovers import retire_leftovers
from app.ledger.events.queries import get_event
from app.ledger.events.steps import warn_of_games_outside
from app.ledger.games.periods import corrected, dates_of, place_new, rewrite
from app.ledger.games.queries import find_game, game_in_words, summary_of
from app.ledger.games.rows import Row, row_of
from app.ledger.games.steps import check_game, require_a_reason, unplaced_game
from app.ledger.log.deeds.games import ByeAdded, GameAdded, GameEdited
from app.ledger.ratings.game_value import worth_in_words
from app.ledger.results.newcomers import hide_if_only_mistyped
from app.ledger.results.second_games import question_about
from app.ledger.results.ties import seat_corrected_winners, seat_its_winner
from app.ledger.rounds.filling import board_awaiting, doubts_about_round
from app.ledger.rounds.queries import night_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.rating.placement import is_outside, own_placement
from app.storage import game_versions, games, sheets
from app.storage.games import StoredGame


class GameEdits(TypedDict, total=False):
    """None takes the game out of its event or round."""

    white_id: int
    black_id: int
    result: Result
    date: Day
    list_name: ListName
    event_id: int | None
    round: int | None
    rated: bool


def add_game(
    change: Change,
    white: int,
    black: int,
    result: Result,
    *,
    date: Day | None = None,
    list_name: ListName | None = None,
    event_id: int | None = None,
    round_number: int | None = None,
    rated: bool = True,
    said: Said = NOTHING_SAID,
    restate: bool = False,
) -> int:
    if event_id is not None:
        get_event(change, event_id)
    row = typed_row((white, black), result, date or change.today, list_name, event_id, round_number)
    row = row._replace(rated=rated and None, date_source=DateSource.GIVEN if date else DateSource.STAND_IN)
    return admit(change, Arrival(row), said, restate=restate)


def admit(
    change: Change,
    arrival: Arrival,
    said: Said = NOTHING_SAID,
    *,
    restate: bool = False,
    batch: Door | None = None,
) -> int:
    """Stores the result where the door puts it, and gives its game's id. What the door asks is raised as `Unplaced`.

    Results that each have their own board may share one door as a `batch`, and nothing is then said that needs their
    event to be read again.
    """
    row = arrival.row
    check_game(change, _as_a_game(change, row))
    door = batch or Door(change, [row])
    place = door.place(arrival, said)
    seat = place.seats[0] if place.seats else None
    if place.finding is Finding.IS_STORED and said.same_game:
        game = place.games[0]
        return _take_as_stored(change, game, row, None if door.is_on_a_board(game, row) else seat)
    if place.finding not in (Finding.FILLS_A_BOARD, Finding.IS_NEW):
        raise question_about(change, door, row, place)
    if seat and not arrival.seat:
        sentence = "This is their game on board {number} of {round}."
        change.say(Message(sentence, code="fills-a-board", number=seat.board.number, round=seat.round.title))
        if seat.board.game:
            edit_game(change, seat.board.game.id, {"result": row.result})
            return seat.board.game.id
    game = _as_a_game(change, on_its_board(row, seat) if seat else row)
    if not (seat or said.again or said.on_board is False or arrival.from_the_hall):
        _warn_of_a_repeat(change, game, place.resembling)
    game = _enter(change, game, restate)
    sheets.judge_doubles(change.store, [(game.id, other.id) for other in place.ruled_out], are_one=False)
    if not (seat or game.event_id):
        keep_off_the_boards(change, game)
    change.tell(GameAdded(summary_of(change, game)))
    if not batch:
        seat_its_winner(change, game)
        _warn_of_its_round(change, game)
        if not change.is_closed(game.period):
            change.say(worth_in_words(change, game))
    return game.id


def keep_off_the_boards(change: Change, game: StoredGame) -> None:
    """A casual board takes the next game of its two. Where that was this one, it waits on for a later one."""
    for board in night_of(change, game.date).boards:
        if board.stored and board.game and board.game.id == game.id:
            board.stored.after_game = game.id


def _as_a_game(change: Change, row: Row) -> StoredGame:
    list_name = row.list_name or (None if row.event_id else change.casual_list(row.date))
    game = unplaced_game(change, row.white_id, row.black_id, row.result, row.date, list_name, row.event_id, row.round)
    return game._replace(rated=row.rated is not False)


def _take_as_stored(change: Change, game: StoredGame, row: Row, seat: Seat | None) -> int:
    """The game moves onto the board that awaits it."""
    if seat is None:
        sentence = "That is game {id}, which stays as it is: {game}."
        change.say(Message(sentence, code="stays-as-stored", id=game.id, game=game_in_words(change, game)))
        return game.id
    if stored := seat.board.stored:
        stored.after_game = min(stored.after_game, game.id - 1)
    key = seat.round.key
    day = key.night or (game.date if row_of(game).is_dated else row.date)
    edit_game(
        change, game.id, {"date": day, "list_name": seat.list_name, "event_id": key.event_id, "round": key.number}
    )
    return game.id


def add_bye(
    change: Change,
    player: int,
    event_id: int,
    round_number: int,
    result: Result = PAIRING_BYE,
    *,
    date: Day | None = None,
    restate: bool = False,
) -> int:
    event, in_round = get_event(change, event_id), _round_of(change, event_id, round_number)
    if other := next((game for game in in_round if player in game.players), None):
        raise Refusal(
            "{name} is already in round {round}: game {id}, {game}. Check the round, or void that with {void}.",
            Field.ROUND,
            code="already-in-round",
            name=change.roster.name(player),
            round=round_number,
            id=other.id,
            game=game_in_words(change, other),
            void=Do(Action.VOID_GAME, GameRef(other.id)),
        )
    day = date or max((game.date for game in in_round), default=min(event.end_date or change.today, change.today))
    list_name = in_round[0].list_name if in_round else None
    bye = unplaced_game(change, player, None, result, day, list_name, event_id, round_number)
    check_game(change, bye)
    bye = bye._replace(colours_known=False, date_source=DateSource.GIVEN if date else DateSource.INFERRED)
    # A bye moves no rating, so it can stand in its own month however old that is.
    bye = _enter(change, bye, restate or change.is_closed(bye.period))
    _warn_of_its_round(change, bye)
    change.tell(ByeAdded(summary_of(change, bye)))
    return bye.id


def edit_game(change: Change, game_id: int, edits: GameEdits) -> None:
    old = find_game(change, game_id)
    if old.voided:
        raise Refusal(
            "Game {id} is void. Bring it back first with {unvoid}.",
            code="game-void",
            id=old.id,
            unvoid=Do(Action.UNVOID_GAME, GameRef(old.id)),
        )
    new = old._replace(**edits)
    if new == old:
        change.say(f"Game {old.id} is like that already: {game_in_words(change, old)}.")
        return
    if new.date != old.date:
        new = new._replace(date_source=DateSource.GIVEN)
    check_game(change, new)
    if "round" not in edits and (new.event_id, new.players) != (old.event_id, old.players):
        board = board_awaiting(change, new)
        new = new._replace(round=board.key.round.number) if board else new
    new = corrected(change, old, new)
    require_a_reason(change, old, new)
    game_versions.keep_version(change.store, old, change.log_id, was_wrong=True)
    rewrite(change, [(old, new)])
    _warn_if_outside(change, new)
    if (new.event_id, new.round, new.players) != (old.event_id, old.round, old.players):
        _warn_of_its_round(change, new)
    change.tell(GameEdited(summary_of(change, old), summary_of(change, new)))
    seat_corrected_winners(change, [(old, new)])
    retire_leftovers(change, [(old, new)])
    for player in sorted(set(old.players) - set(new.players)):
        hide_if_only_mistyped(change, player)


def _round_of(ledger: Ledger, event_id: int | None, round_number: int | None) -> list[StoredGame]:
    """The games come in the order of entry."""
    if event_id is None or round_number is None:
        return []
    return sorted(games.find_games(ledger.store, event_id=event_id, round_number=round_number), key=lambda g: g.id)


def _enter(change: Change, game: StoredGame, restate: bool) -> StoredGame:
    own = own_placement(game.date, *dates_of(change, game.event_id))
    period, basis = place_new(change, own, restate=restate)
    game = game._replace(period=period, basis=basis)
    games.insert_game(change.store, game)
    if period != own.period and game.is_to_be_rated:
        change.warn(
            Message(
                "{month} is closed, so this late game is rated in {rated_in}, from the ratings of {basis}.",
                code="late-game",
                month=month_in_words(own.period),
                rated_in=month_in_words(period),
                basis=month_in_words(basis),
            )
        )
    _warn_if_outside(change, game)
    return game


def _warn_of_a_repeat(change: Change, game: StoredGame, resembling: Sequence[StoredGame]) -> None:
    """People correct a result by typing it again. Two fast games in an evening, or a return game, are no cause."""
    suspects = [
        other
        for other in _round_of(change, game.event_id, game.round)
        if other.players == game.players or (other.black_id is None and other.white_id in game.players)
    ]
    suspects += [other for other in resembling if other.list_name == game.list_name == CLASSICAL]
    if suspects:
        other = suspects[0]
        change.warn(
            Message(
                "There is also game {id}: {game}. Both count. If the new one replaces it, use {void}.",
                code="another-game-counts-too",
                id=other.id,
                game=game_in_words(change, other),
                void=Do(Action.VOID_GAME, GameRef(other.id)),
            )
        )


def _warn_of_its_round(change: Change, game: StoredGame) -> None:
    for doubt in doubts_about_round(change, game.event_id, game.round, game.players, game.id):
        change.warn(doubt)


def _warn_if_outside(change: Change, game: StoredGame) -> None:
    if game.event_id and is_outside(game.date, *dates_of(change, game.event_id)):
        warn_of_games_outside(change, get_event(change, game.event_id), 1)
