"""Time the site of a large club, in processor time: a first build, and another after one evening and after a close.

python -m tests.benchmarks.site_build [PLAYERS]

Reading every record is the least that a cache keyed by each page's own record would cost.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from app.ledger.public.view import PublicLedger
from app.ledger.site.content import site_content_of
from app.ledger.transaction.ledger import reading
from app.reports.site import write_site
from tests.benchmarks.large_club import NEXT_MONTH, PLAYERS, LargeClub
from tests.benchmarks.measuring import heading, row
from tests.club import GAME_COLUMNS
from tests.site.pages import files_in

BOARDS = 8


def timed(work, *arguments):
    start = time.process_time()
    done = work(*arguments)
    return time.process_time() - start, done


def read_every_record(path):
    with reading(path) as ledger:
        site_content_of(PublicLedger(ledger), {})


def main(folder, players):
    club, site = LargeClub(folder / "club", players=players), folder / "site"
    first, built = timed(write_site, club.db, site)

    def tell(what, seconds, written=None):
        row(what, f"{seconds:.1f} s", f"{seconds / first:.2f}", f"{written.changed:,}" if written else "")

    heading("What", "Processor time", "Ratio", "Files to send")
    tell("A first build", first, built.written)
    present = iter(club.dice.sample(list(club.strengths), 2 * BOARDS))
    evening = [[f"{NEXT_MONTH}-09", white, next(present), "1-0"] for white in present]
    club.run("import", "games", club.table("evening.csv", GAME_COLUMNS, evening))
    seconds, built = timed(write_site, club.db, site)
    tell("After one evening", seconds, built.written)
    tell("Only reading every page's record", timed(read_every_record, club.db)[0])
    write_site(club.db, folder / "afresh")
    assert files_in(site) == files_in(folder / "afresh")
    club.play([NEXT_MONTH])
    seconds, built = timed(write_site, club.db, site)
    tell("After a close", seconds, built.written)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else PLAYERS)
