"""An event's entrants and rounds, read together."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from app.domain.boards import RoundKey
from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day
from app.domain.results import FORFEITS, PLAYED, ZERO_BYE
from app.ledger.events.queries import get_event, system_of
from app.ledger.rounds.boards import boards_of_round
from app.ledger.rounds.records import Bye, Round
from app.ledger.transaction.ledger import Ledger
from app.standings.records import Meeting
from app.storage import games, rounds
from app.storage.games import StoredGame
from app.storage.models import StoredEntrant, StoredEvent
from app.storage.rounds import Mark
from app.systems.base import EventSystem
from app.systems.catalogue import system_in_effect


@dataclass(frozen=True)
class Schedule:
    event: StoredEvent
    system: EventSystem
    entrants: Mapping[int, StoredEntrant]
    """`entrants` are by player. Whoever has a game or a board is one, entered or not."""
    rounds: Mapping[int, Round]
    """The rounds with a board, a bye or a date come in order."""
    games: Sequence[StoredGame]
    """`games` come by date, with those that have no round."""
    marks: Mapping[int, Mapping[int, Mark]]
    """`marks` are by round, then by player."""

    @property
    def paired(self) -> list[Round]:
        return [each for each in self.rounds.values() if each.boards]

    @property
    def places(self) -> list[int]:
        """These entrants have not given their place to a stand-in."""
        return [player for player, each in self.entrants.items() if not each.replaced]

    @property
    def last_paired(self) -> int:
        return max((number for number, each in self.rounds.items() if each.boards), default=0)

    @property
    def has_a_result(self) -> bool:
        return any(game.black_id for game in self.games)

    @property
    def has_begun(self) -> bool:
        return self.has_a_result or bool(self.paired)

    @property
    def first_day(self) -> Day | None:
        days = [*(each.date for each in self.paired if each.date), *(game.date for game in self.games if game.black_id)]
        return min(days, default=None)

    @property
    def list_name(self) -> ListName:
        """The event's new games go on this list."""
        return self.event.list_name or (self.games[-1].list_name if self.games else CLASSICAL)

    @property
    def meetings(self) -> list[Meeting]:
        """The meetings come by round, and then the games that have none."""
        in_rounds = [
            meeting
            for number, each in self.rounds.items()
            for meeting in (
                *(board.meeting for board in each.boards),
                *(Meeting(number, bye.player, None, bye.result) for bye in each.byes if bye.game),
            )
        ]
        return [*in_rounds, *(meeting_of(game) for game in self.games if game.round is None)]

    def round(self, number: int) -> Round:
        return self.rounds.get(number) or Round(RoundKey(self.event.id, number), self.event, self.system, None)


def meeting_of(game: StoredGame) -> Meeting:
    return Meeting(game.round, game.white_id, game.black_id, game.result, game.colours_known)


def may_await_games(event: StoredEvent, with_boards: Collection[int]) -> bool:
    """A replay is awaited with no stored board."""
    return event.id in with_boards or system_in_effect(event.system).eliminates


def schedule_of(ledger: Ledger, event_id: int, until: Day | None = None) -> Schedule:
    """With `until`, the schedule is as it stood at the end of that day."""
    store, stored = ledger.store, get_event(ledger, event_id)
    entrants = {player: stored.entrants[player] for player in sorted(stored.entrants)}
    dates = {number: each.date for number, each in stored.round_dates.items()}
    event = stored.copy(name=ledger.title(stored.name))
    system, played = system_of(ledger, event), games.find_games(store, event_id=event_id, last_day=until)
    marks = rounds.marks_of_event(store, event_id)
    left_out = {player for player, entrant in entrants.items() if entrant.left_out}
    stored_in, games_in, seen_in = defaultdict(list), defaultdict(list), defaultdict[int, list[int]](list)
    for board in rounds.boards_with(store, event_id=event_id):
        if until and not system.pairs_all_at_once and dates.get(board.round or 0, until) > until:
            continue
        stored_in[board.round or 0].append(board)
        for player in (board.white_id, board.black_id):
            seen_in[player].append(board.round or 0)
    for game in played:
        games_in[game.round or 0].append(game)
        for player in game.players:
            seen_in[player] += [game.round] if game.round and game.result != ZERO_BYE else []
    for player in seen_in.keys() - entrants.keys():
        entrants[player] = StoredEntrant(
            player_id=player, first_round=min(seen_in[player], default=None), left_out=False
        )

    def round_of(number: int) -> Round:
        key, own = RoundKey(event_id, number), games_in[number]
        through = frozenset(player for player, mark in marks[number].items() if mark.goes_through)
        sent_on = None
        if system.eliminates:
            sent_on = through | {player for player, seen in seen_in.items() if max(seen, default=0) > number}
        boards = [
            board
            for board in boards_of_round(key, stored_in[number], own, sent_on)
            if board.game or left_out.isdisjoint(board.players)
        ]
        byes = [Bye(game.white_id, game.result, game) for game in own if game.black_id is None]
        # A withdrawal forfeits games of rounds that lie ahead.
        dating = PLAYED if any(not board.game for board in boards) else PLAYED + FORFEITS
        date = dates.get(number) or min((game.date for game in own if game.result in dating), default=None)
        return Round(key, event, system, date, boards, byes, through)

    numbers = sorted({*stored_in, *games_in, *dates} - {0})
    return Schedule(event, system, entrants, {number: round_of(number) for number in numbers}, played, dict(marks))
