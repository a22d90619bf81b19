"""Times the installed command, as whole processes, and prints Markdown tables. It needs Linux or macOS.

python -m tests.benchmarks.speed [JOB...] [--runs N] [--months N]
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import everyday, long_output, many_files
from tests.benchmarks.ledgers import Ledgers

# A process is charged with the memory of its parent at the start, so the job that measures memory comes first.
JOBS = {"memory": long_output, "everyday": everyday, "files": many_files}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=f"{', '.join(JOBS)}; by default all")
    parser.add_argument("--runs", type=int, default=3, help="of the long steps; each time is a median")
    parser.add_argument("--months", type=int, default=120, help="of the long history, at 8,333 games each")
    options = parser.parse_args()
    if unknown := set(options.jobs) - JOBS.keys():
        parser.error(f"there is no job called {unknown.pop()}")
    with TemporaryDirectory() as folder:
        ledgers = Ledgers(Path(folder), options.months)
        for name, job in JOBS.items():
            if name in options.jobs or not options.jobs:
                job.measure(ledgers, options)


if __name__ == "__main__":
    main()
