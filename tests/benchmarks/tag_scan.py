"""The least that reading PGN can be: `python tag_scan.py FILE...` gathers each game's tags, and checks nothing."""

import re
import sys
from pathlib import Path

TAG = re.compile(r'\[(\w+) "(.*)"\]')


def main(*paths):
    games = []
    for path in paths:
        with Path(path).open(encoding="utf-8") as file:
            for line in file:
                if line.startswith("[") and (tag := TAG.match(line)):
                    if tag[1] == "Event":
                        games.append({})
                    games[-1][tag[1]] = tag[2]


if __name__ == "__main__":
    main(*sys.argv[1:])
