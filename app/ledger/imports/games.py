"""Importing files of games: all of them, or nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace

from app.domain.date_sources import DateSource
from app.domain.errors import Refusal
from app.domain.memberships import GUEST, MEMBER
from app.domain.remedies import Field, Fill
from app.domain.words import counted, listed
from app.ledger.events.leftovers import retire_leftovers
from app.ledger.events.queries import event_called, get_event
from app.ledger.events.steps import delete_event
from app.ledger.imports import amendments, reading, redating, summary, tournaments
from app.ledger.imports.additions import Additions
from app.ledger.imports.boards import Fixtures
from app.ledger.imports.guests import with_guests_newer_ratings
from app.ledger.imports.mappings import remember_columns
from app.ledger.imports.people import People
from app.ledger.imports.round_advice import advise_on_rounds
from app.ledger.imports.rows import default_lists, events_of, rows_of
from app.ledger.log.deed import Typed
from app.ledger.log.deeds.imports import GamesImported
from app.ledger.players.steps import warn_of_lookalikes
from app.ledger.ratings.starting_ratings import has_ratings_under_old_games, warn_of_ratings_under_old_games
from app.ledger.sheets.merge import Plan, plan_as_new, plan_import
from app.ledger.sheets.questions import Answer, Answers, RenameQuestion, Review
from app.ledger.sheets.resemblance import earlier_version_like
from app.ledger.sheets.versions import is_a_new_version, next_content, save_version
from app.ledger.sheets.wording import OpenQuestions
from app.ledger.transaction.change import Change
from app.rating.records import Start
from app.readers.records import GameFile
from app.storage import games, imports, referring_rows, sheets
from app.storage.events import StoredEvent
from app.storage.imports import Effects, ImportKind


@dataclass(frozen=True)
class ImportChoices:
    skip_bad: bool = False
    answers: Answers = field(default_factory=Answers)
    append: bool = False
    """Add every row, and compare nothing."""
    guests: bool = False
    restate: bool = False


def import_games(change: Change, files: Sequence[GameFile], choices: ImportChoices) -> list[Review]:
    if len(files) > 1 and choices.answers.by_line:
        raise Refusal("An answer for one line is about one file. Import the files one by one.")
    sections = {id(section) for file in files if file.other_sections for section in (file, *file.other_sections)}
    files = [section for file in files for section in (file, *file.other_sections)]
    was_warned = has_ratings_under_old_games(change)
    reviews: list[Review] = []
    new_players, changed_events = set[int](), set[int]()
    # In order of play, so that the earliest event's rating becomes the starting rating.
    in_order = sorted(enumerate(files), key=lambda each: min((row.date for row in each[1].rows), default="9999"))
    for number, file in in_order:
        # The sections of one tournament may look alike, and are no versions of each other.
        is_new_section = id(file) in sections and file.tournament and not event_called(change, file.tournament.name)
        own = replace(choices, answers=replace(choices.answers, separate=True)) if is_new_section else choices
        file_import = _FileImport(change, file, number, own)
        file_import.run(reviews)
        new_players.update(file_import.effects.players)
        changed_events.update(file_import.changed_events)
    # Once for all the files: these read every player, and whole events, which may be spread over many files.
    warn_of_lookalikes(change, new_players)
    advise_on_rounds(change, changed_events)
    if not was_warned:
        warn_of_ratings_under_old_games(change)
    return reviews


class _FileImport:
    def __init__(self, change: Change, read: GameFile, number: int, choices: ImportChoices) -> None:
        self.change, self.read, self.number, self.choices = change, read, number, choices
        self.effects = Effects()
        self.changed_events: set[int] = set()
        self._membership = GUEST if choices.guests else MEMBER
        self._event_is_redated = False
        change.progress("Comparing", 0, 0)
        self._resolve_names()

    def run(self, reviews: list[Review]) -> None:
        change, answers = self.change, self.choices.answers
        if self.choices.append:
            plan = plan_as_new(self.file)
        else:
            earlier = None if answers.separate else earlier_version_like(change, self.file)
            if earlier:
                answers = replace(answers, version_of=answers.version_of or earlier.import_id)
            plan = plan_import(change, self.file, self.number, answers)
            is_asked_for = answers.for_all is Answer.REPLACE or answers.by_line or answers.by_key or answers.void
            if earlier and not is_asked_for:
                plan.review.earlier_version = earlier
                reviews.append(plan.review)
                summary.say_it_is_an_earlier_version(change, plan.review)
                self._drop_unused_names()
                return
            if plan.sheet and redating.moves_its_games(plan):
                answers = replace(answers, version_of=plan.sheet.version.import_id, redated=True)
                plan = self._with_its_event_redated(plan, answers)
            plan = self._with_renames_made(plan, answers, reviews)
        reviews.append(plan.review)
        self._carry_out(plan)

    def _resolve_names(self) -> None:
        change, read, effects, tournament = self.change, self.read, self.effects, self.read.tournament
        self.events: dict[str, StoredEvent]
        if tournament:
            event = tournaments.event_of(
                change, read, tournament, effects, restate=self.choices.restate, redated=self._event_is_redated
            )
            self.events = {tournament.name: event}
            numbers = tournaments.numbers_of_namesakes(change, event)
            self.people = People(change, read.people, effects, each_once=True, start_numbers=numbers)
        else:
            self.events = events_of(change, read, effects)
            meetings = ((row.white, row.black) for row in read.rows)
            self.people = People(change, read.people, effects, each_once=False, meetings=meetings)
        self.people.identify([self._membership] * len(read.people))
        self.file, self.unusable = rows_of(change, read, self.people, self.events, effects)
        problems = [*read.problems, *self.unusable]
        reading.settle_problems(change, read.name, problems, self.choices.skip_bad)
        if problems and self.choices.answers.void_missing:
            sentence = (
                "The rows left out of {file} would look as if they had gone. Put them right, or leave out {void}."
            )
            raise Refusal(sentence, file=read.name, void=Fill(Field.VOID_MISSING))

    def _with_its_event_redated(self, plan: Plan, answers: Answers) -> Plan:
        """The file was taken for a new edition. That goes again, and the file is compared as the stored event's."""
        change, tournament = self.change, self.read.tournament
        [edition] = self.events.values()
        if not (
            tournament
            and edition.id in self.effects.events
            and redating.moves_the_whole_event(change, tournament, plan)
        ):
            return plan
        delete_event(change, edition)
        self.effects.events.remove(edition.id)
        self._event_is_redated = True
        self._resolve_names()
        again = plan_import(change, self.file, self.number, answers)
        again.review.sheet_question = plan.review.sheet_question
        return again

    def _with_renames_made(self, plan: Plan, answers: Answers, reviews: Sequence[Review]) -> Plan:
        """Then the file's names stand for other records than they did, so it is compared again.

        One that is still a question is made too, to show all that replacing would do. Asking rolls it back.
        """
        first = plan.review
        made: dict[str, RenameQuestion] = {}
        # With most names known again, a row can show one more.
        while first.version and (
            renames := [each for each in plan.review.renames if each.keeps_the_record and each.key not in made]
        ):
            for each in renames:
                amendments.rename(self.change, each, self.effects)
                made[each.key] = each
            self._resolve_names()
            answers = replace(answers, version_of=first.version.import_id)
            plan = plan_import(self.change, self.file, self.number, answers)
            plan.review.sheet_question, plan.review.same_as = first.sheet_question, None
        plan.review.renames[:0] = made.values()
        if plan.review.is_open:
            raise OpenQuestions([*reviews, plan.review])
        return plan

    def _carry_out(self, plan: Plan) -> None:
        change, read, file, store = self.change, self.read, self.file, self.change.store
        new = plan.new_rows()
        additions = Additions(change, file, new, self.events.values(), self.choices.restate)
        tally = summary.tally_of(read, file, plan, new, len(self.unusable))
        summary.say_what_it_holds(change, read, file, plan, tally, additions.default_list)
        starts = self._take_details(plan)
        fixtures = Fixtures(change, read, file, self.people, self.events, self._membership, self.effects)
        content = next_content(plan.sheet, plan.ids_with_new_games(games.next_game_id(store)), plan.cells)
        changes = new or plan.fills or plan.corrections or starts or self.effects != Effects() or fixtures.are_news
        # An answer is news too, or its question would come again.
        if changes or plan.review.sheet_question or (content.order and is_a_new_version(plan.sheet, content)):
            import_id = self._store(plan, additions, starts, fixtures)
            if file.rows:
                save_version(change, import_id, file, plan.sheet, content)
            gaining = set(filter(None, additions.event_ids))
            if not read.tournament:
                fixtures.fill_boards_of_other_rounds(import_id, gaining)
            self.changed_events = gaining | fixtures.event_ids
            concerned = filter(None, self.people.ids) if new else self.effects.players
            change.log(GamesImported(import_id, Typed(file.name), tally), concerned)
        else:
            self.people.report()
        summary.warn_of_what_stays(change, plan)
        summary.warn_of_needless_answers(change, plan.review, self.choices.answers)
        summary.warn_of_stray_dates(change, file, plan, new)
        reading.pass_on_warnings(change, read)
        summary.say_the_count(change, read, games.count_in_runs(store, content.order))

    def _take_details(self, plan: Plan) -> list[Start]:
        """What the file says beside its games. Gives the ratings to start from."""
        change, read, lists = self.change, self.read, default_lists(self.events)
        overruled = self._players_overruled(plan)
        entrants = [None if player in overruled else player for player in self.people.ids]
        starts = tournaments.brought_ratings(change, read, entrants, lists, self.choices.restate)
        if self.choices.guests and not read.tournament:
            starts = with_guests_newer_ratings(change, read, entrants, lists, starts)
        if redating.moves_its_games(plan):
            first_day = self.file.first_day or self.file.days[0]
            starts += redating.ratings_brought_forward(change, plan, filter(None, entrants), first_day, self.effects)
        remember_columns(change, read, self.effects)
        if read.tournament:
            event = self.events[read.tournament.name]
            tournaments.warn_of_a_new_edition(change, event, read.tournament, self.effects)
            tournaments.enter(change, event, read, entrants, self.effects)
        self._drop_unused_names(plan, starts)
        return starts

    def _store(self, plan: Plan, additions: Additions, starts: Sequence[Start], fixtures: Fixtures) -> int:
        """Gives the import's id."""
        change, file, store = self.change, self.file, self.change.store
        stand_in = next((row.date for row in file.rows if row.date_source is DateSource.STAND_IN), None)
        import_id = imports.add_import(store, change.log_id, ImportKind.GAMES, file.name, stand_in)
        tournaments.add_brought_ratings(change, starts, import_id)
        added = additions.store(import_id)
        sheets.judge_doubles(store, plan.different_games(added), are_one=False)
        self._say_what_is_new(fixtures.event_ids)
        amendments.amend(change, plan, self.effects, restate=self.choices.restate)
        fixtures.store(import_id, set(filter(None, additions.event_ids)))
        retire_leftovers(change, plan.corrections, self.effects)
        imports.finish_import(store, import_id, len(added), self.effects)
        return import_id

    def _players_overruled(self, plan: Plan) -> set[int]:
        """Those whom the file still names, though corrections have given all their games to others."""
        if not plan.cells:
            return set()
        after = {game.id: game for game in games.games_with_ids(self.change.store, plan.cells)}
        after |= {game.id: game for _, game in plan.corrections}
        named, playing = set[int](), set[int]()
        for row, game_id in zip(self.file.rows, plan.game_ids, strict=True):
            named.update(row.players)
            playing.update(after[game_id].players if game_id in after else row.players)
        return named - playing

    def _drop_unused_names(self, plan: Plan | None = None, starts: Sequence[Start] = ()) -> None:
        """A row that is a stored game may name a player or an event that was retired, or never existed."""
        change, effects, rows = self.change, self.effects, self.file.rows
        if not (effects.players or effects.events) or (plan and not any(plan.game_ids) and not self.unusable):
            return
        coming = [after for _, after in plan.fills + plan.corrections] if plan else []
        new = [rows[position] for position in plan.new_rows()] if plan else []
        players = {player for game in coming for player in game.players} | {start.player for start in starts}
        players.update(player for row in new for player in row.players)
        effects.players[:] = [
            player for player in effects.players if player in players or not change.roster.retire_if_unused(player)
        ]
        used = {each.event_id for each in coming} | {each.event_id for each in new}
        for event in self.events.values():
            stays = event.id in used or (plan and self.read.tournament) or event.id not in effects.events
            if not stays and not referring_rows.tables_using_event(change.store, event.id):
                delete_event(change, event)
                effects.events.remove(event.id)

    def _say_what_is_new(self, with_boards: Collection[int]) -> None:
        named = dict.fromkeys([*(event.id for event in self.events.values()), *with_boards])
        if created := [get_event(self.change, each).name for each in named if each in self.effects.events]:
            self.change.say(f"  {counted(len(created), 'new event')}: {listed(created)}")
        self.people.report()
