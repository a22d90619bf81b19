"""Time `clubledger site` for a large club: a first build, and another after one more month.

python -m tests.benchmarks.site_build [CLUBLEDGER]

CLUBLEDGER is the command of another release, whose first build is then timed too.
"""

import os
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.large_club import NEXT_MONTH, LargeClub
from tests.site.pages import files_in


def processor_seconds():
    times = os.times()
    return times.children_user + times.children_system


def seconds_to_build(club, name):
    start = time.perf_counter()
    club.run("site", club.folder / name)
    return time.perf_counter() - start


def main(folder, other_release):
    print("| Rules | First build | After one more month | Ratio | Files | Size |\n|---|---|---|---|---|---|")
    for rules in ("club", "steady"):
        club = LargeClub(folder / rules, rules)
        first = seconds_to_build(club, "site")
        club.play([NEXT_MONTH])
        again = seconds_to_build(club, "site")
        first = (first + seconds_to_build(club, "afresh")) / 2
        files = files_in(club.folder / "site")
        assert files == files_in(club.folder / "afresh")
        size = sum(map(len, files.values())) / 1e6
        print(f"| `{rules}` | {first:.1f} s | {again:.1f} s | {again / first:.2f} | {len(files):,} | {size:.0f} MB |")
    if other_release:
        club = LargeClub(folder / "other", program=other_release)
        first = (seconds_to_build(club, "site") + seconds_to_build(club, "afresh")) / 2
        print(f"\nThe other release's first build: {first:.1f} s.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1:])
