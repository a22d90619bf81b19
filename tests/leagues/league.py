"""A club with a league of two boards a match."""

MATCH_COLUMNS = ("round", "date", "home", "away", "score")


class League:
    def __init__(self, club):
        self.club = club

    def add(self, home, away, *options):
        self.club.run("match", "add", "--event", "League", home, away, *options)
        return max(each["id"] for each in self.club.json("match", "list"))

    def with_a_card(self):
        """Ada beats Vic Away with White, and Bruno draws with Wen Away with Black."""
        match = self.add("Harbour", "Nordvik", "--round", 1, "--date", "2026-03-05")
        self.club.run("match", "board", match, 1, "Ada", "Vic Away", "1-0", "--new", "--rating", 1800)
        self.club.run("match", "board", match, 2, "Bruno", "Wen Away", "1/2-1/2", "--new", "--rating", 1600)
        return match

    def importing(self, rows, *options, name="matches.csv"):
        return "import", "matches", self.club.table(name, MATCH_COLUMNS, rows), "--event", "League", *options

    def table(self):
        teams = self.club.json("standings", "--event", "League")["teams"]
        return [(each["rank"], each["name"], each["match_points"], each["board_points"]) for each in teams]

    def matches(self):
        keys = "round", "home", "away", "home_score", "away_score"
        return [tuple(each[key] for key in keys) for each in self.club.json("match", "list")]

    def card(self, match):
        return [
            (each["home"], each["result"], each["away"]) for each in self.club.json("match", "show", match)["boards"]
        ]
