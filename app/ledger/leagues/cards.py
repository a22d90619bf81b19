"""A match's card. Its boards are ordinary boards, and their results ordinary games."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from app.domain.boards import WHITE, Colour, RoundKey
from app.domain.errors import Refusal
from app.domain.limits import MAX_BOARDS
from app.domain.messages import Message
from app.domain.points import match_score_text
from app.domain.references import PlayerRef
from app.domain.remedies import Action, Blank, Do, Field, Fill
from app.domain.results import BLACK_BY_FORFEIT, DOUBLE_FORFEIT, HALF_POINTS, MIRRORED, WHITE_BY_FORFEIT, Result
from app.ledger.door import NOTHING_SAID, Said
from app.ledger.games.steps import set_void
from app.ledger.leagues.queries import Line, get_match, league_event, match_in_league, usual_colour
from app.ledger.log.deeds.leagues import BoardSeated
from app.ledger.results.games import GameEdits, add_game, edit_game
from app.ledger.transaction.change import Change
from app.storage import games, leagues, rounds
from app.storage.games import StoredGame
from app.storage.models import CardLine, StoredBoard, StoredMatch


class Seating(NamedTuple):
    """One board as it is to be. With nothing in it, the board is cleared."""

    home: int | None = None
    away: int | None = None
    result: Result | None = None
    """The home player's score comes first."""
    home_colour: Colour | None = None


def set_card(
    change: Change, match_id: int, boards: Mapping[int, Seating], *, said: Said = NOTHING_SAID, restate: bool = False
) -> None:
    """The other boards stay as they are. Two who only move to another board keep their game."""
    stored, (_, before) = get_match(change, match_id), match_in_league(change, match_id)
    event, old = league_event(change, stored.event_id), {line.number: line for line in before.lines}
    wanted = {number: _checked(number, each, stored.boards or event.boards) for number, each in sorted(boards.items())}
    changed = {number: each for number, each in wanted.items() if not _is_as_it_was(each, old.get(number))}
    if not changed:
        change.say(Message("The card is like that already.", code="no-change"))
        return
    _refuse_two_boards(change, {number: Seating(line.home, line.away) for number, line in old.items()} | changed)
    replaced = [old[number] for number in changed if number in old]
    give_up_boards(change, stored, replaced)
    _void_imported_defaults(change, stored, replaced)
    for number, each in changed.items():
        change.store.delete(change.store.get(CardLine, (match_id, number)))
        if any(each[:3]):
            colour = (
                each.home_colour or (number in old and old[number].home_colour) or usual_colour(event, before, number)
            )
            default = None if each.home and each.away else each.result
            sides = {"home_id": each.home, "away_id": each.away}
            change.store.add(CardLine(match_id=match_id, number=number, home_colour=colour, result=default, **sides))
        home, away = (PlayerRef(player) if player else None for player in each[:2])
        deed = BoardSeated(match_id, number, home, away, each.result)
        # A game speaks for itself.
        (change.log if home and away and each.result else change.tell)(deed)
    if any(each.result for each in changed.values()):
        stored.date = stored.date or change.today
    _store_games(change, stored, changed, replaced, said, restate)
    await_games(change, stored)
    _settle_the_score(change, stored)


def _void_imported_defaults(change: Change, stored: StoredMatch, replaced: Sequence[Line]) -> None:
    """A file's row with one name is stored as a bye, by which the row is known again. It goes with its board."""
    alone = {line.players for line in replaced if len(line.players) == 1}
    for bye in games.find_games(change.store, event_id=stored.event_id) if alone else ():
        if tuple(bye.players) in alone and (bye.round == stored.round if bye.round else bye.date == stored.date):
            set_void(change, bye.id, voided=True)


def _store_games(
    change: Change,
    stored: StoredMatch,
    changed: Mapping[int, Seating],
    replaced: Sequence[Line],
    said: Said,
    restate: bool,
) -> None:
    """A game whose board now has another name is corrected, and one that is left without a board is voided."""
    lines = {line.number: line for line in match_in_league(change, stored.id)[1].lines}
    colours = {line.number: line.home_colour for line in change.store.find(CardLine, match_id=stored.id)}
    seated = {line.game.id for line in lines.values() if line.game}
    loose = {line.number: line.game for line in replaced if line.game and line.game.id not in seated}
    for number, (home, away, result, _) in changed.items():
        if not (home and away):
            continue
        game: StoredGame | None = lines[number].game or loose.pop(number, None)
        if result is None:
            loose |= {number: game} if game else {}
            continue
        is_white = colours[number] == WHITE
        white, black, result = (home, away, result) if is_white else (away, home, MIRRORED[result])
        edits: GameEdits = {"white_id": white, "black_id": black, "result": result, "round": stored.round}
        if game is None:
            add_game(
                change, white, black, result, date=stored.date, event_id=stored.event_id, round_number=stored.round,
                said=said, restate=restate,
            )  # fmt: skip
        elif game._replace(**edits) != game:
            edit_game(change, game.id, edits)
    for game in loose.values():
        set_void(change, game.id, voided=True)


def await_games(change: Change, stored: StoredMatch) -> None:
    """Each line with two names and no result gets its board, from which phones can report."""
    match = match_in_league(change, stored.id)[1]
    if not (waiting := [line for line in match.lines if line.home and line.away and not line.result]):
        return
    store, event = change.store, league_event(change, stored.event_id)
    if stored.round is None:
        theirs = (each for each in leagues.matches_of(store, event.id) if {*each.teams} & {*stored.teams})
        stored.round = max((each.round or 0 for each in theirs), default=0) + 1
        sentence = "A board that waits for its result needs a round, so this match is now in round {round}."
        change.say(Message(sentence, code="round-given", round=stored.round))
        for game in (line.game for line in match.lines if line.game):
            games.set_round(store, game.id, stored.round)
    event.date_round(stored.round, stored.date or change.today)
    boards = rounds.boards_with(store, event_id=event.id, round=stored.round)
    for line in waiting:
        if not any({each.white_id, each.black_id} == {*line.players} for each in boards):
            taken = {each.number for each in boards}
            number = next(each for each in count(line.number) if each not in taken)
            sides = line.players if line.home_colour == WHITE else line.players[::-1]
            boards.append(store.add(StoredBoard.at(RoundKey(event.id, stored.round), number, *sides)))


def give_up_boards(change: Change, stored: StoredMatch, lines: Sequence[Line]) -> None:
    pairs = [set(line.players) for line in lines]
    boards = rounds.boards_with(change.store, event_id=stored.event_id, round=stored.round)
    going = [each for each in boards if {each.white_id, each.black_id} in pairs]
    change.store.delete(*going)
    if stored.round and len(going) == len(boards):
        league_event(change, stored.event_id).date_round(stored.round, None)


def _checked(number: int, seating: Seating, size: int | None) -> Seating:
    """A result beside a missing name is a default, however it is written."""
    home, away, result, _ = seating
    if not 1 <= number <= (size or MAX_BOARDS) and (any(seating) or number < 1):
        sentence = "This match has no board {number}. Its boards are 1 to {size}."
        raise Refusal(sentence, code="no-such-board", number=number, size=size or MAX_BOARDS)
    if result is None or (home and away):
        return seating
    by_default = {(2, 0): WHITE_BY_FORFEIT, (0, 2): BLACK_BY_FORFEIT, (0, 0): DOUBLE_FORFEIT}.get(HALF_POINTS[result])
    is_played_against_nobody = by_default == (BLACK_BY_FORFEIT if home else WHITE_BY_FORFEIT if away else None)
    if by_default is None or is_played_against_nobody:
        sentence = "Board {number} lacks a name, so it can only be lost by that side's default. Give both names."
        raise Refusal(sentence, code="name-needed", number=number)
    return seating._replace(result=by_default)


def _is_as_it_was(seating: Seating, line: Line | None) -> bool:
    if line is None:
        return not any(seating[:3])
    return seating[:3] == (line.home, line.away, line.result) and seating.home_colour in (None, line.home_colour)


def _refuse_two_boards(change: Change, card: Mapping[int, Seating]) -> None:
    seats = Counter(player for each in card.values() for player in each[:2] if player)
    for player in (player for player, times in seats.items() if times > 1):
        numbers = [number for number, each in sorted(card.items()) for side in each[:2] if side == player]
        sentence = (
            "{name} is on both sides of board {one}. Name two players."
            if numbers[0] == numbers[1]
            else "{name} would be on boards {one} and {other} of this match. Correct one of them."
        )
        facts = {"name": change.roster.name(player), "one": numbers[0], "other": numbers[1]}
        raise Refusal(sentence, code="player-on-two-boards", **facts)


def _settle_the_score(change: Change, stored: StoredMatch) -> None:
    league, match = match_in_league(change, stored.id)
    event = league_event(change, stored.event_id)
    if match.is_disputed and not stored.overrules_card:
        assert match.card_score
        assert match.typed_score
        sentence = "The card adds up to {card}, but the match was entered as {typed}. Count the card's score?"
        facts = {"card": match_score_text(match.card_score), "typed": match_score_text(match.typed_score)}
        change.ask(Message(sentence, code="card-against-score", **facts))
    if match.card_is_complete and not (match.is_disputed and stored.overrules_card):
        stored.score, stored.overrules_card = None, False
    if match.card_score:
        sentence = "{home} {score} {away}." if match.card_is_complete else "So far: {home} {score} {away}."
        home, away = (league.teams[team].name for team in match.teams)
        change.say(Message(sentence, code="card-score", home=home, away=away, score=match_score_text(match.card_score)))
    if not (stored.boards or event.boards):
        change.warn(
            Message(
                "{name} does not say how many boards a match has, so a card counts once it is as long as the longest. "
                "{edit} sets the number.",
                code="boards-unknown",
                name=event.name,
                edit=Do(Action.EDIT_EVENT, event.ref, Fill(Field.BOARDS, Blank.N)),
            )
        )
