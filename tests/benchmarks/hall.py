"""A hundred phones poll and report for a minute, while the desk pairs a round and accepts what is agreed.

python -m tests.benchmarks.hall [SECONDS_BETWEEN_LOOKS]

Everything is on 127.0.0.1, and it stops by itself. It fails if a report is lost or doubled, or the target is missed.
"""

import os
import random
import re
import statistics
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from tests.club import Club
from tests.hall.phones import serving_a_hall
from tests.storage.helpers import sql

PHONES, SECONDS, PAIRED_AFTER, TARGET_SECONDS = 100, 60, 25, 0.3
PAST_GAMES = 3000
RESULTS = ("1-0", "1/2-1/2", "0-1")
OUTCOMES = {"white": ("won", "drew", "lost"), "black": ("lost", "drew", "won")}
TOO_BUSY = (429, 503)


class Answer(NamedTuple):
    kind: str
    status: int
    seconds: float


class Browser:
    def __init__(self, address):
        self.address, self.cookie, self.tags, self.answers = urlsplit(address), "", {}, []
        assert self.address.hostname == "127.0.0.1"

    def ask(self, page, fields=None):
        """On a new connection, as after a pause. Each request is timed, a redirect's second one too."""
        path = page if page.startswith("/") else self.address.path + page
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        if fields is None and path in self.tags:
            headers["If-None-Match"] = self.tags[path]
        start, connection = time.perf_counter(), HTTPConnection("127.0.0.1", self.address.port, timeout=30)
        connection.request("GET" if fields is None else "POST", path, fields and urlencode(fields), headers)
        response = connection.getresponse()
        text = response.read().decode()
        connection.close()
        self.answers.append(Answer("look" if fields is None else "form", response.status, time.perf_counter() - start))
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        if tag := response.headers.get("ETag"):
            self.tags[path] = tag
        return self.ask(response.headers["Location"]) if response.status == 303 else text


def prepare(club, dice):
    """Two years of games, and two Swisses of everybody. One is being played, and the other is to be paired."""
    names = [f"Player {chr(65 + number // 26)}{chr(97 + number % 26)}" for number in range(PHONES)]
    club.add_players(**{name: dice.randint(1450, 2200) for name in names})
    days = [f"{year}-{month:02}-{day:02}" for year in (2024, 2025) for month in range(1, 13) for day in (3, 10, 17, 24)]
    club.add_games(*([dice.choice(days), *dice.sample(names, 2), dice.choice(RESULTS)] for _ in range(PAST_GAMES)))
    club.run("period", "close", "--yes")
    for event in ("Evening Swiss", "Late Swiss"):
        club.run("event", "add", event, "--system", "swiss", "--rounds", 7)
        club.run("event", "enter", event, "--members")
    club.run("round", "pair", "--event", "Evening Swiss")
    return club.json("round", "show", "--event", "Evening Swiss")["boards"]


def plans(boards, dice):
    """By player: when to send what. Both players report their board, and a casual game against somebody else."""
    sends, expected = {}, Counter()
    for board, neighbour in zip(boards, [*boards[1:], boards[0]], strict=True):
        white, black, other = board["white_id"], board["black_id"], neighbour["black_id"]
        on_board, casual = dice.randrange(3), dice.randrange(3)
        expected.update([(white, black, RESULTS[on_board]), (white, other, RESULTS[casual])])
        seat = {"event": 1, "round": 1, "board": board["board"], "white": white, "black": black}
        forms = [(player, "board", seat | {"claim": RESULTS[on_board]}) for player in (white, black)]
        for player, opponent, colour in ((white, other, "white"), (other, white, "black")):
            fields = {"opponent": opponent, "colour": colour, "outcome": OUTCOMES[colour][casual], "another": 1}
            forms.append((player, "game", fields | {"once": f"form-{player}"}))
        for player, page, fields in forms:
            sends.setdefault(player, []).extend(
                [(dice.uniform(12, SECONDS - 5), page, fields | {"player": player})] * 2
            )
    return sends, expected


def phone(address, player, sends, start, between_looks):
    dice, browser = random.Random(player), Browser(address)
    arrival = dice.uniform(0, 10)
    steps = [(arrival, "name", {"player": player}), (arrival, "presence", {"player": player, "here": "yes"}), *sends]
    for look in range(1, int((SECONDS - arrival) / between_looks) + 1):
        steps.append(
            (arrival + look * between_looks, dice.choice(["", "", "", "boards", "standings", "ratings"]), None)
        )
    for moment, page, fields in sorted(steps, key=lambda step: step[0]):
        time.sleep(max(0, start + moment - time.perf_counter()))
        browser.ask(page, fields)
        # As the page tells them to. The refusal still fails the run, but is not mistaken for a lost report.
        while fields and browser.answers[-1].status in TOO_BUSY:
            time.sleep(between_looks)
            browser.ask(page, fields)
    return browser.answers


def press(desk, page, action):
    """Sends that form's hidden fields, and gives the seconds until the next page is there."""
    form = re.search(rf'<form[^>]* action="{action}".*?</form>', desk.ask(page), re.DOTALL)[0]
    start = time.perf_counter()
    desk.ask(action, dict(re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', form)))
    return time.perf_counter() - start


def organiser(address, start):
    desk, accepting = Browser(address), []
    for moment in range(5, SECONDS, 5):
        time.sleep(max(0, start + moment - time.perf_counter()))
        if moment == PAIRED_AFTER:
            pairing = press(desk, "/events/2/players", "/events/2/pair")
        elif moment % 10 == 0:
            accepting.append(press(desk, "/hall", "/hall/accept"))
        else:
            desk.ask("/hall")
    return pairing, max(accepting)


def main(folder, between_looks):
    dice, club = random.Random(18), Club(folder)
    sends, expected = plans(prepare(club, dice), dice)
    with (
        serving_a_hall(club, "--hall-address", "127.0.0.1", "--hall-port", "0") as (_, desk, hall),
        ThreadPoolExecutor(PHONES) as pool,
    ):
        start = time.perf_counter() + 1
        phones = [pool.submit(phone, hall, player, own, start, between_looks) for player, own in sends.items()]
        pairing, accepting = organiser(desk, start)
        answers = [answer for each in phones for answer in each.result()]
        press(Browser(desk), "/hall", "/hall/accept")

    said = sql(club.db, "SELECT white_id, black_id, white_says, black_says FROM result_reports")
    reports = Counter((white, black, claim) for white, black, *claims in said for claim in claims if claim)
    games = Counter(sql(club.db, "SELECT white_id, black_id, result FROM games WHERE import_id IS NULL AND black_id"))
    boards = len(club.json("round", "show", "--event", "Late Swiss")["boards"])
    print(f"{PHONES} phones for {SECONDS} s, looking every {between_looks:g} s. Load average: {os.getloadavg()[0]:.1f}")
    for title, kinds in (("Looks", ["look"]), ("Forms", ["form"]), ("All", ["look", "form"])):
        seconds = sorted(taken for kind, _, taken in answers if kind in kinds)
        within = sum(taken <= TARGET_SECONDS for taken in seconds) / len(seconds)
        median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
        print(
            f"{title}: {len(seconds):,} answers, median {median * 1000:.0f} ms, 95th percentile {slow * 1000:.0f} ms, "
            f"slowest {seconds[-1] * 1000:.0f} ms; {within:.1%} within {TARGET_SECONDS * 1000:.0f} ms"
        )
    used = os.times().children_user + os.times().children_system
    print(f"The desk and the hall used {used:.0f} s of processor time, start-up included.")
    refused = sum(status >= 400 for _, status, _ in answers)
    print(f"Refused: {refused}. The desk paired {boards} boards in {pairing:.2f} s, accepted in {accepting:.2f} s.")
    for title, stored, due in (("Players' reports", reports, expected + expected), ("Games", games, expected)):
        print(f"{title}: {stored.total()} stored, {(due - stored).total()} missing, {(stored - due).total()} doubled")
    is_met = (reports, games) == (expected + expected, expected) and not refused and within >= 0.95
    print("The target is met." if is_met else "The target is missed.")
    return is_met


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch), max(0.5, float(sys.argv[1])) if sys.argv[1:] else 5) else 1)
