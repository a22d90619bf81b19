"""A seeded model of an organiser who keeps her results in files, and edits them in every ordinary way.

She knows which games were played. She never does what no program could tell from something else: see `is_ambiguous`.
"""

import random
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import combinations, groupby
from typing import NamedTuple

from rapidfuzz.distance import LCSseq
from xlsxwriter import Workbook

from app.domain.results import MIRRORED, PLAYED
from tests.imports.reports import entrant, report

FIRST_NAMES = (
    "Ann", "Bruno", "Clara", "Dmitri", "Eva", "Farid", "Gus", "Hana",
    "Ivan", "Jolanta", "Kwame", "Lotte", "Mehmet", "Noor", "Oskar", "Priya",
)  # fmt: skip
SURNAMES = (
    "Lee", "Okafor", "Volk", "Stone", "Khan", "Moreau", "Sato", "Petrov",
    "Quinn", "Rossi", "Tanaka", "Ueda", "Weiss", "Xavier", "Young", "Zhao",
)  # fmt: skip
NEW_SURNAMES = ("Abbot", "Brandt", "Castro", "Dubois", "Eriksen", "Fontaine", "Garcia", "Haddad")
HABITS = [
    *["dated sheet", "undated sheet"] * 3,
    "dated sheet in tabs", "dated nights", "undated nights", "undated nights in crosstables", "reports",
]  # fmt: skip
ORDERS = ["as played"] * 4 + ["newest first", "by date", "by name"]
CELLS_EDITED_AT_MOST = 3


class Facts(NamedTuple):
    """Players are numbers, whatever they are called."""

    date: str
    white: int
    black: int
    result: str
    round: int | None = None

    @property
    def players(self):
        return {self.white, self.black}

    def turned(self):
        return self._replace(white=self.black, black=self.white, result=MIRRORED[self.result])

    def shifted(self, days):
        return self._replace(date=str(date.fromisoformat(self.date) + timedelta(days)))


@dataclass(eq=False)
class Game:
    true: Facts
    written: Facts
    """In her file. A correction by hand leaves that as it was."""
    stored: Facts | None = None
    """In the ledger."""
    cells_edited: int = 0
    """Since the last import."""


class Organiser:
    def __init__(self, seed, habit=None):
        chance = self.chance = random.Random(seed)
        self.habit, self.order = habit or chance.choice(HABITS), chance.choice(ORDERS)
        self.dated = "undated" not in self.habit
        surnames = chance.sample(SURNAMES, chance.choice([4, 4, 6, 8, 16]))
        self.has_grids = "crosstables" in self.habit
        self.upsets = chance.choice([0, 0.2, 1])
        """How often a result is left to chance. Otherwise the stronger player wins."""
        self.names = [f"{first} {last}" for first, last in zip(FIRST_NAMES, surnames, strict=False)]
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.night_size = chance.choice([1, 2, 3, 5, 12, 30])
        has_reports = self.habit == "reports"
        self.event = "Ladder" if has_reports or (chance.random() < 0.3 and not self.has_grids) else None
        self.has_rounds = has_reports or (self.event is not None and chance.random() < 0.5)
        self.shows_event = has_reports or chance.random() < 0.7
        self.file_name, self.overwrites = "results", chance.random() < 0.5
        self.tonight, self.round = date(2025, 1, 9), 0
        self.games, self.rows, self.lost = [], [], []
        self._begin()

    def _begin(self):
        self.before = [(game, game.written) for game in self.rows]
        self.name_before = self.file_name
        self.edits, self.renamed, self.struck_out = [], set(), []
        self.to_type, self.to_correct = [], []
        """What she does by hand before the import: a game to add, and a stored game with its right result."""
        for game in self.games:
            game.cells_edited = 0

    def after_an_evening(self):
        """Herself, with her file as it then is."""
        while True:
            her = deepcopy(self, {id(self.chance): self.chance})
            her._evening()
            if not her.is_ambiguous():
                return her

    def correcting_tonights_file(self):
        self._begin()
        self.edits.append("fix_a_result")
        if game := self._row_of_its_own():
            game.true = game.written = self._with_another_result(game.written)

    def _evening(self):
        chance = self.chance
        self.tonight, self.round = self.tonight + timedelta(7), self.round + 1
        if "nights" in self.habit:
            self.rows, self.file_name = [], "tonight" if self.overwrites else str(self.tonight)
        self._begin()
        if self.rows and chance.random() < 0.7:
            for edit in chance.choices(self._ways_to_edit(), k=chance.choice([1, 1, 2, 3])):
                self.edits.append(edit.__name__)
                edit()
        if not self.edits or self.habit == "reports" or chance.random() < 0.7:
            self._play()
        if self.order == "by date":
            self.rows.sort(key=lambda game: game.written.date)
        elif self.order == "by name":
            self.rows.sort(key=lambda game: self.names[game.written.white])

    def _ways_to_edit(self):
        ways = [self.fix_a_result, self.swap_colours, self.respell_a_name, self.correct_by_hand, self.save_as]
        if self.habit == "reports":
            return ways
        ways += [self.fix_a_player, self.fix_two_cells, self.strike_out_a_row, self.trim, self.sort, self.move_a_row]
        ways += [self.give_a_new_surname, self.add_columns, self.rename_the_event]
        return ways + [self.fix_a_date, self.fix_a_nights_date, self.fix_every_year] * self.dated

    def _play(self):
        chance, night = self.chance, []
        seated = chance.sample(range(len(self.names)), len(self.names))
        boards = range(len(seated) // 2 if self.habit == "reports" else chance.randint(1, self.night_size))
        pairs = [seated[2 * board : 2 * board + 2] or chance.sample(seated, 2) for board in boards]
        if self.has_grids:
            pairs = combinations([0, 1, 2, chance.choice([3, len(seated) - 1])], 2)
        for white, black in pairs:
            result = chance.choice(PLAYED) if chance.random() < self.upsets else "1-0" if white < black else "0-1"
            facts = Facts(str(self.tonight), white, black, result, self.round if self.has_rounds else None)
            night.append(Game(facts, facts))
        self.games += night
        self.rows = night + self.rows if self.order == "newest first" else self.rows + night
        game = chance.choice(night)
        # A name that the ledger does not yet spell as she now does would be somebody new.
        if chance.random() < 0.25 and self.renamed.isdisjoint({*game.true.players, "event"}):
            game.stored = game.true
            if chance.random() < 0.3 and sum(each.true.players == game.true.players for each in night) == 1:
                self.edits.append("mistype")
                game.stored = self._with_another_result(game.true)
            self.to_type.append(game.stored)

    def fix_a_result(self):
        self._edit(self._with_another_result)

    def swap_colours(self):
        self._edit(Facts.turned)

    def fix_a_player(self):
        self._edit(self._with_another_player)

    def fix_a_date(self):
        self._edit(self._with_another_date)

    def fix_two_cells(self):
        other = self._with_another_date if self.dated and self.chance.random() < 0.5 else self._with_another_player
        self._edit(lambda facts: self._with_another_result(other(facts)), cells=2)

    def fix_a_nights_date(self):
        night = self.chance.choice(self.rows).written.date
        self._redate([game for game in self.rows if game.written.date == night], lambda facts: facts.shifted(-1))

    def fix_every_year(self):
        def a_year_earlier(facts):
            return facts._replace(date=f"{int(facts.date[:4]) - 1}{facts.date[4:]}".replace("02-29", "02-28"))

        self._redate(self.rows, a_year_earlier)

    def respell_a_name(self):
        self._rename(lambda first, last: f"{first} {last}e", cells=0)

    def give_a_new_surname(self):
        self._rename(lambda first, _: f"{first} {NEW_SURNAMES[self.round]}", cells=1)

    def rename_the_event(self):
        if self.event and self.shows_event and "event" not in self.renamed:
            self.event = f"Club {self.event}"
            self.renamed.add("event")

    def add_columns(self):
        self.shows_event = True

    def strike_out_a_row(self):
        if len(self.rows) > 2 and (game := self._row_of_its_own()):
            self.rows.remove(game)
            self.games.remove(game)
            self.struck_out.append(game)
            self.lost.append(game)

    def trim(self):
        count = self.chance.randint(0, len(self.rows) // 2)
        oldest = (self.rows[::-1] if self.order == "newest first" else self.rows)[:count]
        if not any(game.cells_edited for game in oldest):
            self.rows = [game for game in self.rows if game not in oldest]
            self.lost += oldest

    def sort(self):
        if self.chance.random() < 0.5:
            self.chance.shuffle(self.rows)
        else:
            self.rows.sort(key=lambda game: self.names[game.written.white], reverse=self.chance.random() < 0.3)

    def move_a_row(self):
        row = self.rows.pop(self.chance.randrange(len(self.rows)))
        self.rows.insert(self.chance.randint(0, len(self.rows)), row)

    def save_as(self):
        self.file_name = f"results {self.round}"

    def correct_by_hand(self):
        if game := self._row_of_its_own():
            game.true = self._with_another_result(game.true)
            self.to_correct.append((game.stored, game.true.result))
            game.stored, game.cells_edited = game.true, CELLS_EDITED_AT_MOST

    def _row_of_its_own(self):
        """One that is not edited yet. Of two that say the same, she could not tell which game is which."""
        game, games = self._row_with_room_for(CELLS_EDITED_AT_MOST), self.games + self.struck_out
        return game if game and sum(self.seen(each.stored) == self.seen(game.stored) for each in games) == 1 else None

    def _row_with_room_for(self, cells):
        rows = [game for game in self.rows if game.true == game.written]
        rows = [game for game in rows if game.cells_edited + cells <= CELLS_EDITED_AT_MOST]
        return self.chance.choice(rows) if rows else None

    def _edit(self, edit, cells=1):
        if game := self._row_with_room_for(cells):
            game.true = game.written = edit(game.written)
            game.cells_edited += cells

    def _redate(self, games, edit):
        if all(game.cells_edited < CELLS_EDITED_AT_MOST for game in games):
            for game in games:
                game.true, game.written, game.cells_edited = edit(game.true), edit(game.written), game.cells_edited + 1

    def _rename(self, respelt, cells):
        player = self.chance.choice(self.rows).written.white
        name, games = respelt(*self.names[player].split()), [each for each in self.rows if player in each.true.players]
        if player not in self.renamed and all(game.cells_edited + cells <= CELLS_EDITED_AT_MOST for game in games):
            self.names[player], self.numbers[name] = name, player
            self.renamed.add(player)
            for game in games:
                game.cells_edited += cells

    def _with_another_result(self, facts):
        return facts._replace(result=self.chance.choice([each for each in PLAYED if each != facts.result]))

    def _with_another_player(self, facts):
        other = self.chance.choice([each for each in range(len(self.names)) if each not in facts.players])
        return facts._replace(**{self.chance.choice(["white", "black"]): other})

    def _with_another_date(self, facts):
        return facts.shifted(self.chance.choice([-1, 1, -7, -21, 21, -60, -365]))

    def seen(self, facts):
        """All that a row shows of a game."""
        if facts and self.has_grids and facts.white > facts.black:
            facts = facts.turned()
        return facts and (facts.date if self.dated else None, facts.white, facts.black, facts.result)

    def is_ambiguous(self):
        """Whether other doings, with other games, would have given just this file, and it would be wrong to ask."""
        return self._repeats_a_row_that_has_gone() or self._has_become_another_file()

    def _repeats_a_row_that_has_gone(self):
        """The file seems to keep more rows than she kept, because one that went or changed has come again."""
        before, now = dict(self.before), {game: game.written for game in self.rows}
        kept = [game for game in self.rows if before.get(game) == now[game]]
        old, new = ([self.seen(facts) for facts in rows.values()] for rows in (before, now))
        only_trimmed = not self.struck_out and kept == [game for game in before if game in now]
        if only_trimmed and not self.dated:
            return LCSseq.similarity(old, new) > len(kept)
        lost = {self.seen(game.written) for game in self.lost if self.dated and game not in before}
        edited = {self.seen(now[game]) for game in now if game not in kept}
        return (Counter(old) & Counter(new)).total() > len(kept) or not lost.isdisjoint(edited)

    def _has_become_another_file(self):
        """It has another name, and no more than half of its results are left."""
        kept = [facts for game, facts in self.before if game in self.rows and game.written[1:] == facts[1:]]
        kept = [facts for facts in kept if self.renamed.isdisjoint(facts.players)]
        is_saved_as = self.before and self.file_name != self.name_before
        return bool(is_saved_as) and 2 * len(kept) <= min(len(self.before), len(self.rows))

    def write(self, club):
        if self.habit == "reports":
            return self._write_report(club)
        if self.has_grids:
            return self._write_grid(club)
        details = ["event", "round"][: (1 + self.has_rounds) * bool(self.event and self.shows_event)]
        header, rows = ["date"] * self.dated + ["white", "black", "result", *details], []
        for facts in (game.written for game in self.rows):
            names = {"white": self.names[facts.white], "black": self.names[facts.black], "event": self.event}
            rows.append([(facts._asdict() | names)[column] for column in header])
        if "tabs" not in self.habit:
            return club.table(f"{self.file_name}.csv", header, rows)
        # Each month has a tab, and only the first has headings.
        months = [list(month) for _, month in groupby(sorted(rows, key=lambda row: row[0]), lambda row: row[0][:7])]
        with Workbook(path := club.folder / f"{self.file_name}.xlsx") as book:
            for month in months:
                tab = book.add_worksheet(month[0][0][:7])
                for line, row in enumerate([header] * (month is months[0]) + month):
                    tab.write_row(line, 0, row)
        return path

    def _write_grid(self, club):
        points = {}
        for facts in (game.written for game in self.rows):
            points[facts.white, facts.black], points[facts.black, facts.white] = facts.result.replace("1/2", "½").split(
                "-"
            )
        players = sorted({player for player, _ in points})
        rows = [
            [number, self.names[player], *(points.get((player, other), "X") for other in players)]
            for number, player in enumerate(players, 1)
        ]
        return club.table(f"{self.file_name}.csv", ["No", "Name", *range(1, len(players) + 1)], rows)

    def _write_report(self, club):
        cells = {player: [] for player in range(len(self.names))}
        for facts in sorted((game.written for game in self.rows), key=lambda facts: facts.round):
            marks = dict(zip(PLAYED, ("10", "==", "01"), strict=True))[facts.result]
            cells[facts.white].append(f"{facts.black + 1} w {marks[0]}")
            cells[facts.black].append(f"{facts.white + 1} b {marks[1]}")
        lines = [entrant(player + 1, self.names[player], ", ".join(rounds)) for player, rounds in cells.items()]
        days = sorted({game.written.date.replace("-", "/") for game in self.rows})
        head = {"_012": self.event, "_042": days[0], "_052": days[-1]}
        return club.folder / report(club, *lines, name=f"{self.file_name}.trf", days=[day[2:] for day in days], **head)
