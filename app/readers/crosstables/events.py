"""A crosstable as an event with its players and games, or as a list of players."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from app.domain import results
from app.domain.date_sources import DateSource
from app.domain.errors import Refusal
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.names import name_key
from app.domain.systems import System
from app.domain.words import counted, listed
from app.readers import words
from app.readers.crosstables import heads
from app.readers.crosstables.charts import Chart, Entrant, charts_in
from app.readers.crosstables.marks import normalised
from app.readers.crosstables.meetings import Meeting, Meetings, meetings_of, numbers_under
from app.readers.faults import DATE, file_fault, row_fault
from app.readers.records import FileRating, GameFile, GameRow, Person, Problem, ReadOptions, Tournament, UnplayedRow
from app.readers.source.sheets import Document, Form, Line, Sheet, sheet_of
from app.readers.tables.player_columns import PLAYERS
from app.readers.tables.search import several_sheets
from app.readers.tables.table import passed_over_warning
from app.readers.values import cells
from app.readers.values.player_cells import rating_or_none, read_name_cell
from app.readers.values.results import half_points_of
from app.readers.values.titles import dates_in, fast_games_warning

_BYE_FOR_HALF_POINTS = {2: results.PAIRING_BYE, 1: results.HALF_BYE, 0: results.ZERO_BYE}


class Crosstable(NamedTuple):
    chart: Chart
    meetings: Meetings


def crosstables_in(document: Document) -> list[Crosstable]:
    """Sound or not."""
    return [Crosstable(chart, meetings_of(chart)) for chart in charts_in(document)]


def chosen_crosstables(found: Sequence[Crosstable]) -> list[Crosstable]:
    """Those of one document that are to be read. A page may show one event by rank and by number, or round by round."""
    sound = [each for each in found if each.meetings.is_sound]
    if not sound:
        return []
    sheet, document = max(sound, key=lambda each: each.meetings.games).chart.sheet, sound[0].chart.document
    if document.form is Form.WORKBOOK and any(each.chart.sheet is not sheet for each in sound):
        raise several_sheets(
            document.name, "crosstables", list({each.chart.sheet.title: each.chart.sheet for each in sound}.values())
        )
    kept: list[Crosstable] = []
    for each in sorted(found, key=lambda each: (-each.meetings.games, each.meetings.is_grid)):
        is_part = document.form is Form.PAGE or each.chart.sheet is sheet
        if is_part and each.meetings.games and not any(_repeats(each, other) for other in kept):
            kept.append(each)
    return sorted(kept, key=lambda each: each.chart.line)


def _repeats(one: Crosstable, other: Crosstable) -> bool:
    """Two evenings may end alike."""
    days, others = ([day for title in each.chart.titles for day in dates_in(title.text)] for each in (one, other))
    return not (days and others and days != others) and _outcomes(one) <= _outcomes(other)


def _outcomes(table: Crosstable) -> set[frozenset[tuple[str, int]]]:
    names = [name_key(entrant.player.name) for entrant in table.chart.entrants]
    return {
        frozenset(zip((names[each.white], names[each.black]), results.HALF_POINTS[each.result], strict=True))
        for each in table.meetings.found
        if each.result and each.black is not None
    }


def unsound_crosstable(found: Sequence[Crosstable]) -> Refusal | None:
    """Why a table that is headed like a crosstable gives no games."""
    likely = [
        each for each in found if each.meetings.games or each.chart.is_headed_by_rounds or len(each.chart.columns) > 2
    ]
    if not likely:
        return None
    chart, meetings = max(likely, key=lambda each: (each.meetings.games, len(each.chart.entrants)))
    if not meetings.problems:
        return file_fault(chart.document.name, chart.line, "The crosstable has no result against a numbered opponent.")
    line, cause = min(meetings.problems, key=lambda problem: problem.line)
    return file_fault(
        chart.document.name,
        line,
        "Most cells of the crosstable give no game that both rows agree on. {cause}",
        cause=cause,
    )


def read_crosstables(file: GameFile, tables: Sequence[Crosstable], options: ReadOptions) -> None:
    file.other_sections = [GameFile(file.name, encoding=file.encoding) for _ in tables[1:]]
    names = heads.section_names([table.chart for table in tables], options)
    for section, table, name in zip([file, *file.other_sections], tables, names, strict=True):
        if not table.meetings.is_sound and (refusal := unsound_crosstable([table])):
            raise refusal
        _Event(section, table, options).read(name, tables[0].chart.titles)


class _Event:
    def __init__(self, file: GameFile, table: Crosstable, options: ReadOptions) -> None:
        self._file, self._chart, self._meetings, self._options = file, table.chart, table.meetings, options
        self._places = table.chart.places
        self._people: dict[int, int] = {}
        """From an entrant's index to a person's."""

    def read(self, name: str, top_titles: Sequence[Line]) -> None:
        file, chart, options = self._file, self._chart, self._options
        days = (
            []
            if options.date
            else heads.event_days(file.name, chart.titles, options) or heads.event_days(file.name, top_titles, options)
        )
        by_round = heads.round_days(chart, options)
        day, source = (max(by_round.values()), DateSource.GIVEN) if by_round else self._day(days)
        start, end = days if len(days) == 2 else (None, None)
        list_name = options.list_name or heads.event_list([*chart.titles, *top_titles])
        system = System.ROUND_ROBIN if self._meetings.is_grid else System.SWISS
        file.tournament = Tournament(name, start, end, list_name, system, None, name_is_guessed=not options.event)
        self._add_people()
        meetings = self._with_byes_settled()
        for each in meetings:
            white, black = self._people[each.white], None if each.black is None else self._people[each.black]
            line = chart.entrants[each.white].line
            if each.result:
                file.rows.append(
                    GameRow(
                        line,
                        by_round.get(each.round, day),
                        source,
                        white,
                        black,
                        each.result,
                        list_name,
                        name,
                        each.round,
                        True,
                        each.colours_known,
                    )
                )
                continue
            file.not_yet_played += 1
            if black is not None:
                file.unplayed.append(
                    UnplayedRow(
                        line, file.people[white], file.people[black], name, each.round, None, each.colours_known
                    )
                )
        file.problems = sorted([*file.problems, *self._meetings.problems], key=lambda problem: problem.line)
        self._add_ratings(file.tournament, start or min(by_round.values(), default=day))
        file.warnings += passed_over_warning(
            [line for line in chart.notes if line < chart.entrants[-1].line], "players"
        )
        file.warnings += fast_games_warning([] if list_name else [name, file.name])

    def _day(self, days: Sequence[Day]) -> tuple[Day, DateSource]:
        if self._options.date:
            return self._options.date, DateSource.STAND_IN
        if not days:
            message = "A crosstable does not date its games. Give the day on which the event ended with {date}."
            raise file_fault(self._file.name, self._chart.line, message, date=DATE)
        sentence = "The games were dated {day}, from the title. For another day, give {date}."
        self._file.warnings.append(Message(sentence, day=days[-1], date=DATE))
        return days[-1], DateSource.INFERRED

    def _text(self, entrant: Entrant, column: str) -> str:
        return entrant.cells[self._places[column]] if column in self._places else ""

    def _add_people(self) -> None:
        chart, file = self._chart, self._file
        numbers = next(iter(numbers_under(chart, (*words.START_NUMBER, "number"))), self._meetings.numbers)
        by_username = []
        for index, entrant in enumerate(chart.entrants):
            if cells.is_bye(entrant.player.name):
                continue
            try:
                name = (cells.read_name if chart.is_our_own else read_name_cell)(entrant.player.name)
            except Refusal as refusal:
                file.problems.append(row_fault(entrant.line, refusal))
                continue
            born = None
            with suppress(Refusal):
                born = cells.read_birth_year(self._text(entrant, "born"), self._options.today)
            if "name" in self._places and not self._text(entrant, "name").strip() and self._text(entrant, "username"):
                by_username.append(name)
            self._people[index] = len(file.people)
            file.people.append(
                Person(name, entrant.line, cells.read_fide_id(self._text(entrant, "fide_id")), born, numbers[index])
            )
        if by_username:
            file.warnings.append(f"The username stands for a missing name: {listed(by_username)}.")

    def _with_byes_settled(self) -> list[Meeting]:
        """Without the rounds in which nobody is paired yet. A game against a filler called `bye` is a bye."""
        entrants, found = self._chart.entrants, self._meetings.found
        last_paired = max((each.round or 0 for each in found if each.black is not None), default=0)
        last_played = max((each.round or 0 for each in found if each.black is not None and each.result), default=0)
        meetings = []
        for each in (each for each in found if (each.round or 0) <= last_paired):
            sides = [side for side in (each.white, each.black) if side is not None]
            present = [side for side in sides if side in self._people]
            if present == sides:
                meetings.append(each)
            elif present and all(side in present or cells.is_bye(entrants[side].player.name) for side in sides):
                if each.result:
                    bye = _BYE_FOR_HALF_POINTS[results.HALF_POINTS[each.result][present[0] != each.white]]
                    meetings.append(Meeting(each.round, present[0], None, bye))
            elif present:
                self._file.problems.append(
                    Problem(entrants[present[0]].line, "An opponent's name cannot be read. Correct their row.")
                )
        lacking = self._points_lacking(meetings)
        for position, each in enumerate(meetings):
            if each.black is None and each.result is None:
                open_byes = sum(
                    other.white == each.white and other.black is None and other.result is None
                    for other in meetings[position:]
                )
                given = min(2, max(0, lacking[each.white] // open_byes)) if each.white in lacking else 2
                meetings[position] = each._replace(result=_BYE_FOR_HALF_POINTS[given])
        self._warn_of_points(meetings)
        return [
            each._replace(result=None) if each.black is None and (each.round or 0) > last_played else each
            for each in meetings
        ]

    def _points_lacking(self, meetings: Sequence[Meeting]) -> dict[int, int]:
        """By entrant, the half points that the table's total has beyond these meetings."""
        column = next(iter(self._chart.under(words.POINTS)), None)
        if column is None:
            return {}
        totals = {
            index: half_points_of(f"{normalised(self._chart.entrants[index].cells[column])}-0")
            for index in self._people
        }
        lacking = {index: total[0] for index, total in totals.items() if total}
        for each in meetings:
            for side, scored in zip(
                (each.white, each.black), results.HALF_POINTS[each.result] if each.result else (), strict=False
            ):
                if side in lacking and side is not None:
                    lacking[side] -= scored
        return lacking

    def _warn_of_points(self, meetings: Sequence[Meeting]) -> None:
        names = [
            self._chart.entrants[index].player.name
            for index, lacking in self._points_lacking(meetings).items()
            if lacking
        ]
        if names and not self._meetings.problems:
            self._file.warnings.append(
                "The points column disagrees with the results for "
                f"{counted(len(names), 'player')}: {listed(names, 5)}. "
                "The results were used."
            )

    def _add_ratings(self, event: Tournament, day: Day) -> None:
        """As from a TRF. A table of usernames has a website's ratings, which are taken only when asked for."""
        if self._options.ratings is False or (self._options.ratings is None and "username" in self._places):
            return
        for index, person in self._people.items():
            entrant = self._chart.entrants[index]
            text = self._text(entrant, event.list_name or "") or self._text(entrant, "rating") or entrant.player.rating
            if rating := rating_or_none(text):
                self._file.ratings.append(FileRating(person, rating, event.list_name, event.name, day))


def as_list_of_players(document: Document) -> Document:
    """With each crosstable cut down to its players, on one line each."""
    tables = [each for each in crosstables_in(document) if each.meetings.games]
    sheets = []
    for sheet in document.sheets:
        charts = [table.chart for table in tables if table.chart.sheet is sheet]
        sheets.append(_players_of(sheet, charts) if charts else sheet)
    if document.form is Form.DELIMITED and tables:
        sheets = [sheets[document.sheets.index(max(tables, key=lambda each: each.meetings.games).chart.sheet)]]
    return replace(document, sheets=sheets)


def _players_of(sheet: Sheet, charts: Sequence[Chart]) -> Sheet:
    """A crosstable's count of games is the event's, and not that behind a rating."""
    places = [chart.places for chart in charts]
    kept = [
        column for column in PLAYERS.choices if column in places[0] and not column.endswith(("name", "games", "rating"))
    ]
    has_ratings = any("rating" in each for each in places) or any(
        each.player.rating for chart in charts for each in chart.entrants
    )
    rows = [(charts[0].line, ["name", "rating" if has_ratings else "", *kept])]
    for chart, own in zip(charts, places, strict=True):
        for entrant in (each for each in chart.entrants if not cells.is_bye(each.player.name)):
            texts = {column: entrant.cells[index] for column, index in own.items()}
            rating = str(rating_or_none(texts.get("rating") or entrant.player.rating) or "")
            rows.append((entrant.line, [entrant.player.name, rating, *(texts.get(column, "") for column in kept)]))
    return replace(sheet_of(rows), title=sheet.title)
