"""Entering an event, and withdrawing from it."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from app.domain.boards import Presence, RoundKey
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.players import MEMBER
from app.domain.references import GameRef, PlayerRef
from app.domain.remedies import Action, Blank, Do, Field, Fill, Supply
from app.domain.results import FORFEITS, PLAYED
from app.domain.words import counted, listed
from app.ledger.events.queries import get_event
from app.ledger.games.steps import set_void
from app.ledger.history import read_log
from app.ledger.log.deeds.games import GameAdded
from app.ledger.log.deeds.rounds import PlayersEntered, PlayersWithdrawn, StoodIn
from app.ledger.pairing.draws import draw
from app.ledger.results.boards import forfeit_boards
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.rounds.seats import unpair
from app.ledger.rounds.start_numbers import fix_start_numbers, start_order
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.storage import rounds
from app.storage.games import StoredGame
from app.storage.rounds import Mark


class RemainingBoards(StrEnum):
    """`RemainingBoards` says what becomes of a round robin's boards when one of their players withdraws."""

    FORFEIT = "forfeit"
    LEAVE_OUT = "leave-out"


def members_to_enter(ledger: Ledger, event_id: int) -> list[int]:
    """`members_to_enter` gives the club's members, but not one who has withdrawn."""
    entrants = schedule_of(ledger, event_id).entrants
    return [
        each.id for each in ledger.roster if each.membership == MEMBER and not each.erased and each.id not in entrants
    ]


def enter_players(change: Change, event_id: int, players: Iterable[int]) -> None:
    """The players enter from the next round. One who had withdrawn comes back."""
    schedule = schedule_of(change, event_id)
    event = get_event(change, event_id)
    named = dict.fromkeys(change.roster.with_id(player).id for player in players)
    new = [player for player in named if player not in schedule.entrants]
    back = [player for player in named if player in event.entrants and schedule.entrants[player].withdrawn_from]
    if not new and not back:
        change.say(f"Nobody is new to {schedule.event.name}, which has {counted(len(schedule.entrants), 'entrant')}.")
        return
    redraw = bool(new) and _make_room(change, schedule, len(new))
    schedule = schedule_of(change, event_id)
    if schedule.has_begun:
        fix_start_numbers(change, schedule, start_order(change, schedule))
    first_round = None if schedule.system.is_drawn else schedule.last_paired + 1
    for player in new:
        event.enter(player, first_round=first_round)
    change.tell(PlayersEntered(schedule.event.ref, tuple(map(PlayerRef, [*new, *back]))))
    for player in back:
        _bring_back(change, schedule_of(change, event_id), player)
    schedule = schedule_of(change, event_id)
    if schedule.has_begun or redraw:
        fix_start_numbers(change, schedule, start_order(change, schedule))
        schedule = schedule_of(change, event_id)
    if redraw or (new and schedule.system.pairs_all_at_once and _was_paired_here(schedule)):
        draw(change, schedule)


def enter_stand_in(change: Change, event_id: int, player: int, leaver: int) -> None:
    """The stand-in gets the leaver's start number and unplayed boards. What was played stays the leaver's."""
    schedule, event, name = schedule_of(change, event_id), get_event(change, event_id), change.roster.name
    facts = {"event": schedule.event.name, "name": name(player), "leaver": name(leaver)}
    if not schedule.system.pairs_all_at_once or not schedule.paired:
        sentence = "Only a round robin's schedule has places to take over. Withdraw {leaver}, and enter {name}."
        raise Refusal(sentence, Field.INSTEAD_OF, code="no-schedule", **facts)
    if leaver not in schedule.places:
        raise Refusal("{leaver} has no place in {event}.", Field.INSTEAD_OF, code="no-place", **facts)
    if player in schedule.places:
        raise Refusal("{name} has a place in {event} already.", code="has-a-place", **facts)
    order = start_order(change, schedule)
    fix_start_numbers(change, schedule, order)
    change.tell(StoodIn(schedule.event.ref, PlayerRef(player), PlayerRef(leaver)))
    forfeits = _forfeits_on_withdrawing(change, schedule, leaver)
    _take_back(change, leaver, forfeits)
    played = [board for each in schedule.paired for board in each.boards if board.game and board.game not in forfeits]
    staying = {board.stored for board in played}
    for board in rounds.boards_with(change.store, event_id=event_id):
        if board not in staying and leaver in (seats := (board.white_id, board.black_id)):
            board.white_id, board.black_id = (player if each == leaver else each for each in seats)
    event.enter(player, withdrawn_from=None, left_out=False, replaced=False)
    order = [player if each == leaver else each for each in order if each != player]
    if any(leaver in game.players and game not in forfeits for game in schedule.games):
        since = schedule.entrants[leaver].withdrawn_from or schedule.last_paired + 1
        event.enter(leaver, withdrawn_from=since, replaced=True)
        order.append(leaver)
    else:
        del event.entrants[leaver]
    event.enter(player, start_number=None)
    fix_start_numbers(change, schedule_of(change, event_id), order)
    _forfeit_for_the_withdrawn(change, event_id, player)


def withdraw_players(
    change: Change, event_id: int, players: Iterable[int], remaining: RemainingBoards | None = None
) -> None:
    """The players withdraw from the next round; or altogether, if the event has not begun.

    In a knockout it is a forfeit.
    """
    schedule, name = schedule_of(change, event_id), change.roster.name
    leaving = list(dict.fromkeys(players))
    if strangers := [name(player) for player in leaving if player not in schedule.entrants]:
        raise Refusal(
            "Not entered for {event}: {strangers}.",
            code="not-entered",
            event=schedule.event.name,
            strangers=listed(strangers),
        )
    if remaining == RemainingBoards.LEAVE_OUT and not schedule.system.pairs_all_at_once:
        raise Refusal(
            "Only a round robin can leave a player out of its table.",
            Field.LEAVE_OUT,
            code="leave-out-needs-round-robin",
        )
    waiting = [board for each in schedule.paired for board in each.outstanding if set(board.players) & set(leaving)]
    if schedule.system.pairs_all_at_once and waiting and not remaining:
        raise _choice_in_a_round_robin(change, schedule, leaving)
    left_out = remaining == RemainingBoards.LEAVE_OUT
    with_games = {player for meeting in schedule.meetings for player in meeting.players}
    event = get_event(change, event_id)
    for player in leaving:
        entrant = schedule.entrants[player]
        if player in with_games or (schedule.has_begun and schedule.system.is_drawn):
            since = entrant.withdrawn_from or schedule.last_paired + 1
            event.enter(player, first_round=entrant.first_round, withdrawn_from=since, left_out=left_out)
        elif schedule.has_begun and (entrant.first_round or 1) <= schedule.last_paired:
            event.enter(player, first_round=entrant.first_round, withdrawn_from=schedule.last_paired + 1)
        else:
            event.entrants.pop(player, None)
    change.tell(PlayersWithdrawn(schedule.event.ref, tuple(map(PlayerRef, leaving)), left_out))
    if remaining == RemainingBoards.FORFEIT or schedule.system.eliminates:
        forfeit_boards(change, schedule, set(leaving), change.today)
    elif waiting and not left_out:
        change.warn(
            Message(
                "{games} of theirs can still be played or forfeited. {outstanding} shows which.",
                code="games-outstanding",
                games=counted(len(waiting), "paired game"),
                outstanding=Do(Action.SHOW_OUTSTANDING),
            )
        )


def _was_paired_here(schedule: Schedule) -> bool:
    return any(board.stored and not board.stored.import_id for each in schedule.paired for board in each.boards)


def _make_room(change: Change, schedule: Schedule, newcomers: int) -> bool:
    """`_make_room` gives True if the draw was taken back, and has to be made again."""
    name = schedule.event.name
    if schedule.system.eliminates and schedule.has_a_result:
        raise Refusal("{name} has a result, and nobody enters a knockout after that.", code="knockout-begun", name=name)
    if not schedule.system.is_drawn or not _was_paired_here(schedule):
        return False
    if schedule.system.pairs_all_at_once and len(schedule.places) % 2 == newcomers == 1:
        return False
    if schedule.has_a_result:
        raise Refusal(
            "{name} has begun, and a round robin has room for one late entrant only where its number is odd. "
            "A stand-in can have the boards of somebody who leaves, with {instead_of}.",
            code="round-robin-is-full",
            name=name,
            instead_of=Fill(Field.INSTEAD_OF, Blank.NAME),
        )
    unpair(change, RoundKey(schedule.event.id))
    change.warn(
        Message(
            "The draw of {name} is made again, to take in everybody. Hand out the new one.",
            code="draw-made-again",
            name=name,
        )
    )
    return True


def _bring_back(change: Change, schedule: Schedule, player: int) -> None:
    entrant, name = schedule.entrants[player], change.roster.name(player)
    if entrant.replaced:
        raise Refusal(
            "A stand-in has the place of {name}, who can take it back with {instead_of}.",
            code="place-is-taken",
            name=name,
            instead_of=Fill(Field.INSTEAD_OF, Blank.NAME),
        )
    for number in range(entrant.withdrawn_from or 1, schedule.last_paired + 1):
        rounds.set_mark(change.store, schedule.event.id, number, player, Mark(Presence.WITHDRAWN))
    entrant.withdrawn_from, entrant.left_out = None, False
    forfeits = _forfeits_on_withdrawing(change, schedule, player)
    if schedule.system.pairs_all_at_once:
        _take_back(change, player, forfeits)
        _forfeit_for_the_withdrawn(change, schedule.event.id, player)
        return
    for game in forfeits:
        sentence = "The forfeit of {name} in round {round} stands. To have that game played, use {void}."
        void = Do(Action.VOID_GAME, GameRef(game.id))
        change.warn(Message(sentence, code="forfeit-stands", name=name, round=game.round, void=void))


def _forfeits_on_withdrawing(ledger: Ledger, schedule: Schedule, player: int) -> list[StoredGame]:
    """Only the log tells them from the forfeit of somebody who did not come one evening."""
    given = {
        deed.game.id
        for record in read_log(ledger, player)
        if any(isinstance(deed, PlayersWithdrawn | PlayersEntered | StoodIn) for deed in record.deeds)
        for deed in record.deeds
        if isinstance(deed, GameAdded)
    }
    forfeits = [game for game in schedule.games if game.id in given and game.result in FORFEITS]
    return [game for game in forfeits if player in game.players and not game.half_points_of(player)]


def _take_back(change: Change, player: int, forfeits: Collection[StoredGame]) -> None:
    for game in forfeits:
        set_void(change, game.id, voided=True)
    if forfeits:
        sentence = "The forfeits from the withdrawal of {name} are void, and their boards are open again."
        change.say(Message(sentence, code="forfeits-taken-back", name=change.roster.name(player)))


def _forfeit_for_the_withdrawn(change: Change, event_id: int, player: int) -> None:
    """An opponent who has withdrawn meanwhile forfeits the board that was opened again."""
    schedule = schedule_of(change, event_id)
    if gone := {each for each, entrant in schedule.entrants.items() if entrant.withdrawn_from and each != player}:
        forfeit_boards(change, schedule, gone, change.today)


def _choice_in_a_round_robin(ledger: Ledger, schedule: Schedule, players: Iterable[int]) -> Refusal:
    def progress(player: int) -> str:
        own = [board for each in schedule.paired for board in each.boards if player in board.players]
        played = sum(board.result in PLAYED for board in own)
        return f"{ledger.roster.name(player)} has played {played} of {counted(len(own), 'game')}"

    return Refusal(
        "{progress}. To give the rest to the opponents, {forfeit}. To count none in the table, as FIDE does under half "
        "the games, {leave_out}. Games that were played stay rated.",
        code="forfeit-or-leave-out",
        progress=listed(list(map(progress, players))),
        forfeit=Supply(Field.FORFEIT),
        leave_out=Supply(Field.LEAVE_OUT),
    )
