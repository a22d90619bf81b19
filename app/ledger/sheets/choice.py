"""Which sheet a file is the next version of. What the file cannot show is asked, and remembered for its name."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice

from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.months import day_in_words, month_of
from app.domain.questions import Answers, Choice, Question
from app.domain.remedies import Action, Do, Field, Fill
from app.domain.results import DateSource
from app.ledger.events.queries import get_event
from app.ledger.games.rows import Row, outcome, row_of
from app.ledger.sheets.matching import same_rows
from app.ledger.sheets.versions import Sheet, SheetFile, load_sheet, outcome_marks
from app.ledger.transaction.ledger import Ledger
from app.storage import games, sheets
from app.storage.models import SheetVersion
from app.storage.sheets import Habit

NEW_GAMES = "new"
_MOST_COMPARED, _MOST_OFFERED = 8, 3


@dataclass
class Chosen:
    """With neither a sheet nor an event, the file brings new games."""

    question: Question
    """It has its answer also where nobody had to be asked, so that the desk can show the choice."""
    sheet: Sheet | None = None
    event: str | None = None
    """`event` is the name of an event whose games reached the ledger in another way."""
    was_answered: bool = False
    habit: Habit | None = None
    """`habit` is what was known of the file's name before."""
    is_named: bool = False
    """A file of this name has been a version of the sheet before."""

    @property
    def is_said_to_be_new(self) -> bool:
        return self.was_answered and self.question.answer == NEW_GAMES

    def habit_after(self, file: SheetFile, has_grown: bool) -> Habit | None:
        """A correction teaches nothing: next week's file of that name may well be new games."""
        if self.is_said_to_be_new:
            return Habit.NEW_GAMES
        grows = self.was_answered and self.sheet and has_grown and file.days[-1] not in self.sheet.days
        return Habit.GROWS if grows else self.habit


@dataclass(frozen=True)
class Context:
    number: int
    """It tells the questions of several files apart."""
    named_events: Collection[int] = ()
    is_a_section: bool = False
    taken: Collection[int] = ()
    """These sheets belong to other sections of the same file, which may look alike."""
    may_be_any_event: bool = True


def choose_sheet(ledger: Ledger, file: SheetFile, answers: Answers, context: Context) -> Chosen:
    return _Choosing(ledger, file, context).run(answers)


class _Choosing:
    def __init__(self, ledger: Ledger, file: SheetFile, context: Context) -> None:
        self._ledger, self._store, self._file, self._context = ledger, ledger.store, file, context
        self._load = cache(lambda sheet_id: load_sheet(ledger, sheets.last_version(ledger.store, sheet_id)))
        called = sheets.imports_called(self._store, file.name) if file.rows else {}
        self._called = [sheet for sheet in dict.fromkeys(called.values()) if sheet not in context.taken]
        self._last_called = next((each for each, sheet in called.items() if sheet not in context.taken), None)
        self._habit = sheets.content_of(self._store, self._last_called).habit if self._last_called else None

    def run(self, answers: Answers) -> Chosen:
        key, habit = f"{self._context.number}-sheet", self._habit
        if answers.separate or answers.version_of is not None:
            sheet = None if answers.separate else self._of_import(answers.version_of or 0)
            question = self._question(key, [sheet] if sheet else [], [], _value(sheet))
            return Chosen(question, sheet, None, True, habit, self._is_named(sheet))
        namesake = self._of_import(self._last_called) if self._last_called else None
        certain = self._certain(namesake) if self._file.rows else None
        alike, events = ([], []) if certain else (list(islice(self._alike(), _MOST_OFFERED)), self._events_alike())
        doubted = [namesake, *alike] if namesake and habit != Habit.NEW_GAMES else alike
        offered = {_value(sheet): sheet for sheet in (certain, *doubted, namesake) if sheet}
        by_event = {f"event-{event}": get_event(self._ledger, event).name for event in events}
        unasked = _value(certain) if certain or not (doubted or events) else None
        given = answers.by_key.get(key)
        answer = given if given in (NEW_GAMES, *offered, *by_event) else unasked
        question = self._question(key, list(offered.values()), list(by_event.items()), answer)
        sheet = offered.get(answer or "")
        return Chosen(question, sheet, by_event.get(answer or ""), answer != unasked, habit, self._is_named(sheet))

    def _is_named(self, sheet: Sheet | None) -> bool:
        return bool(sheet and sheet.version.sheet_id in self._called)

    def _of_import(self, import_id: int) -> Sheet | None:
        """Each section of a file goes on the section of that import with which it shares most players."""
        version = sheets.version_of_import(self._store, import_id) if import_id.bit_length() < 63 else None
        if not version:
            raise Refusal(
                "Import {id} is no version of a sheet of games, or was undone. {imports} shows the ids.",
                Field.VERSION_OF,
                code="no-such-sheet",
                id=import_id,
                imports=Do(Action.LIST_IMPORTS),
            )
        if not self._context.is_a_section:
            return self._load(version.sheet_id)
        sections = self._loaded(sheets.sections_beside(self._store, import_id))
        sharing = [sheet for sheet in sections if sheet.players & self._file.players]
        return max(sharing, key=lambda sheet: len(sheet.players & self._file.players), default=None)

    def _certain(self, namesake: Sheet | None) -> Sheet | None:
        file = self._file
        on_its_days = sheets.sheets_with_marks(self._store, file.day_marks, _MOST_COMPARED, self._called)
        same_days = self._loaded(on_its_days)
        if len(held := [sheet for sheet in same_days if self._holds(sheet)]) == 1:
            return held[0]
        named = [sheet for sheet in same_days if self._is_named(sheet)]
        dated = {(row.date, outcome(row)) for row in file.rows if row.is_dated} if named else set()
        for sheet in named:
            if any((row.date, outcome(row)) in dated for row in sheet.rows):
                return sheet
        for sheet in named:
            if not sheet.days.isdisjoint(file.days) and _is_most(len(sheet.players & file.players), len(sheet.players)):
                return sheet
        if namesake and self._habit == Habit.GROWS:
            return namesake if _is_most(len(_shared(namesake.held, file.rows)), len(namesake.held)) else None
        return None

    def _holds(self, sheet: Sheet) -> bool:
        """The file has every row of the sheet, on the same dates."""
        file, rows = self._file, sheet.held
        if not 0 < len(rows) <= len(file.rows) or sheet.version.is_tournament != file.is_tournament:
            return False
        # An inferred date moves as the file grows. A tournament's first day then stands for it.
        is_loose = not file.is_tournament or file.first_day in sheet.days
        on_days = Counter((row.date, outcome(row)) for row in file.rows)
        lacking = Counter((row.date, outcome(row)) for row in rows) - on_days
        loose = Counter(outcome(row) for row in file.rows if is_loose and row.date_source is DateSource.INFERRED)
        return Counter(each for _, each in lacking.elements()) <= loose

    def _alike(self) -> Iterator[Sheet]:
        """A sheet that the file holds whole, as when nightly files are pasted together, leaves nothing to ask."""
        file = self._file
        marked = sheets.sheets_with_marks(self._store, outcome_marks(file.rows), _MOST_COMPARED, share=0.25)
        on_its_days = sheets.sheets_with_marks(self._store, file.day_marks, _MOST_COMPARED)
        results = _results(file.rows) if marked or on_its_days else Counter()
        for sheet in self._loaded([*on_its_days, *marked]):
            if sheet.version.is_tournament == file.is_tournament:
                own = _results(sheet.held)
                shares = _is_most((own & results).total(), min(own.total(), results.total()))
                is_like = (shares and self._has_most_players(sheet.players)) or self._disagrees_with(sheet)
                if is_like and not self._holds(sheet):
                    yield sheet

    def _disagrees_with(self, sheet: Sheet) -> bool:
        """The two share a dated row, and each has rows that the other lacks, the sheet's within the file's days."""
        days = self._file.days
        own, new = (
            Counter((row.date, outcome(row)) for row in rows if row.is_dated and days[0] <= row.date <= days[-1])
            for rows in (sheet.held, self._file.rows)
        )
        return bool(own & new and own - new and new - own)

    def _events_alike(self) -> list[int]:
        """Games on the very same days are known again one by one, so only the others make a question."""
        file = self._file
        rows = [row for row in file.rows if row.black_id and (not row.event_id or row.event_id in file.new_events)]
        if not rows or not self._context.may_be_any_event:
            return []
        months, found = range(month_of(file.days[0]) - 12, month_of(file.days[-1]) + 12), []
        events = sheets.events_from_elsewhere(self._store, file.players, months, file.is_tournament)
        rows = [row._replace(event_id=None, list_name=None) for row in rows] if events else []
        for event in events:
            if event not in self._context.named_events:
                played = [row_of(game) for game in games.find_games(self._store, event_id=event, byes=False)]
                shared = _shared(played, rows)
                players = {player for row in played for player in row.players}
                shares = _is_most(len(shared), min(len(played), len(rows))) and self._has_most_players(players)
                if shares and any(one.date != other.date for one, other in shared):
                    found.append(event)
        return found[:_MOST_OFFERED]

    def _has_most_players(self, players: set[int]) -> bool:
        return _is_most(len(players & self._file.players), min(len(players), len(self._file.players)))

    def _loaded(self, sheet_ids: Iterable[int]) -> list[Sheet]:
        return [self._load(each) for each in dict.fromkeys(sheet_ids) if each not in self._context.taken]

    def _question(
        self, key: str, offered: Sequence[Sheet], events: Sequence[tuple[str, str]], answer: str | None
    ) -> Question:
        choices = [
            Choice(NEW_GAMES, "These are new games"),
            *(Choice(_value(sheet), _as_a_version(sheet)) for sheet in offered),
            *(Choice(value, Message("These are games of {event}", event=name)) for value, name in events),
        ]
        file, separate = self._file.name, Fill(Field.SEPARATE)
        if events and (answer is None or not offered):
            text = Message(
                "Are the games of {file} new, or are they those of {event}, which the ledger has?",
                code="which-sheet",
                file=file,
                event=events[0][1],
            )
            sentence = "Give {separate} if they are new games, or {event} if they belong to that event."
            way_out = Message(sentence, separate=separate, event=Fill(Field.EVENT, events[0][1]))
            data = {"import": offered[0].version.import_id if offered else None, "event": events[0][1]}
            return Question(key, text, choices, data | {"file": file}, way_out, answer=answer)
        if not offered:
            return Question(key, Message("Is {file} new?", code="which-sheet", file=file), choices, answer=answer)
        version = offered[0].version
        text = Message(
            "Are the games of {file} new, or is it a newer version of {sheet} of {day} (import {id})?",
            code="which-sheet",
            file=file,
            **_facts(version, offered[0]),
        )
        sentence = "Give {separate} if they are new games, or {version} if it is a newer version."
        way_out = Message(sentence, separate=separate, version=Fill(Field.VERSION_OF, version.import_id))
        return Question(key, text, choices, {"import": version.import_id, "file": file}, way_out, answer=answer)


def _value(sheet: Sheet | None) -> str:
    return f"sheet-{sheet.version.sheet_id}" if sheet else NEW_GAMES


def _as_a_version(sheet: Sheet) -> Message:
    return Message("This is a newer version of {sheet} of {day} (import {id})", **_facts(sheet.version, sheet))


def _facts(version: SheetVersion, sheet: Sheet) -> dict[str, str]:
    day = day_in_words(max(sheet.days)) if sheet.days else "?"
    return {"sheet": version.file_name, "day": day, "id": str(version.import_id)}


def _shared(old: Sequence[Row], new: Sequence[Row]) -> list[tuple[Row, Row]]:
    return [(old[place], new[at]) for at, place in same_rows(old, new, in_order=False).items()]


def _results(rows: Iterable[Row]) -> Counter[object]:
    return Counter(outcome(row) for row in rows if row.black_id)


def _is_most(part: int, whole: int) -> bool:
    return 2 * part > whole
