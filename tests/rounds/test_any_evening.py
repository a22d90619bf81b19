"""Whatever an organiser does, in whatever order, is done or refused, and leaves an event that can be shown."""

import os
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from app.domain.boards import BoardKey, Presence, RoundKey
from app.domain.errors import Refusal
from app.domain.results import FORFEITS, PLAYED, ZERO_BYE
from app.domain.systems import System
from app.ledger.exports import event_to_export
from app.ledger.games.queries import game_names
from app.ledger.pairing import entrants
from app.ledger.pairing import steps as pairing
from app.ledger.perform import perform
from app.ledger.results import boards as results
from app.ledger.rounds import seats
from app.ledger.rounds.queries import current_round, outstanding_boards, rounds_of
from app.ledger.standings import standings_of
from app.ledger.transaction.ledger import reading
from app.reports.events.standings import standings_report
from app.reports.events.trf import trf_file
from app.reports.formats import render
from app.reports.rounds.pairings import schedule_report
from tests.rounds.event import Event

SEEDS = range(int(os.environ.get("EVENINGS", "1")))


def any_step(change, chance):
    one, other = chance.sample(range(1, 9), 2)
    ways = [*[Presence.HERE] * 8, Presence.ABSENT, Presence.HALF_BYE]

    def board():
        return BoardKey(current_round(change, 1).key, chance.randint(1, 3))

    def finish():
        for each in outstanding_boards(change)[:5]:
            results.enter_result(change, each.board.key, chance.choice(PLAYED * 3 + FORFEITS))

    def pair():
        presence = {player: chance.choice(ways) for player in range(1, chance.randint(5, 8))}
        pairing.pair_round(change, 1, date=f"2026-03-{chance.randint(1, 28):02}", presence=presence)

    steps = [
        *[pair, finish] * 3,
        lambda: results.enter_result(change, board(), chance.choice(PLAYED)),
        lambda: results.postpone(change, board()),
        lambda: pairing.pair_latecomers(change, RoundKey(1), [one]),
        lambda: seats.swap(change, RoundKey(1), one, other),
        lambda: seats.unpair(change, RoundKey(1)),
        lambda: seats.cancel_board(change, board()),
        lambda: entrants.enter_players(change, 1, [one]),
        lambda: entrants.withdraw_players(change, 1, [one], chance.choice([None, *entrants.RemainingBoards])),
    ]
    chance.choice(steps)()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("system", [each for each in System if each != System.LADDER])
def test_nobody_has_two_seats_and_every_game_has_its_board(club, system, seed):
    chance = Random(f"{system}{seed}")
    Event(club, 7, system, "--rounds", 9, "--first-colour", "white")
    for _ in range(30):
        with suppress(Refusal):
            perform(club.db, lambda change: any_step(change, chance))
        with reading(club.db) as ledger:
            held, table = rounds_of(ledger, 1), standings_of(ledger, 1)
            for each in held:
                boards = each.outstanding if system == System.FREE else each.boards
                players = Counter(player for pair in {frozenset(board.players) for board in boards} for player in pair)
                players.update(bye.player for bye in each.byes if bye.result != ZERO_BYE)
                assert max(players.values(), default=1) == 1
                assert len({board.number for board in each.boards}) == len(each.boards)
            render(standings_report(table), "html")
            render(standings_report(table, crosstable=True), "csv")
            schedule_report("Test", held, game_names(ledger).players)
            with suppress(Refusal):
                trf_file(event_to_export(ledger, "Test"))
    assert sum(bool(board.game) for each in held for board in each.boards) == len(club.games())
    club.run("verify")
