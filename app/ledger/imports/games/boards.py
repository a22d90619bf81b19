"""A file's unplayed rows become outstanding boards, and its games fill them."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from app.domain.boards import RoundKey
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.players import Membership
from app.domain.results import ZERO_BYE
from app.domain.words import counted
from app.ledger.events.queries import event_called, get_event
from app.ledger.events.steps import new_event
from app.ledger.games.periods import corrected, rewrite
from app.ledger.imports.people import People
from app.ledger.results.games import keep_off_the_boards
from app.ledger.rounds.filling import board_in_another_round, give_games_their_rounds
from app.ledger.rounds.records import Board, Round
from app.ledger.rounds.schedule import Schedule, schedule_of
from app.ledger.sheets.merge import Plan
from app.ledger.sheets.versions import SheetFile
from app.ledger.transaction.change import Change
from app.readers.records import GameFile, Person
from app.storage import game_versions, games, imports, rounds
from app.storage.imports import Effects
from app.storage.models import StoredBoard, StoredEvent
from app.systems.catalogue import system_in_effect


class _Fixture(NamedTuple):
    line: int
    white: int
    black: int
    date: Day | None


class Fixtures:
    """The fixtures are made before the file's games are stored, and stored after them."""

    def __init__(
        self,
        change: Change,
        read: GameFile,
        file: SheetFile,
        known: People,
        known_events: Mapping[str, StoredEvent],
        membership: Membership,
        effects: Effects,
    ) -> None:
        self._change, self._effects = change, effects
        self._last_game = games.next_game_id(change.store) - 1
        self._by_round = defaultdict[tuple[int, int], list[_Fixture]](list)
        rows = [row for row in read.unplayed if row.event and row.round]
        if read.tournament:
            ids = dict(zip(read.people, known.ids, strict=True))
        else:
            ids = self._identified([side for row in rows for side in (row.white, row.black)], membership)
        event_ids = {
            name: self._event(name, read, known_events) for name in dict.fromkeys(row.event for row in rows) if name
        }
        for row in rows:
            white, black = ids[row.white], ids[row.black]
            if white and black and white != black:
                self._by_round[event_ids[row.event or ""], row.round or 0].append(
                    _Fixture(row.line, white, black, row.date)
                )
        self._played = defaultdict[tuple[int | None, int | None], list[tuple[int, tuple[int, ...]]]](list)
        self._with_boards = rounds.events_with_boards(change.store)
        self.event_ids = set(event_ids.values())
        wanted = self.event_ids | self._with_boards
        for line, game in zip(file.lines, file.rows, strict=True) if wanted else ():
            if game.event_id in wanted and game.result != ZERO_BYE:
                self._played[game.event_id, game.round].append((line, game.players))

    @property
    def are_news(self) -> bool:
        schedules = {event_id: schedule_of(self._change, event_id) for event_id in self.event_ids}
        return any(
            _lacking(held, fixtures) or _new_date(held, fixtures)
            for (event_id, number), fixtures in self._by_round.items()
            for held in [schedules[event_id].round(number)]
        )

    def store(self, import_id: int, event_ids: Collection[int]) -> None:
        """`event_ids` are those that the file's games may have gone to."""
        added = 0
        for event_id in sorted({*self.event_ids, *event_ids}):
            if event_id in self.event_ids or event_id in self._with_boards:
                schedule = schedule_of(self._change, event_id)
                numbers = {number for each, number in self._by_round if each == event_id} | schedule.rounds.keys()
                added += sum(self._store_round(schedule, number, import_id) for number in sorted(numbers))
            give_games_their_rounds(self._change, event_id)
        if added:
            self._change.say(f"  {counted(added, 'outstanding board')}")
        if gone := len(self._effects.boards_replaced):
            self._change.say(f"  {counted(gone, 'outstanding board')} replaced, whose players now meet others")

    def fill_boards_of_other_rounds(self, import_id: int, event_ids: Collection[int]) -> None:
        """`fill_boards_of_other_rounds` runs after the sheet's version is saved: like a correction, this must outlast a
        row that stays as it is.
        """
        change = self._change
        for event_id in sorted(set(event_ids) & {*self._with_boards}):
            schedule = schedule_of(change, event_id)
            for game in [each for each in schedule.games if each.import_id == import_id]:
                if (board := board_in_another_round(schedule, game)) and not self._is_listed(board):
                    game_versions.keep_version(change.store, game, change.log_id, was_wrong=False)
                    games.set_round(change.store, game.id, board.key.round.number)
                    change.say(
                        f"  {' against '.join(map(change.roster.name, game.players))}, in round {game.round}, is their "
                        f"outstanding game of round {board.key.round.number}, and counts in that round"
                    )
                    schedule = schedule_of(change, event_id)

    def _is_listed(self, board: Board) -> bool:
        """The file itself says that it is still to be played."""
        fixtures = self._by_round.get((board.key.round.event_id or 0, board.key.round.number or 0), [])
        return any(board.is_between(each.white, each.black) for each in fixtures)

    def _store_round(self, schedule: Schedule, number: int, import_id: int) -> int:
        store, event_id, held = self._change.store, schedule.event.id, schedule.round(number)
        fixtures, played = self._by_round.get((event_id, number), []), self._played[event_id, number]
        pairs = [*({each.white, each.black} for each in fixtures), *(set(players) for _, players in played)]
        in_the_file = set[int]().union(*pairs)
        replaced = [
            board.stored
            for board in held.outstanding
            if board.stored and board.stored.import_id and set(board.players) not in pairs
            if not in_the_file.isdisjoint(board.players)
        ]
        store.delete(*replaced)
        self._effects.boards_replaced += [
            [event_id, number, each.number, each.white_id, each.black_id, each.import_id or 0] for each in replaced
        ]
        if day := _new_date(held, fixtures):
            self._effects.round_dates.append((event_id, number, held.date))
            get_event(self._change, event_id).date_round(number, day)
        taken = {board.number for board in held.boards if board.stored and board.stored not in replaced}
        lines = sorted([*(each.line for each in fixtures), *(line for line, players in played if len(players) > 1)])
        # Where two meet again and again, an old game with no round is not the one that is awaited.
        after_game = self._last_game if system_in_effect(schedule.event.system).meets_repeatedly else 0
        boards = []
        for fixture in _lacking(held, fixtures):
            place = bisect_left(lines, fixture.line) + 1
            taken.add(place := max(taken) + 1 if place in taken else place)
            boards.append(
                StoredBoard.at(
                    held.key, place, fixture.white, fixture.black, after_game=after_game, import_id=import_id
                )
            )
        store.add_all(boards)
        return len(boards)

    def _identified(self, sides: Sequence[Person], membership: Membership) -> dict[Person, int | None]:
        if not sides:
            return {}
        distinct = list(dict.fromkeys(sides))
        people = People(self._change, distinct, self._effects, each_once=False)
        people.identify([membership] * len(distinct))
        for index, refusal in people.refusals.items():
            self._change.warn(
                Message(
                    "Line {line} is no board yet. {why}",
                    code="line-is-no-board",
                    line=distinct[index].line,
                    why=refusal,
                )
            )
        return dict(zip(distinct, people.ids, strict=True))

    def _event(self, name: str, read: GameFile, known: Mapping[str, StoredEvent]) -> int:
        if event := known[name] if read.tournament else event_called(self._change, name):
            return event.id
        self._effects.events.append(created := new_event(self._change, name).id)
        return created


def seat_games(change: Change, plan: Plan, first_id: int) -> None:
    """The new games go where the door put their rows. Like a correction, this outlasts a row that stays as it is."""
    if not (plan.seats or plan.beside_boards):
        return
    ids = {position: game_id for game_id, position in enumerate(plan.new_rows(), first_id)}
    stored = {
        game.id: game
        for game in games.games_with_ids(change.store, map(ids.__getitem__, [*plan.seats, *plan.beside_boards]))
    }
    moves = []
    for position, seat in plan.seats.items():
        old, key = stored[ids[position]], seat.round.key
        new = old._replace(list_name=seat.list_name, event_id=key.event_id, round=key.number)
        if new != old:
            moves.append((old, corrected(change, old, new, restate=False, formers=())))
    game_versions.keep_versions(change.store, [old for old, _ in moves], change.log_id, was_wrong=False)
    rewrite(change, moves)
    for position in sorted(plan.beside_boards):
        keep_off_the_boards(change, stored[ids[position]])
    for title, count in Counter(f"{seat.round.title} ({seat.list_name})" for seat in plan.seats.values()).items():
        change.say(
            Message("  {boards} filled in {round}", code="boards-filled", boards=counted(count, "board"), round=title)
        )


def take_back_boards(change: Change, import_id: int, effects: Effects) -> int:
    """`take_back_boards` gives the number of the import's boards."""
    store, current = change.store, change.roster.current
    own = rounds.boards_with(store, import_id=import_id)
    store.delete(*own)
    undone = imports.all_effects(store, undone=True)
    for event_id, number, place, white, black, brought_by in effects.boards_replaced:
        if store.get(StoredEvent, event_id) and brought_by not in undone and current(white) != current(black):
            sides = current(white).id, current(black).id
            store.add(StoredBoard.at(RoundKey(event_id, number), place, *sides, import_id=brought_by))
    for event_id, number, day in effects.round_dates:
        if event := store.get(StoredEvent, event_id):
            event.date_round(number, day)
    return len(own)


def _lacking(held: Round, fixtures: Sequence[_Fixture]) -> list[_Fixture]:
    known = {frozenset(board.players) for board in held.boards}
    firsts = {frozenset((each.white, each.black)): each for each in reversed(fixtures)}
    return sorted(each for players, each in firsts.items() if players not in known)


def _new_date(held: Round, fixtures: Sequence[_Fixture]) -> Day | None:
    """Beside a result, or in a round that was paired here, an unplayed row's date is that of a postponement."""
    day = min((each.date for each in fixtures if each.date), default=None)
    own = held.has_a_result or any(board.stored and not board.stored.import_id for board in held.boards)
    return None if day == held.date or (own and held.date) else day
