"""Recording and correcting single games."""

from collections.abc import Mapping
from typing import Any

from app.domain.errors import Refusal
from app.domain.limits import MAX_ID, MAX_ROUND
from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day, month_in_words
from app.domain.names import name_key
from app.domain.results import BYE_OF_KIND, BYES, Result
from app.ledger.events.steps import event_or_new, warn_of_games_outside
from app.ledger.games.comparison import differences
from app.ledger.games.periods import corrected, dates_of, place_new, rewrite
from app.ledger.players.steps import add_player
from app.ledger.ratings.game_value import worth_in_words
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.rating.placement import is_outside, own_placement
from app.readers.records import DATE_GIVEN, DATE_INFERRED
from app.readers.values.cells import is_bye
from app.storage import games
from app.storage.games import StoredGame
from app.storage.models import Event


def add_game(
    change: Change,
    white: str,
    black: str,
    result: Result,
    *,
    date: Day | None = None,
    list_name: ListName | None = None,
    event: str | None = None,
    round_number: int | None = None,
    rated: bool = True,
    new: bool = False,
    again: bool = False,
    restate: bool = False,
) -> int:
    players = _players(change, white, black, new)
    held_in = event_or_new(change, event, list_name) if event else None
    game = _unplaced(change, *players, result, date or change.today, list_name, held_in, round_number)
    game = game._replace(rated=rated)
    _check(change, game)
    if not again:
        _look_for_a_repeat(change, game)
    game = _enter(change, game, restate)
    change.report("game add", f"Game {game.id}: {game_in_words(change, game)}.", game.players)
    if not change.is_closed(game.period):
        change.say(worth_in_words(change, game))
    return game.id


def add_bye(
    change: Change,
    name: str,
    event: str,
    round_number: int,
    kind: str = "pairing",
    *,
    date: Day | None = None,
    restate: bool = False,
) -> int:
    player, held_in = change.roster.find(name), event_or_new(change, event, None)
    in_round = _round_of(change, held_in.id, round_number)
    if other := next((game for game in in_round if player.id in game.players), None):
        raise Refusal(
            f"{player.name} is already in round {round_number}: game {other.id}, {game_in_words(change, other)}. "
            f"Check the round, or void that with `clubledger game void {other.id}`."
        )
    day = date or max((game.date for game in in_round), default=min(held_in.end_date or change.today, change.today))
    list_name = in_round[0].list_name if in_round else None
    bye = _unplaced(change, player.id, None, BYE_OF_KIND[kind], day, list_name, held_in, round_number)
    _check(change, bye)
    bye = bye._replace(colours_known=False, date_source=DATE_GIVEN if date else DATE_INFERRED)
    # A bye moves no rating, so it can stand in its own month however old that is.
    bye = _enter(change, bye, restate or change.is_closed(bye.period))
    change.report("game bye", f"Game {bye.id}: {game_in_words(change, bye)}.", bye.players)
    return bye.id


def edit_game(change: Change, game_id: int, edits: Mapping[str, Any]) -> None:
    """`edits` may hold white, black, result, date, list_name, event, round and rated. None clears event or round."""
    old = find_game(change, game_id)
    if old.voided:
        raise Refusal(f"Game {old.id} is void. Bring it back first with `clubledger game unvoid {old.id}`.")
    fields = {field: edits[field] for field in ("result", "date", "list_name", "round", "rated") if field in edits}
    for side in ("white", "black"):
        if side in edits:
            fields[f"{side}_id"] = change.roster.find(edits[side]).id
    if "event" in edits:
        list_name = fields.get("list_name", old.list_name)
        fields["event_id"] = event_or_new(change, edits["event"], list_name).id if edits["event"] else None
    new = old._replace(**fields)
    if new == old:
        change.say(f"Game {old.id} is like that already: {game_in_words(change, old)}.")
        return
    if new.date != old.date:
        new = new._replace(date_source=DATE_GIVEN)
    _check(change, new)
    new = corrected(change, old, new)
    _require_a_reason(change, old, new)
    games.keep_version(change.store, old, change.log_id, was_wrong=True)
    rewrite(change, [(old, new)])
    _warn_if_outside(change, new)
    summary = f"Game {old.id} was: {game_in_words(change, old)}.\nGame {old.id} is now: {game_in_words(change, new)}."
    change.report("game edit", summary, {*old.players, *new.players})


def set_void(change: Change, game_id: int, *, voided: bool) -> None:
    game = find_game(change, game_id)
    if game.voided == voided:
        change.say(f"Game {game.id} is {'void already' if voided else 'not void'}.")
        return
    if any(change.roster[player].merged_into for player in game.players):
        raise Refusal(f"The players of game {game.id} were merged into one. Use `clubledger player unmerge` first.")
    _require_a_reason(change, game)
    rewrite(change, [(game, game._replace(voided=voided))])
    summary = f"Game {game.id} {'is void' if voided else 'counts again'}: {game_in_words(change, game)}."
    change.report("game void" if voided else "game unvoid", summary, game.players)


def find_game(ledger: Ledger, game_id: int) -> StoredGame:
    if 0 < game_id < MAX_ID and (found := games.games_with_ids(ledger.store, [game_id])):
        return found[0]
    raise Refusal(f"There is no game {game_id}. `clubledger game list` shows the ids.")


def game_in_words(ledger: Ledger, game: StoredGame) -> str:
    name = ledger.roster.name
    if game.black_id is None:
        parts = [f"{name(game.white_id)} has a bye ({game.result.removeprefix('bye-')})"]
    else:
        parts = [f"{name(game.white_id)} {game.result} {name(game.black_id)}"]
    parts += [game.date, game.list_name]
    if game.event_id:
        parts.append(ledger.store.value("SELECT name FROM events WHERE id = ?", [game.event_id]))
    if game.round:
        parts.append(f"round {game.round}")
    return ", ".join(parts if game.rated or game.black_id is None else [*parts, "unrated"])


def _players(change: Change, white: str, black: str, new: bool) -> tuple[int, int]:
    """Both are looked up before either is added, so that Black's name is never taken for a part of a new White's."""
    known = _known_player(change, white, new), _known_player(change, black, new)
    white_id = known[0] or add_player(change, white).id
    return white_id, known[1] or (white_id if name_key(white) == name_key(black) else add_player(change, black).id)


def _known_player(change: Change, name: str, new: bool) -> int | None:
    # "bye" must not find Byers.
    if found := change.roster.search(name, whole_words=new or is_bye(name)):
        return found.id
    if is_bye(name):
        raise Refusal("A bye is no player. Record one with `clubledger game bye`.")
    if not new:
        raise change.roster.unknown(name, "If this is a new player, add --new.", ["--new"])
    return None


def _round_of(ledger: Ledger, event: int | None, round_number: int | None) -> list[StoredGame]:
    return list(games.select_games(ledger.store, "event_id = ? AND round = ? AND NOT voided", [event, round_number]))


def _unplaced(
    change: Change,
    white: int,
    black: int | None,
    result: Result,
    date: Day,
    list_name: ListName | None,
    event: Event | None,
    round_number: int | None,
) -> StoredGame:
    event_id = event.id if event else None
    list_name = list_name or (event.list_name if event else None) or CLASSICAL
    period, basis = own_placement(date, *dates_of(change, event_id))
    return StoredGame(
        games.next_game_id(change.store), date, list_name, white, black, result, event_id, round_number,
        rated=True, colours_known=True, date_source=DATE_GIVEN, period=period, basis=basis, voided=False,
        import_id=None,
    )  # fmt: skip


def _enter(change: Change, game: StoredGame, restate: bool) -> StoredGame:
    own = own_placement(game.date, *dates_of(change, game.event_id))
    period, basis = place_new(change, own, restate=restate)
    game = game._replace(period=period, basis=basis)
    games.insert_games(change.store, [game])
    if period != own.period and game.is_to_be_rated:
        change.warn(
            f"{month_in_words(own.period)} is closed, so this late game is rated in {month_in_words(period)}, "
            f"from the ratings of {month_in_words(basis)}."
        )
    _warn_if_outside(change, game)
    return game


def _check(change: Change, game: StoredGame) -> None:
    if game.white_id == game.black_id:
        raise Refusal(f"{change.roster.name(game.white_id)} cannot play against themselves. Name two players.")
    if (game.black_id is None) != (game.result in BYES):
        raise Refusal("A bye has no opponent, and a game has one. Void this with `clubledger game void`, and add anew.")
    if game.date > change.today:
        raise Refusal(f"{game.date} is in the future. Record a game once it has been played.")
    if game.round is not None and not 1 <= game.round <= MAX_ROUND:
        raise Refusal(f"{game.round} is not a round. Give one from 1 to {MAX_ROUND}.")


def _look_for_a_repeat(change: Change, game: StoredGame) -> None:
    """People correct a result by typing it again. Two fast games in an evening, or a return game, are no cause."""
    suspects = [
        other
        for other in _round_of(change, game.event_id, game.round)
        if other.players == game.players or (other.black_id is None and other.white_id in game.players)
    ]
    for other in games.games_of_player(change.store, game.white_id, game.basis - 2):
        if other.voided:
            continue
        if not (differing := differences(game, other)):
            raise Refusal(
                f"That is already game {other.id}: {game_in_words(change, other)}. "
                "If they played again with the same result, add --again.",
                ["--again"],
            )
        if game.list_name == CLASSICAL and differing <= {"result", "colours", "event", "round"}:
            suspects.append(other)
    if suspects:
        other = suspects[0]
        change.warn(
            f"There is also game {other.id}: {game_in_words(change, other)}. Both count. "
            f"If the new one replaces it, use `clubledger game void {other.id}`."
        )


def _require_a_reason(change: Change, *versions: StoredGame) -> None:
    period = min(game.period for game in versions)
    if change.is_closed(period) and not change.reason:
        raise Refusal(
            f"{month_in_words(period)} is closed, so this restates published lists. Say why with --reason TEXT.",
            ["--reason"],
        )


def _warn_if_outside(change: Change, game: StoredGame) -> None:
    if game.event_id and is_outside(game.date, *dates_of(change, game.event_id)):
        warn_of_games_outside(change, change.session.get_one(Event, game.event_id), 1)
