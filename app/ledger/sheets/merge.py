"""The three-way merge of a file, the last version of its sheet and the games. It plans, and writes nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import count

from app.domain.errors import Refusal
from app.domain.lists import CLASSICAL
from app.domain.remedies import Action, Do, Field
from app.domain.results import ZERO_BYE
from app.ledger.sheets.alignment import Alignment, Declined, align
from app.ledger.sheets.comparison import Link, compare
from app.ledger.sheets.other_sources import OtherSources
from app.ledger.sheets.questions import Answer, Answers, Doubt, Review, RowQuestion, SheetQuestion
from app.ledger.sheets.renames import rename_questions
from app.ledger.sheets.resemblance import ENOUGH_ROWS, Resemblance, Verdict, redated_games, resembling_sheets
from app.ledger.sheets.rows import Row, adds_to, distance, remembered, row_of, with_changes, with_gaps_filled
from app.ledger.sheets.stretches import games_in_stretches
from app.ledger.sheets.substitutions import substituted, substitutions_in
from app.ledger.sheets.versions import Sheet, SheetFile, load_sheet
from app.ledger.transaction.ledger import Ledger
from app.storage import events, game_versions, games, sheets
from app.storage.games import StoredGame
from app.storage.sheets import SheetVersion, ids_in


@dataclass
class Plan:
    review: Review
    game_ids: list[int | None]
    """For each row, the stored game that it is."""
    sheet: Sheet | None = None
    absences: set[int] = field(default_factory=set)
    """Rows that are neither stored games nor new ones."""
    fills: list[tuple[StoredGame, StoredGame]] = field(default_factory=list)
    corrections: list[tuple[StoredGame, StoredGame]] = field(default_factory=list)
    """Before and after, which may be void or no longer so."""
    cells: dict[int, Row] = field(default_factory=dict)
    """By game, the rows that will say something else than their games."""
    different: list[tuple[int, int]] = field(default_factory=list)
    """A new row, and a game that it was said not to be."""
    void_already: list[StoredGame] = field(default_factory=list)

    def new_rows(self) -> list[int]:
        return [row for row, game in enumerate(self.game_ids) if game is None and row not in self.absences]

    def ids_with_new_games(self, first_id: int) -> list[int]:
        """Of the rows' games in their order, if the new ones are numbered from here."""
        coming = count(first_id)
        return [game or next(coming) for row, game in enumerate(self.game_ids) if row not in self.absences]

    def different_games(self, added: Sequence[int]) -> list[tuple[int, int]]:
        """`different`, with the ids that the new rows were given."""
        ids = dict(zip(self.new_rows(), added, strict=True)) if self.different else {}
        return [(ids[row], game) for row, game in self.different if row in ids]


def plan_as_new(file: SheetFile) -> Plan:
    return Plan(Review(file.name), [None] * len(file.rows))


def plan_import(ledger: Ledger, file: SheetFile, number: int, answers: Answers) -> Plan:
    """`number` tells the questions of several files apart."""
    return _Merge(ledger, file, number, answers).run()


def last_version_for(ledger: Ledger, import_id: int) -> SheetVersion:
    version = sheets.version_of_import(ledger.store, import_id) if import_id.bit_length() < 63 else None
    if version and (last := sheets.last_version(ledger.store, version.sheet_id)):
        return last
    raise Refusal(
        "Import {id} is no version of a sheet of games, or was undone. {imports} shows the ids.",
        Field.VERSION_OF,
        id=import_id,
        imports=Do(Action.LIST_IMPORTS),
    )


class _Merge:
    def __init__(self, ledger: Ledger, file: SheetFile, number: int, answers: Answers) -> None:
        self._ledger, self._file, self._number, self._answers = ledger, file, number, answers
        self._plan = plan_as_new(file)
        self._review = self._plan.review
        self._review.is_undated = not file.is_tournament and not any(row.is_dated for row in file.rows)
        self._others: list[Resemblance] = []
        self._asked: set[int] = set()

    def run(self) -> Plan:
        plan, alignment = self._plan, self._alignment()
        links: list[Link] = []
        changed: list[int] = []
        if alignment:
            links, changed = list(alignment.found.links()), sorted(alignment.found.changed)
            for link in links:
                plan.game_ids[link.new] = alignment.game_ids[link.old]
        new, taken = plan.new_rows(), set(filter(None, plan.game_ids))
        dated_changes = [position for position in changed if self._file.rows[position].is_dated]
        sheet = alignment.sheet if alignment else None
        others = OtherSources(self._ledger, self._file, new + dated_changes, taken, sheet)
        self._take_equal_games(others, new)
        if alignment:
            self._merge_linked_rows(alignment, links, others.equal_games(dated_changes) if others else {})
        if others:
            self._ask_about_likely_games(others)
        self._ask_about_pasted_sheets(taken)
        if self._file.is_tournament:
            self._leave_out_absences()
        elif not self._is_said_to_be_new():
            self._ask_about_stretches(new, sheet)
        if alignment:
            self._settle_the_sheet(alignment)
        self._review.rows.sort(key=lambda question: question.line)
        self._note_names()
        return plan

    def _alignment(self) -> Alignment | None:
        ledger, file, answers, review = self._ledger, self._file, self._answers, self._review
        if answers.separate:
            return None
        if answers.version_of is not None:
            sheet = load_sheet(ledger, last_version_for(ledger, answers.version_of))
            alignment = align(sheet, file, ledger.roster.name, True)
            review.is_redated = answers.redated or bool(redated_games(alignment, file))
        elif resembling := resembling_sheets(ledger, file):
            (alignment, verdict, evidence), *self._others = resembling
            if verdict is Verdict.DOUBTFUL:
                key = f"{self._number}-sheet"
                answer = answers.given(key) or (Answer.REPLACE if answers.by_line else answers.for_all)
                redated = redated_games(alignment, file)
                review.sheet_question = SheetQuestion(key, redated or len(evidence.same), answer)
                review.is_redated = bool(redated)
        else:
            named = sheets.last_version_called(ledger.store, file.name)
            review.namesake = named.import_id if named else None
            return None
        review.version = alignment.sheet.version
        if review.sheet_question and review.sheet_question.answer is Answer.KEEP:
            self._others = []
            return None
        return self._with_answers(alignment)

    def _with_answers(self, alignment: Alignment) -> Alignment:
        """A row that is said to be a different game leaves the old row free to be another one."""
        ledger, file, review, found = self._ledger, self._file, self._review, alignment.found
        review.renames = rename_questions(ledger, file, alignment, self._number, self._answers, review.is_redated)
        kept = {each.substitution for each in review.renames if each.answer is Answer.KEEP}

        def is_declined(position: int, game_id: int) -> bool:
            return self._answer(position, game_id) is Answer.KEEP

        asked = (link for link in found.links() if link.new in found.changed or link.new in found.doubtful)
        if not kept and not any(is_declined(link.new, alignment.game_ids[link.old]) for link in asked):
            return alignment
        alignment = align(alignment.sheet, file, ledger.roster.name, alignment.same_name, Declined(is_declined, kept))
        now_asked = rename_questions(ledger, file, alignment, self._number, self._answers, review.is_redated)
        review.renames = [each for each in review.renames if each.substitution in kept] + now_asked
        shown: set[int] = set()
        for link in alignment.found.declined:
            game_id, old = alignment.game_ids[link.old], alignment.rows[link.old]
            self._plan.different.append((link.new, game_id))
            was_asked = self._answers.by_key.get(self._key(link.new, game_id)) or link.old not in shown
            if was_asked and kept.isdisjoint(substitutions_in(old, file.rows[link.new])):
                [game] = games.games_with_ids(ledger.store, [game_id])
                self._ask(link.new, Doubt.CHANGED, game, with_changes(game, old, file.rows[link.new]))
                shown.add(link.old)
        return alignment

    def _merge_linked_rows(self, alignment: Alignment, links: Sequence[Link], twins: dict[int, StoredGame]) -> None:
        sheet, found, rows, renames = alignment.sheet, alignment.found, self._file.rows, self._review.renames
        # A name that is only respelt is no change to the row. Where the games move, that was asked once for all.
        olds = substituted(alignment.rows, [each.substitution for each in renames if each.keeps_the_record])
        agreed = substituted(alignment.rows, [each.substitution for each in renames])
        touched = [
            link
            for link in links
            if self._review.is_redated
            or link.new in found.changed
            or link.new in found.doubtful
            or alignment.game_ids[link.old] in sheet.astray
            or alignment.game_ids[link.old] in sheet.absent
            or alignment.rows[link.old] is not alignment.as_compared[link.old]
            or adds_to(alignment.rows[link.old], rows[link.new])
        ]
        ids = [alignment.game_ids[link.old] for link in touched]
        stored = {game.id: game for game in games.games_with_ids(self._ledger.store, ids)}
        for link, game_id in zip(touched, ids, strict=True):
            game, old, row = stored[game_id], olds[link.old], rows[link.new]
            after = with_changes(game, old, row)
            if self._review.is_redated:
                after = after._replace(date=row.date, date_source=row.date_source)
            undisputed = with_changes(game, old, agreed[link.old])
            if game.voided and game_id in sheet.absent:
                self._settle(link.new, Doubt.BACK, game, after._replace(voided=False), old)
            elif link.new in twins and after != undisputed:
                self._settle_a_double(link.new, game, twins[link.new])
            elif after != undisputed:
                self._settle(link.new, Doubt.CHANGED, game, after, old, undisputed)
            elif link.new in found.doubtful:
                self._settle(link.new, Doubt.REPEATED, game, after, old, undisputed)
            else:
                self._tie(link.new, game, after, old)

    def _take_equal_games(self, others: OtherSources, new: Sequence[int]) -> None:
        for position, game in others.equal_games(new).items() if others else ():
            self._tie(position, game, game, None)
            if game.voided:
                self._plan.void_already.append(game)

    def _ask_about_likely_games(self, others: OtherSources) -> None:
        plan = self._plan
        declined = set(plan.different)
        for position, game, corrects in others.likely_games(plan.new_rows()):
            if plan.game_ids[position] is None and (position, game.id) not in declined:
                declined.add((position, game.id))
                after = with_changes(game, row_of(game), self._file.rows[position]) if corrects else game
                if self._settle(position, Doubt.OTHER_SOURCE, game, after, None):
                    others.take(game)

    def _ask_about_pasted_sheets(self, taken: set[int]) -> None:
        """Without dates, only their order shows that the rows of another sheet were copied into this one."""
        for other in self._others:
            new, alignment = self._plan.new_rows(), other.alignment
            if len(other.evidence.by_chance) < 2 or not new:
                continue
            found = compare(alignment.rows, [self._file.rows[position] for position in new])
            links = {link for link in found.links() if alignment.game_ids[link.old] not in taken}
            same = {link for link in links if link.new not in found.changed}
            in_runs = [link for link in same if same & {Link(link.old + step, link.new + step) for step in (-1, 1)}]
            if len(in_runs) < min(ENOUGH_ROWS, len(alignment.rows)) or 2 * len(in_runs) < len(alignment.rows):
                continue
            for link in sorted(links):
                [game] = games.games_with_ids(self._ledger.store, [alignment.game_ids[link.old]])
                old = alignment.rows[link.old]
                after = with_changes(game, old, self._file.rows[new[link.new]])
                if self._settle(new[link.new], Doubt.OTHER_SOURCE, game, after, old):
                    taken.add(game.id)

    def _is_said_to_be_new(self) -> bool:
        question = self._review.sheet_question
        return self._answers.separate or bool(question and question.answer is Answer.KEEP)

    def _ask_about_stretches(self, new_to_the_sheet: Sequence[int], sheet: Sheet | None) -> None:
        plan, store = self._plan, self._ledger.store
        if None not in plan.game_ids or not games.game_count(store):
            return
        taken, declined = set(filter(None, plan.game_ids)), set(plan.different)
        borrowed = {position for position in new_to_the_sheet if plan.game_ids[position]}
        barred = taken | _games_gone_for_good(sheet, taken) if sheet else taken
        for position, game in games_in_stretches(store, self._file.rows, plan.game_ids, borrowed, barred):
            if plan.game_ids[position] is None and game.id not in taken and (position, game.id) not in declined:
                row = self._file.rows[position]
                # A copy that still says what was since corrected must not undo the correction.
                old = min(
                    map(row_of, [game, *game_versions.versions_of_game(store, game.id)]), key=partial(distance, new=row)
                )
                after = with_changes(game, old, row)
                # If the game was voided as wrong, a row that differs from it is the right one, and is added.
                if (after == game or not game.voided) and self._settle(position, Doubt.OTHER_SOURCE, game, after, old):
                    taken.add(game.id)

    def _leave_out_absences(self) -> None:
        """A tournament's file calls an absence a zero-point bye. In a round that the ledger has, that is no news."""
        plan, rows = self._plan, self._file.rows
        known_rounds = {row.round for row, game in zip(rows, plan.game_ids, strict=True) if game}
        plan.absences = {
            position
            for position in plan.new_rows()
            if rows[position].result is ZERO_BYE and rows[position].round in known_rounds
        }

    def _settle_the_sheet(self, alignment: Alignment) -> None:
        plan, answers, sheet, store = self._plan, self._answers, alignment.sheet, self._ledger.store
        held = set(plan.game_ids)
        wants_it = answers.version_of is not None or answers.void_missing or answers.void
        if held.isdisjoint(sheet.game_ids) and not wants_it and not plan.corrections:
            return
        plan.sheet = sheet
        settled = {before.id for before, _ in plan.corrections}
        gone = [game for game in sheet.game_ids if game not in held and game not in sheet.absent]
        if not gone and sheet.version.fingerprint == self._file.fingerprint and None not in alignment.found.partners:
            # The same file is imported once more to void the games that the last import reported as gone.
            gone = list(ids_in(sheet.content.missing))
            self._review.same_as = sheet.version
        self._review.gone = [
            game for game in games.games_with_ids(store, gone) if not game.voided and game.id not in settled
        ]
        plan.corrections += [
            (game, game._replace(voided=True))
            for game in self._review.gone
            if answers.void_missing or game.id in answers.void
        ]
        absent_rows = zip(sheet.game_ids, sheet.rows, strict=True)
        astray = {game: row for game, row in absent_rows if game in sheet.astray and game not in held}
        plan.cells |= {
            game.id: astray[game.id] for game in games.games_with_ids(store, astray) if row_of(game) != astray[game.id]
        }

    def _settle(
        self,
        position: int,
        doubt: Doubt,
        game: StoredGame,
        after: StoredGame,
        old: Row | None,
        if_left: StoredGame | None = None,
    ) -> bool:
        """Whether the row is that game. While the question is open, it is taken to be."""
        row = self._file.rows[position]
        if _has_a_better_date(row, after):
            after = after._replace(date=row.date, date_source=row.date_source)
        answer = self._ask(position, doubt, game, with_gaps_filled(after, old or row_of(game), row))
        if answer is Answer.KEEP:
            self._plan.game_ids[position] = None
            self._plan.different.append((position, game.id))
            return False
        self._tie(position, game, (if_left or game) if answer is Answer.LEAVE else after, old, asked=True)
        return True

    def _settle_a_double(self, position: int, game: StoredGame, twin: StoredGame) -> None:
        void = game._replace(voided=True)
        answer = Answer.KEEP if game.voided else self._ask(position, Doubt.DOUBLED, game, void)
        if answer is Answer.LEAVE:
            self._tie(position, game, game, self._file.rows[position], asked=True)
            return
        self._tie(position, twin, twin, None, asked=True)
        if answer is not Answer.KEEP:
            self._plan.corrections.append((game, void))

    def _tie(self, position: int, game: StoredGame, after: StoredGame, old: Row | None, *, asked: bool = False) -> None:
        plan, row = self._plan, self._file.rows[position]
        plan.game_ids[position] = game.id
        if _has_a_better_date(row, after):
            dated = after._replace(date=row.date, date_source=row.date_source)
            if not asked and self._ask(position, Doubt.DATED, game, dated) is Answer.REPLACE:
                after = dated
            else:
                row = row._replace(date=after.date, date_source=row_of(after).date_source)
        filled = with_gaps_filled(after, old or row_of(game), row)
        if filled != game:
            (plan.fills if after == game else plan.corrections).append((game, filled))
        if (cells := remembered(row, row_of(filled))) != row_of(filled):
            plan.cells[game.id] = cells

    def _ask(self, position: int, doubt: Doubt, game: StoredGame, after: StoredGame) -> Answer | None:
        key, answer = self._key(position, game.id), self._answer(position, game.id)
        if key in self._answers.by_key or answer is not Answer.KEEP or position not in self._asked:
            line, row = self._file.lines[position], self._as_a_game(self._file.rows[position])
            self._review.rows.append(RowQuestion(key, line, doubt, game, row, after, answer))
        self._asked.add(position)
        return answer

    def _answer(self, position: int, game_id: int) -> Answer | None:
        return self._answers.to(self._key(position, game_id), self._file.lines[position])

    def _key(self, position: int, game_id: int) -> str:
        return f"{self._number}-{position}-{game_id}"

    def _as_a_game(self, row: Row) -> StoredGame:
        event = events.event_with_id(self._ledger.store, row.event_id) if row.event_id and not row.list_name else None
        return StoredGame(
            0, row.date, row.list_name or (event and event.list_name) or CLASSICAL, row.white_id, row.black_id,
            row.result, row.event_id, row.round, row.rated is not False, row.colours_known, row.date_source,
            period=0, basis=0, voided=False, import_id=None,
        )  # fmt: skip

    def _note_names(self) -> None:
        review, shown = self._review, list(self._games_shown())
        review.players = {player: self._ledger.roster.name(player) for game in shown for player in game.players}
        for event_id in {game.event_id for game in shown}:
            if event_id and (event := events.event_with_id(self._ledger.store, event_id)):
                review.events[event_id] = event.name

    def _games_shown(self) -> Iterator[StoredGame]:
        yield from self._review.gone
        for question in self._review.rows:
            yield from (question.game, question.row, question.after)


def _games_gone_for_good(sheet: Sheet, held: set[int]) -> set[int]:
    """Those trimmed from an end are never the rows added at the other, and those that go now were just compared."""
    places = [place for place, game in enumerate(sheet.game_ids) if game in held] if sheet.absent else []
    inner = sheet.game_ids[places[0] : places[-1]] if places else ()
    return set(sheet.game_ids) - sheet.absent.intersection(inner)


def _has_a_better_date(row: Row, game: StoredGame) -> bool:
    return row.is_dated and not row_of(game).is_dated and row.date != game.date
