"""The one door for results. However a result arrives, `Door.place` says which game it is, and writes nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import date, timedelta
from enum import Enum, auto
from functools import cache, cached_property, partial
from typing import NamedTuple

from app.domain.boards import RoundKey, Verdict
from app.domain.lists import CLASSICAL, ListName
from app.domain.months import Day, days_between, month_of
from app.domain.results import MIRRORED, DateSource, Result
from app.ledger.games.rows import SEASON_DAYS, WITHIN_A_WEEK_DAYS, Cell, Row, differences, opponents, row_of
from app.ledger.rounds.filling import board_for
from app.ledger.rounds.queries import night_of
from app.ledger.rounds.records import Board, Round
from app.ledger.rounds.schedule import schedule_of
from app.ledger.transaction.ledger import Ledger
from app.storage import games, rounds
from app.storage.games import StoredGame
from app.storage.models import StoredEvent
from app.systems.catalogue import system_in_effect


class Seat(NamedTuple):
    """A board, with what its game takes from it."""

    round: Round
    board: Board
    list_name: ListName


class Arrival(NamedTuple):
    row: Row
    """It states only what was said. A date that nobody gave is a stand-in."""
    seat: Seat | None = None
    """The board on which it was clicked or reported."""
    from_the_hall: bool = False
    """Whoever brings it has not got the ledger in view, so any game or board of the two may be this one."""
    has_no_board: bool = False
    """Its players were shown their boards, and reported it apart from them."""


class Said(NamedTuple):
    """What somebody has answered. No edge answers for them."""

    again: bool = False
    """It is none of the stored games."""
    other_than: Collection[int] = ()
    """It is none of these games."""
    same_game: bool = False
    on_board: bool | None = None


NOTHING_SAID = Said()


class Finding(Enum):
    FILLS_A_BOARD = auto()
    IS_STORED = auto()
    IS_NEW = auto()
    ASK_WHICH_GAME = auto()
    ASK_WHICH_BOARD = auto()
    ASK_WHICH_ROUND = auto()


class Place(NamedTuple):
    finding: Finding
    seats: Sequence[Seat] = ()
    """The board that it fills or corrects, or those that it may fill, the likeliest first."""
    games: Sequence[StoredGame] = ()
    """The game that it is, or those that it may be, the likeliest first."""
    ruled_out: Sequence[StoredGame] = ()
    """These games look like it, and are known to be others."""
    resembling: Sequence[StoredGame] = ()
    """The two played these on that day too, with another result or other colours."""


def typed_row(
    players: tuple[int, int],
    result: Result,
    day: Day,
    list_name: ListName | None = None,
    event_id: int | None = None,
    round_number: int | None = None,
) -> Row:
    return Row(day, DateSource.GIVEN, *players, result, list_name, event_id, round_number, None, True)


def on_its_board(row: Row, seat: Seat) -> Row:
    return row._replace(list_name=seat.list_name, event_id=seat.round.key.event_id, round=seat.round.number)


def disagreements(row: Row, game: StoredGame, usual_list: ListName | None = None) -> set[Cell]:
    """Dates aside. A row that names no list says nothing against an event's game, and is otherwise on the usual one."""
    list_name = row.list_name or (None if game.event_id else usual_list or CLASSICAL)
    return differences(row_of(game), row._replace(date=game.date, list_name=list_name))


def is_alike(row: Row, game: StoredGame) -> bool:
    """The test for one game that stands twice. Lists are so often left to a default that they tell nothing apart."""
    return disagreements(row, game) <= {Cell.LIST, Cell.RATED}


def games_of_the_two(ledger: Ledger, row: Row) -> list[StoredGame]:
    """These games may have been played on its day. A stand-in date may be that of a later day's typing."""

    def may_be_its_day(game: StoredGame) -> bool:
        later = days_between(row.date, game.date)
        first = -1 if row.date_source is DateSource.STAND_IN else 0
        return first <= later <= (WITHIN_A_WEEK_DAYS if game.date_source == DateSource.STAND_IN else 0)

    own = games.games_of_player(ledger.store, row.white_id, month_of(row.date) - 1)
    return [game for game in own if opponents(game) == opponents(row) and not game.voided and may_be_its_day(game)]


class Door:
    """It reads each event and night once, so it holds until a board is added or filled in another way than it said."""

    def __init__(self, ledger: Ledger, rows: Collection[Row] = ()) -> None:
        """`rows` are those that will come with no board of their own."""
        self._ledger, self._rows = ledger, rows
        self.schedule = cache(partial(schedule_of, ledger))
        self._night = cache(partial(night_of, ledger))
        self._waiting = cache(self._outstanding_by_players)

    def place(self, arrival: Arrival, said: Said = NOTHING_SAID, among: Sequence[StoredGame] | None = None) -> Place:
        """`among` stands for the stored games, where a file has been matched with them as a whole."""
        row = arrival.row
        seats, is_sure = ([arrival.seat], True) if arrival.seat else self._seats(arrival, said)
        theirs = games_of_the_two(self._ledger, row) if among is None else among
        alike = [game for game in theirs if is_alike(row, game)]
        resembling = [game for game in theirs if game not in alike]
        possible = [*alike, *resembling] if arrival.from_the_hall and not arrival.seat else alike
        # A board's game is no other board's, and neither is a game that its players say had no board.
        knows_its_board = arrival.seat or arrival.has_no_board
        possible = [
            game
            for game in possible
            if not (said.again or game.id in said.other_than or (knows_its_board and self.is_on_a_board(game, row)))
        ]
        if possible:
            first = possible[0]
            is_that = said.same_game or not (seats or disagreements(row, first) or first.date != row.date)
            return Place(Finding.IS_STORED if is_that else Finding.ASK_WHICH_GAME, seats, possible)
        if not (seats or said.again or said.on_board is False or arrival.from_the_hall):
            seats, is_sure = self._filled_otherwise(row, resembling), False
        if seats:
            finding = Finding.FILLS_A_BOARD if is_sure or said.on_board else Finding.ASK_WHICH_BOARD
        else:
            finding = Finding.ASK_WHICH_ROUND if self._lacks_its_round(row) else Finding.IS_NEW
        return Place(finding, seats, (), alike, [game for game in resembling if not said.again])

    def round(self, key: RoundKey) -> Round:
        return self.schedule(key.event_id).round(key.number or 0) if key.event_id else self._night(key.night or "")

    def seat(self, held: Round, board: Board) -> Seat:
        own = board.stored and board.stored.list_name
        return Seat(held, board, own or (self.schedule(held.event.id).list_name if held.event else CLASSICAL))

    def with_boards_elsewhere(self, rows: Sequence[Row], positions: Iterable[int]) -> list[int]:
        """This quickly finds those of a file's rows whose players were paired outside the row's own event."""
        return [
            at
            for at in (positions if self._paired_in else ())
            if any(
                key.night or key.event_id != rows[at].event_id for key in self._paired_in.get(opponents(rows[at]), ())
            )
        ]

    def is_on_a_board(self, game: StoredGame, row: Row) -> bool:
        if game.event_id is None:
            return any(board.game and board.game.id == game.id for board in self._night(game.date).boards)
        if game.round is None or game.event_id == row.event_id:
            return game.round is not None
        boards = self.schedule(game.event_id).round(game.round).boards
        return any(board.stored and board.is_between(*game.players) for board in boards)

    def _seats(self, arrival: Arrival, said: Said) -> tuple[list[Seat], bool]:
        """Also gives whether the first is sure: it is of the event that was named, or the one like it on that day."""
        row = arrival.row
        is_awaited = row.event_id and frozenset(row.players) in self._waiting(RoundKey(row.event_id))
        if is_awaited and (board := board_for(self.schedule(row.event_id or 0), row)):
            seat = self.seat(self.round(board.key.round), board)
            return [seat._replace(list_name=row.list_name or seat.list_name)], True
        if said.on_board is False or arrival.has_no_board:
            return [], False
        seats = [
            seat
            for key in sorted(self._paired_in.get(opponents(row), ()), key=lambda key: key.event_id or 0)
            if key.night == row.date or key.event_id not in (None, row.event_id)
            for seat in self._waiting(key).get(frozenset(row.players), ())
        ]
        seats = [seat for seat in seats if seat.round.date == row.date or self._may_be_played_now(arrival, seat)]
        sure = [seat for seat in seats if self._is_just_like(row, seat)]
        seats.sort(key=lambda seat: (seat not in sure, seat.round.date != row.date, seat.board.white != row.white_id))
        return seats, len(sure) == 1 and not self._is_reported_otherwise(row)

    def _filled_otherwise(self, row: Row, resembling: Sequence[StoredGame]) -> list[Seat]:
        """The row would have filled these boards, had a game with another result not come first."""
        seats = [
            self.seat(held, board)
            for game in resembling
            if game.players == row.players and (game.round or not game.event_id)
            for held in [self.round(RoundKey(game.event_id, game.round, None if game.event_id else game.date))]
            for board in held.boards
            if board.stored and board.game and board.game.id == game.id
        ]
        return [seat for seat in seats if self._is_just_like(row, seat)]

    def _outstanding_by_players(self, key: RoundKey) -> dict[frozenset[int], list[Seat]]:
        found = defaultdict(list)
        for held in self.schedule(key.event_id).paired if key.event_id else [self.round(key)]:
            for board in held.outstanding:
                found[frozenset(board.players)].append(self.seat(held, board))
        return found

    def _is_just_like(self, row: Row, seat: Seat) -> bool:
        return (
            row.event_id is None
            and seat.round.date == row.date
            and not seat.board.postponed
            and (seat.board.white == row.white_id or not row.colours_known)
            and row.list_name in (None, seat.list_name)
            and row.round in (None, seat.round.number)
        )

    def _may_be_played_now(self, arrival: Arrival, seat: Seat) -> bool:
        """This is about a board of another day, or of none."""
        row, event = arrival.row, seat.round.event
        if row.event_id or row.list_name not in (None, seat.list_name):
            return False
        due = seat.round.date or (event and event.start_date)
        overdue = days_between(due, row.date) if due else days_between(row.date, self._ledger.today)
        return overdue <= SEASON_DAYS and (overdue >= 0 or arrival.from_the_hall)

    def _is_reported_otherwise(self, row: Row) -> bool:
        """The two say that their board ended in another way, or that they had such a game beside it."""
        for report in rounds.reports_of_day(self._ledger.store, row.date, row.white_id):
            if (
                report.verdict is Verdict.WAITING
                and report.date == row.date
                and set(report.players) == set(row.players)
            ):
                result = row.result if report.white_id == row.white_id else MIRRORED[row.result]
                is_claimed = any(claim and claim.result is result for claim in (report.white_says, report.black_says))
                if is_claimed == (report.board is None):
                    return True
        return False

    def _lacks_its_round(self, row: Row) -> bool:
        """A Keizer pays whoever has no game in a round, so a game of another day cannot just join the last one."""
        if not row.event_id or row.round:
            return False
        schedule = self.schedule(row.event_id)
        if not (schedule.system.one_game_a_round and schedule.system.meets_repeatedly and schedule.paired):
            return False
        return all(each.date != row.date for each in schedule.rounds.values())

    @cached_property
    def _paired_in(self) -> dict[tuple[int, int], set[RoundKey]]:
        """By their two players, the events and nights that may await a game."""
        store, found = self._ledger.store, defaultdict[tuple[int, int], set[RoundKey]](set)
        if not self._rows:
            return {}
        since = date.fromisoformat(min(row.date for row in self._rows)) - timedelta(SEASON_DAYS)
        # A knockout's replay is awaited with no board of its own.
        knockouts = [each.id for each in store.find(StoredEvent) if system_in_effect(each.system).eliminates]
        player = next(iter(self._rows)).white_id if len(self._rows) == 1 else None
        for white, black, event_id, night in rounds.pairs_since(store, since.isoformat(), knockouts, player):
            found[min(white, black), max(white, black)].add(RoundKey(event_id, None, night))
        return found
