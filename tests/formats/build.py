"""Write the invented ledgers and dumps of a new format: python -m tests.formats.build

Run it once for each migration, before its release. A folder that was released is never written again.
"""

from pathlib import Path
from tempfile import TemporaryDirectory

from app.storage.files.schema import CURRENT_FORMAT
from tests.club import Club
from tests.hall.phones import OpenHall

EVENING = ("evening.db", "evening.json")
TEAMS = ("teams.db", "teams.json")
SHEET = (["2026-03-05", "Ada Marsh", "Bruno Ek", "0-1"], ["2026-03-12", "Dev Rao", "Elsa Roth", "1/2-1/2"])


def live_through_a_season(club):
    club.run("init", "--name", "Invented Chess Club", "--rules", "club")
    club.add_players(Ada=1600, Bruno=1800, Clara=1700, Dev=1800)
    club.run("player", "add", "Zoë Quill", "--born", 2012, "--classical", 1600, "--games", 40)
    club.add_games(
        ["2026-03-05", "Ada", "Bruno", "1-0"],
        ["2026-03-05", "Zoë Quill", "Dev", "1-0"],
        ["2026-03-12", "Ada", "Clara", "1-0", "blitz", "Blitz night", 1],
        ["2026-04-02", "Adda", "Clara", "1/2-1/2"],
        ["2026-04-09", "Dev", "Clara", "1-0"],
    )
    club.run("game", "bye", "Dev", "--event", "Blitz night", "--round", 1)
    club.run("game", "void", 5)
    club.run("period", "close", "2026-04")
    club.run("game", "edit", 1, "--result", "0-1", "--reason", "misread scoresheet", "--yes")
    club.run("player", "rate", "Adda", 1550, "--list", "rapid", "--reason", "brought along")
    club.run("player", "merge", "Adda", "Ada", "--reason", "typing slip", "--yes")
    club.run("player", "erase", "Zoë Quill", "--yes")
    club.run("player", "edit", "Dev", "--name", "Dév Łapa")
    club.run("event", "edit", "Blitz night", "--name", "Spring Blitz")
    club.run("rules", "set", "open")
    club.add_games(["2026-05-07", "Ada", "Bruno", "1-0"], ["2026-06-04", "Clara", "Dev", "1/2-1/2"], options=["--keep"])
    club.run("period", "close", "2026-05")


def hold_an_evening(club):
    """What format 0002 added: steady's figures, official ratings, sheets, rounds and the hall."""
    club.run("init", "--name", "Invented Chess Club", "--rules", "steady")
    club.add_players(**{"Ada Marsh": 1405, "Bruno Ek": 1405, "Clara Diaz": 1700, "Dev Rao": 1500, "Elsa Roth": 1500})
    club.run("player", "add", "Finn Young", "--estimate", 900, "--national-id", "A123")
    official = club.table("official.csv", ("name", "rating"), [("Ada Marsh", 1448)])
    club.run("import", "players", official, "--official", "Invented Federation", "--date", "2026-03-01")
    club.run("club", "public", "--junior-awards")
    club.add_games(*SHEET)
    club.run("period", "close", "2026-03")
    club.run("player", "edit", "Elsa Roth", "--left", "--note", "moved away")
    club.run("event", "add", "Winter Keizer", "--system", "keizer")
    club.run("event", "enter", "Winter Keizer", "--members")
    club.run("round", "pair", "--event", "Winter Keizer", "--date", "2026-04-02", "--absent", "Finn Young")
    club.run("round", "result", "--event", "Winter Keizer", 1, "1-0")
    club.run("round", "result", "--event", "Winter Keizer", 2, "postponed")
    for _ in range(2):
        club.run("game", "add", "Dev Rao", "Finn Young", "1-0", "--date", "2026-04-09", "--again")
    ada, _ = OpenHall(club).arrive("Ada Marsh", "Finn Young")
    ada.report(6, "white", "won")


def field_a_team(club):
    """Format 0003 added leagues, series, honours, pairing rules, an import's answers and the club's language."""
    club.run("init", "--name", "Invented Chess Club")
    club.add_players(**{"Ada Marsh": 1600, "Bruno Ek": 1800, "Clara Diaz": 1700, "Dev Rao": 1500})
    club.run("event", "add", "Coast League", "--system", "league", "--boards", 2)
    club.run("match", "add", "--event", "Coast League", "Harbour", "Nordvik", "--date", "2026-03-05")
    club.run("match", "board", 1, 1, "Ada Marsh", "Vic Away", "1-0", "--new", "--rating", 1800)
    club.run("match", "board", 1, 2, "Bruno Ek", "Wen Away", "1/2-1/2", "--new", "--rating", 1800)
    club.run("match", "add", "--event", "Coast League", "Nordvik", "Cliff", "--date", "2026-03-12", "--score", "1-1")
    club.run("event", "add", "Prix", "--system", "series", "--best", 2)
    night = [["2026-03-19", "Clara Diaz", "Dev Rao", "walloped", "blitz", "March night", 1]]
    club.add_games(*night, options=["--series", "Prix", "--means", "walloped=win"])
    club.run("honours", "add", "Club Cup", 1999, "Old Champion")
    club.run("event", "add", "Spring Open", "--system", "swiss", "--rounds", 3)
    club.run("event", "enter", "Spring Open", "--members")
    club.run("event", "apart", "Spring Open", "Bruno Ek", "Ada Marsh")
    club.run("period", "close", "2026-03")
    club.run("club", "language", "nl")


if __name__ == "__main__":
    target = Path(__file__).parent.absolute() / CURRENT_FORMAT
    target.mkdir(exist_ok=True)
    lives = ((live_through_a_season, "club.db", "dump.json"), (hold_an_evening, *EVENING), (field_a_team, *TEAMS))
    for live, ledger, dump in lives:
        with TemporaryDirectory() as folder:
            invented = Club(Path(folder), rules=None)
            live(invented)
            invented.run("backup", target / ledger, "--yes")
            invented.run("dump", target / dump, "--yes")
