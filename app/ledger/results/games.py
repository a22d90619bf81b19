"""Recording and correcting single games."""

from collections.abc import Callable
from typing import TypedDict

from app.domain.date_sources import DateSource
from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL, ListName
from app.domain.messages import Message
from app.domain.months import Day, month_in_words
from app.domain.references import GameRef
from app.domain.remedies import Action, Do, Field
from app.domain.results import PAIRING_BYE, Result
from app.ledger.events.leftovers import retire_leftovers
from app.ledger.events.queries import get_event
from app.ledger.events.steps import warn_of_games_outside
from app.ledger.games.comparison import differences
from app.ledger.games.periods import corrected, dates_of, place_new, rewrite
from app.ledger.games.queries import find_game, game_in_words, summary_of
from app.ledger.games.steps import check_game, require_a_reason, unplaced_game
from app.ledger.log.deeds.games import ByeAdded, GameAdded, GameEdited, GameSummary
from app.ledger.ratings.game_value import worth_in_words
from app.ledger.results.second_games import already_entered, identical_games
from app.ledger.rounds.filling import board_awaiting, doubts_about_round
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.rating.placement import is_outside, own_placement
from app.storage import game_versions, games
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
    again: bool = False,
    restate: bool = False,
    told_as: Callable[[GameSummary], GameAdded] = GameAdded,
) -> int:
    if event_id is not None:
        get_event(change, event_id)
    game = unplaced_game(change, white, black, result, date or change.today, list_name, event_id, round_number)
    game = game._replace(rated=rated)
    check_game(change, game)
    board = board_awaiting(change, game)
    if not again:
        _look_for_a_repeat(change, game, expected=board is not None)
    if board:
        if round_number not in (None, board.key.round.number):
            change.say(f"This is their outstanding game of round {board.key.round.number}, and counts in that round.")
        game = game._replace(round=board.key.round.number)
    game = _enter(change, game, restate)
    _warn_of_its_round(change, game)
    change.tell(told_as(summary_of(change, game)))
    if not change.is_closed(game.period):
        change.say(worth_in_words(change, game))
    return game.id


def add_awaited_game(change: Change, game: StoredGame) -> int:
    """The caller has this game's outstanding board at hand, so its event need not be read again."""
    check_game(change, game)
    game = _enter(change, game, restate=False)
    change.tell(GameAdded(summary_of(change, game)))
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
    retire_leftovers(change, [(old, new)])


def _round_of(ledger: Ledger, event_id: int | None, round_number: int | None) -> list[StoredGame]:
    """In the order of entry."""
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


def _look_for_a_repeat(change: Change, game: StoredGame, *, expected: bool) -> None:
    """People correct a result by typing it again. Two fast games in an evening, or a return game, are no cause."""
    suspects = [
        other
        for other in _round_of(change, game.event_id, game.round)
        if other.players == game.players or (other.black_id is None and other.white_id in game.players)
    ]
    if twins := identical_games(change, game):
        raise already_entered(change, twins[0])
    if game.list_name == CLASSICAL:
        suspects += [
            other
            for other in games.games_of_player(change.store, game.white_id, game.basis - 2)
            if not other.voided and differences(game, other) <= {"result", "colours", "event", "round"}
        ]
    if suspects and not expected:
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
