"""The hall as phones without JavaScript meet it, beside the desk that opened it."""

import re
import signal
import subprocess
from contextlib import contextmanager

from app.domain.actors import Actor
from app.ledger.pairing.steps import pair_round
from app.ledger.perform import perform
from app.web.hall.application import create_hall
from tests.club import PROCESS
from tests.web.visitor import Page, Visitor

ADA, BRUNO, CLARA, DEV = 1, 2, 3, 4
PLAYERS = {"Ada Marsh": 1600, "Bruno Ek": 1800, "Clara Diaz": 1700, "Dev Rao": 1500}


def board_fields(board, white, black):
    return {"event": 1, "round": 1, "board": board, "white": white, "black": black}


class Phone:
    def __init__(self, application, secret):
        self.client, self.root = application.test_client(), f"/{secret}/"

    def get(self, address="", query=None):
        return Page(self, self.client.get(self._whole(address), query_string=query, follow_redirects=True))

    def post(self, address, fields):
        return Page(self, self.client.post(self._whole(address), data=fields, follow_redirects=True))

    def report(self, opponent, colour, outcome):
        return self.get("game").press("Send", opponent=opponent, colour=colour, outcome=outcome)

    def table(self, address):
        rows = self.get(address).html.partition("<tbody>")[2].partition("</table>")[0].split("<tr>")[1:]
        return [re.split("<td[^>]*>", row.strip())[1:] for row in rows]

    def _whole(self, address):
        return address if address.startswith("/") else self.root + address


class OpenHall:
    def __init__(self, club):
        self.club, self.desk = club, Visitor(club)
        self.desk.get("/hall").press("Open the hall", hall_address="127.0.0.1", hall_port="0")
        self.control = self.desk.desk.hall
        self.application = create_hall(club.db, self.control.opening)

    def phone(self, role=Actor.MEMBER):
        return Phone(self.application, self.control.opening().codes[role])

    def arrive(self, *names):
        phones = [self.phone() for _ in names]
        for phone, name in zip(phones, names, strict=True):
            phone.get().press(name).press("I am here")
        return phones

    def pair(self):
        """Those who are here. With all four: Bruno has White against Ada on board 1, and Dev against Clara."""
        perform(self.club.db, lambda change: pair_round(change, 1, date=change.today))

    def results(self):
        return [game[1:] for game in self.club.games()]


@contextmanager
def serving_a_hall(club, *options):
    """The real command in a process of its own. Gives the desk's address and the members'."""
    command = [*PROCESS, "--db", str(club.db), "serve", "--port", "0", "--no-browser", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            lines = [process.stdout.readline() for _ in range(2)]
            yield process, *re.fullmatch(r"The desk is at (\S+)\nThe hall is at (\S+)\n", "".join(lines)).groups()
        finally:
            process.send_signal(signal.SIGTERM)
