"""Time each page of the desk, and a click on a result, for a large club with a Swiss of 60 under way.

python -m tests.benchmarks.desk [club|steady]
"""

import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, build_opener

from selectolax.lexbor import LexborHTMLParser

from tests.benchmarks.large_club import MONTHS, LargeClub
from tests.web.visitor import serving

LOOKS, TARGET_SECONDS, ENTRANTS = 20, 0.15, 60
SWISS = len(MONTHS) + 1
PAGES = (
    *("/", "/night", "/night/players", "/night/round", "/outstanding", "/hall", "/import", "/close", "/publish"),
    *("/ratings", "/ratings/blitz?period=live", "/bulletin?period=2024-12", "/awards?from=2024-01-01", "/seeding"),
    *("/players", "/players/7", "/players/7/working", "/players/7/edit", "/players/new", "/players/merge"),
    *("/games", "/games?player=id:7", "/games/7", "/games/duplicates", "/season", "/season?from=2024-01-01"),
    *("/events", "/events/new", "/events/7?crosstable=1"),
    *(f"/events/{SWISS}{page}" for page in ("", "/players", "/round", "/schedule", "/screen", "/edit")),
    *("/rules", "/rules/edit", "/calculator", "/club", "/public", "/log", "/errata", "/backups", "/exports"),
)


def timed(address, fields=None):
    """Until the whole of the page that follows has come."""
    start = time.perf_counter()
    with build_opener(ProxyHandler({})).open(address, fields and urlencode(fields).encode()) as response:
        text = response.read().decode()
    return time.perf_counter() - start, text


def clicks(address):
    """The first result of every board, each on the page that the click before brought."""
    _, page = timed(address)
    for board in range(ENTRANTS // 2):
        form = LexborHTMLParser(page).css("form:has(input[name=board]):has(button[name=result])")[board]
        fields = {each.attributes["name"]: each.attributes["value"] or "" for each in form.css("input[type=hidden]")}
        seconds, page = timed(urljoin(address, form.attributes["action"]), fields | {"result": "1-0"})
        yield seconds


def slowest_of_95(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def club_with_a_swiss(folder, rules):
    club = LargeClub(folder, rules)
    club.run("period", "close", "--yes")
    club.run("event", "add", "Swiss", "--system", "swiss", "--rounds", 7)
    club.run("event", "enter", "Swiss", *(f"id:{player}" for player in range(1, ENTRANTS + 1)))
    club.run("round", "pair", "--event", "Swiss")
    return club


def main(folder, rules):
    club = club_with_a_swiss(folder, rules)
    with serving(club) as (_, desk):
        looks = {page: [timed(urljoin(desk, page))[0] for _ in range(LOOKS)] for page in PAGES}
        clicked = list(clicks(urljoin(desk, f"/events/{SWISS}/round")))
    assert club.json("round", "outstanding") == []
    every_look = [seconds for times in looks.values() for seconds in times]
    rows = {f"All {len(PAGES)} pages": every_look, "A click on a result, with the next page": clicked}
    rows |= {f"`{page}`": times for page, times in looks.items() if slowest_of_95(times) > TARGET_SECONDS}
    print("| What | Median | 95% within |\n|---|---|---|")
    for name, times in rows.items():
        print(f"| {name} | {statistics.median(times) * 1000:.0f} ms | {slowest_of_95(times) * 1000:.0f} ms |")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), sys.argv[1] if sys.argv[1:] else "club")
