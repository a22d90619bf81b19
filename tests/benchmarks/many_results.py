"""Time the steps that enter many results at once, inside the process, as their events grow.

python -m tests.benchmarks.many_results
"""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from app.domain.boards import Claim, RoundKey
from app.domain.results import WHITE_WINS
from app.ledger.hall.accepting import accept_agreed
from app.ledger.pairing.entrants import RemainingBoards, withdraw_players
from app.ledger.perform import perform
from app.ledger.results.boards import BoardResult, enter_results
from app.ledger.rounds.queries import get_round
from app.storage.models import ResultReport
from tests.benchmarks.measuring import heading, row
from tests.club import Club

KEIZER_ROUNDS = 10


def event_of(folder, system, players):
    club = Club(folder / f"{system}-{players}")
    club.add_players(**{f"Player Number{number}": 1500 + number for number in range(players)})
    club.run("event", "add", "Open", "--system", system)
    club.run("event", "enter", "Open", "--members")
    club.run("round", "pair", "--event", "Open")
    return club


def seconds_of(club, step):
    began = time.process_time()
    assert perform(club.db, step)[1].committed
    return time.process_time() - began


def withdrawing(folder, players):
    club = event_of(folder, "round-robin", players)
    seconds = seconds_of(club, lambda change: withdraw_players(change, 1, [1], RemainingBoards.FORFEIT))
    return players * (players - 1) // 2, players - 1, seconds


def accepting(folder, players, reports):
    def play_the_round(change):
        boards = get_round(change, RoundKey(1)).boards
        enter_results(change, [BoardResult(each.key, WHITE_WINS, each.players, change.today) for each in boards])

    def report(change):
        claim = next(each for each in Claim if each.result is WHITE_WINS)
        for board in get_round(change, RoundKey(1)).boards[:reports]:
            seat = {"white_id": board.white, "black_id": board.black, "round": KEIZER_ROUNDS, "board": board.number}
            change.store.add(ResultReport(date=change.today, event_id=1, white_says=claim, black_says=claim, **seat))

    club = event_of(folder / str(reports), "keizer", players)
    for _ in range(KEIZER_ROUNDS - 1):
        perform(club.db, play_the_round)
        club.run("round", "pair", "--event", "Open")
    perform(club.db, report)
    seconds = seconds_of(club, lambda change: accept_agreed(change, dict.fromkeys(range(1, reports + 1), WHITE_WINS)))
    boards = KEIZER_ROUNDS * players // 2
    assert len(club.games()) == boards - players // 2 + reports
    return boards, reports, seconds


def main():
    def report(what, players, boards, results, seconds):
        row(what, str(players), f"{boards:,}", str(results), f"{seconds:.2f} s")

    heading("Step", "Players", "Boards", "Results", "Processor")
    with TemporaryDirectory() as scratch:
        for players in (30, 60, 120):
            report("Withdrawing with forfeits", players, *withdrawing(Path(scratch), players))
        for players, reports in ((100, 20), (400, 20), (400, 200)):
            (Path(scratch) / str(reports)).mkdir(exist_ok=True)
            report("Accepting reports", players, *accepting(Path(scratch), players, reports))


if __name__ == "__main__":
    main()
