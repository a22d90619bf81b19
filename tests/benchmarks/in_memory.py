"""Prints the seconds that rating a closed ledger's games takes, once they are in memory.

python -m tests.benchmarks.in_memory clubledger|elote LEDGER
"""

import sys
import time
from collections import defaultdict
from pathlib import Path

from app.domain.collector import collect_rarely
from app.ledger.ratings.replay import conditions_of
from app.ledger.transaction.ledger import reading
from app.rating.replay import replay
from app.storage.games import games_to_rate


def with_clubledger(conditions, games):
    for _ in replay(conditions, range(min(games), max(games) + 1), games.__getitem__, {}):
        pass


def with_elote(_, games):
    competitors = defaultdict(lambda: defaultdict(lambda: EloCompetitor(initial_rating=1500, k_factor=20)))
    for month in games.values():
        for list_name, played in month.items():
            on_list = competitors[list_name]
            for white, black, white_half_points, *_ in played:
                if white_half_points == 1:
                    on_list[white].tied(on_list[black])
                elif white_half_points:
                    on_list[white].beat(on_list[black])
                else:
                    on_list[black].beat(on_list[white])


if __name__ == "__main__":
    # As in a command, and for both sides alike.
    collect_rarely()
    rater, path = sys.argv[1:]
    if rater == "elote":
        from elote import EloCompetitor
    with reading(Path(path)) as ledger:
        loaded = conditions_of(ledger), {month: games_to_rate(ledger.store, month) for month in ledger.closed}
    began = time.perf_counter()
    {"clubledger": with_clubledger, "elote": with_elote}[rater](*loaded)
    print(time.perf_counter() - began)
