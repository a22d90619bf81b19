"""The model organiser imports her files, and answers each question truthfully.

    python -m tests.imports.histories [COUNT [FIRST_SEED]]

After each import the ledger must hold just the games that were played, and a sheet that only grew must not have been
asked about.
"""

import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from app.ledger.sheets.wording import OpenQuestions

from app.ledger.events.steps import event_or_new
from app.ledger.games.queries import game_names, search_games
from app.ledger.imports.games import ImportChoices, import_games
from app.ledger.results.games import add_game, edit_game
from app.ledger.results.typed_names import players_named
from app.ledger.sheets.questions import Answer, Answers, Doubt
from app.ledger.transaction.ledger import reading, today
from app.ledger.transaction.perform import Approval, perform
from app.readers.games import read_games
from app.readers.records import ReadOptions
from tests.club import Club
from tests.imports.organiser import Facts, Organiser


class WrongLedger(AssertionError):
    pass


class History:
    def __init__(self, club, seed, habit=None):
        self.club, self.seed, self.her = club, seed, Organiser(seed, habit)
        self.diary, self.counts = [], Counter()

    def run(self):
        try:
            for _ in range(self.her.chance.randint(2, 7)):
                self.her = self.her.after_an_evening()
                self.bring_in(is_a_new_file=not self.her.before)
                if "nights" in self.her.habit and self.her.chance.random() < 0.4:
                    self.her.correcting_tonights_file()
                    self.bring_in(is_a_new_file=False)
        except WrongLedger as wrong:
            wrong.add_note("\n-- ".join([f"Seed {self.seed}, {self.her.habit}, {self.her.order}", *self.diary[-2:]]))
            raise
        return self.counts

    def bring_in(self, *, is_a_new_file):
        her, answers, asked = self.her, Answers(), False
        self._work_by_hand()
        path = her.write(self.club)
        file = read_games(path, ReadOptions(today(), date=None if her.dated else str(her.tonight)))
        while True:
            review, is_open = self.preview(file, answers)
            asked |= is_open
            answers, before = self._answered(review, answers, is_open, is_a_new_file), answers
            if answers == before:
                break
        self.diary.append(f"{path.name} {her.edits} typed {her.to_type}\n{path.read_text('utf-8')}{answers}")
        self.counts.update({"imports": 1, "asked": asked, f"asked of unedited {her.habit}": asked and not her.edits})
        if asked and not her.edits and not is_a_new_file:
            raise WrongLedger("A sheet that only grew was asked about.")
        self.confirm(file, answers)
        for game in her.rows:
            game.stored = game.true
        self._check()

    def preview(self, file, answers):
        try:
            [review], _ = perform(self.club.db, self._step(file, answers), Approval(dry_run=True))
        except OpenQuestions as questions:
            return questions.reviews[-1], True
        return review, False

    def confirm(self, file, answers):
        perform(self.club.db, self._step(file, answers), Approval(yes=True))

    def _step(self, file, answers):
        return lambda change: import_games(change, [file], ImportChoices(answers=answers))

    def _work_by_hand(self):
        her = self.her
        wrong = {her.seen(facts): game_id for game_id, facts in self._ledger().items()} if her.to_correct else {}

        def step(change):
            for stored, result in her.to_correct:
                edit_game(change, wrong[her.seen(stored)], {"result": result})
            for facts in her.to_type:
                players = players_named(change, her.names[facts.white], her.names[facts.black], new=True)
                event = event_or_new(change, her.event, None).id if her.event and her.shows_event else None
                place = {"event_id": event, "round_number": event and facts.round}
                add_game(change, *players, facts.result, date=facts.date, again=True, **place)

        if her.to_correct or her.to_type:
            perform(self.club.db, step)

    def _answered(self, review, answers, is_open, is_a_new_file):
        her, by_key = self.her, dict(answers.by_key)
        if question := review.sheet_question:
            if not question.answer:
                return replace(answers, by_key={question.key: Answer.KEEP if is_a_new_file else Answer.REPLACE})
        elif (
            is_a_new_file and review.version and not her.dated and (is_open or review.same_as or review.earlier_version)
        ):
            return Answers(separate=True)
        by_key |= {each.key: self._answer_to_rename(each) for each in review.renames if not each.answer}
        if by_key == answers.by_key:
            by_key |= {each.key: self._answer_to_row(review, each) for each in review.rows if not each.answer}
        never_played = Counter(her.seen(game.stored) for game in her.struck_out)
        void = set()
        for game in review.gone:
            if never_played[seen := her.seen(self._facts(review.players, game))]:
                never_played[seen] -= 1
                void.add(game.id)
        goes_back = answers.for_all or (review.earlier_version and not by_key)
        return replace(answers, for_all=Answer.REPLACE if goes_back else None, by_key=by_key, void=void)

    def _answer_to_rename(self, question):
        her = self.her
        if question.subject == "event":
            return Answer.RENAME
        old = her.numbers[question.old_name]
        if old == her.numbers[question.new_name]:
            return Answer.RENAME
        stored = [her.rows[line - 2].stored for line in question.lines]
        return Answer.REASSIGN if all(each and old in each.players for each in stored) else Answer.KEEP

    def _answer_to_row(self, review, question):
        her = self.her
        row, stored = (her.seen(self._facts(review.players, game)) for game in (question.row, question.game))
        only_a_name_differs = row == stored and question.row.players != question.game.players
        if question.doubt is Doubt.REPEATED or (only_a_name_differs and her.habit != "reports"):
            meant = [her.rows[question.line - 2]]
        else:
            # Rows that say the same are all one to her.
            meant = [game for game in her.rows if her.seen(game.written) == row and game.stored != game.true]
        return Answer.REPLACE if any(her.seen(game.stored) == stored for game in meant) else Answer.KEEP

    def _facts(self, names, game):
        white, black = (self.her.numbers[names[player]] for player in game.players)
        return Facts(game.date, white, black, game.result)

    def _ledger(self):
        with reading(self.club.db) as ledger:
            names = game_names(ledger).players
            return {game.id: self._facts(names, game) for game in search_games(ledger)}

    def _check(self):
        """Of two undated rows that say the same, nothing tells which is which. So the days are also counted apart."""
        stored, true = self._ledger().values(), [game.true for game in self.her.games]
        for view in (self.her.seen, lambda facts: facts.date):
            have, want = Counter(map(view, stored)), Counter(map(view, true))
            if have != want:
                raise WrongLedger(f"Too many: {have - want}. Lost: {want - have}.")


def main(count=2000, first_seed=0):
    totals, wrong = Counter(), 0
    for seed in range(first_seed, first_seed + count):
        with TemporaryDirectory() as folder:
            try:
                totals += History(Club(Path(folder)), seed).run()
            except WrongLedger as failure:
                print(failure, *failure.__notes__, sep="\n", flush=True)
                wrong += 1
    print(f"{count} histories, {wrong} wrong: {dict(totals)}")
    return wrong


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
