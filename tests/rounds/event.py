"""An event called Test, whose start numbers follow the alphabet."""

NAMES = ["Ada", "Bruno", "Clara", "Dmitri", "Esme", "Farid", "Greta", "Hugo"]
DAY = "2026-03-05"
TEST = ("--event", "Test")


class Event:
    def __init__(self, club, entrants, system, *settings):
        """The club has all eight, rated 2000, 1900 and so on."""
        self.club = club
        club.add_players(**{name: 2000 - 100 * place for place, name in enumerate(NAMES)})
        club.run("event", "add", "Test", "--system", system, *settings)
        club.run("event", "enter", "Test", *reversed(NAMES[:entrants]))

    def do(self, command, *words):
        return self.club.run("round", command, *TEST, *words)

    def refused(self, command, *words):
        return self.club.refused("round", command, *TEST, *words)

    def refusal_code(self, command, *words):
        return self.club.refusal_code("round", command, *TEST, *words)

    def pair(self, *words, date=DAY):
        return self.do("pair", "--date", date, *words)

    def results(self, *results, first=1):
        for board, result in enumerate(results, first):
            self.do("result", board, result)

    def shown(self, *words):
        return self.club.json("round", "show", *TEST, *words)

    def boards(self, *words):
        """By initials: "AE FB"."""
        return " ".join(board["white"][0] + board["black"][0] for board in self.shown(*words)["boards"])

    def byes(self, *words):
        return {bye["name"]: bye["kind"] for bye in self.shown(*words)["byes"]}

    def outstanding(self):
        return [(each["round"], each["white"][0] + each["black"][0]) for each in self.club.json("round", "outstanding")]

    def table(self, key, *words):
        return {row["name"]: row[key] for row in self.club.json("standings", *TEST, *words)["players"]}


def swiss(club, entrants=8, *settings):
    return Event(club, entrants, "swiss", "--rounds", 3, "--first-colour", "white", *settings)
