"""From the texts of a table's rows or a PGN's tags to game rows and their people."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeAlias

from app.domain import results
from app.domain.errors import Refusal
from app.domain.lists import ListName
from app.domain.messages import Message
from app.domain.months import Day
from app.domain.names import name_key, text_key, tidy
from app.domain.progress import Progress, no_progress
from app.domain.results import DateSource, Result
from app.domain.words import listed
from app.readers.carried_dates import DatedLine, carried_dates
from app.readers.faults import DATE, quoted, row_fault
from app.readers.glossary import BYE_OF, GAME_OF, GAMES, Meaning, Topic
from app.readers.hints import names_a_variant
from app.readers.records import (
    GameFile,
    GameRow,
    Person,
    Problem,
    ReadOptions,
    UnplayedRow,
    Unused,
)
from app.readers.values import cells
from app.readers.values.date_order import DateCell, FileDates
from app.readers.values.player_cells import read_name_cell, words_left_out
from app.readers.values.results import UNKNOWN_RESULT, score_of_winner
from app.readers.values.time_controls import list_for_time_control

Side: TypeAlias = str | tuple[str, str, str]
"""A side is a name, or a name with its FIDE id and namesake id."""
Entry: TypeAlias = tuple[int, str, Side, Side, str, tuple[str, ...]]
"""An entry is line, date, White, Black, result and details, all as written."""

DETAILS = ("list", "time_control", "event", "round", "rated", "colours_known", "bye", "variant")

_REMEMBERED_DATES = 100_000
"""Dates with a time of day hardly repeat, and would fill memory."""
_NO_DATE = Message(
    "The game has no date, or none with a month. Write one, or give one for all such games with {date}.",
    code="game-without-date",
    date=DATE,
)
_BYE_FOR_HALF_POINTS = {2: results.PAIRING_BYE, 1: results.HALF_BYE, 0: results.ZERO_BYE}


@dataclass(frozen=True)
class WrittenGames:
    """These are a file's games as text, and how its format means them."""

    entries: Callable[[GameFile, Progress], Iterator[Entry]]
    """`entries` goes through the file, and notes in the GameFile what is not even an entry."""
    detail_names: tuple[str, ...]
    read_result: Callable[[str], Result | None]
    read_time_control: Callable[[str], ListName] = list_for_time_control
    read_text: Callable[[str], str] = str
    read_name: Callable[[str], str] = read_name_cell
    colours_known: bool = True
    is_variant: Callable[[str], bool] = names_a_variant
    meanings: Sequence[Meaning] = (*GAME_OF, *BYE_OF, Meaning.UNPLAYED)
    """An unknown word in the place of a result may have one of these."""
    dates_between: Mapping[int, str] | None = None
    """By line, the dates that stand alone between games. It is None where an empty date cannot mean the one above."""


class _Details(NamedTuple):
    list_name: ListName | None
    event: str | None
    round: int | None
    rated: bool
    colours_known: bool


class _Identity(NamedTuple):
    name: str
    fide_id: int | None
    namesake_id: int | None
    key: str

    def person(self, line: int) -> Person:
        return Person(self.name, line, self.fide_id, namesake_id=self.namesake_id)


def fill_games(file: GameFile, written: WrittenGames, options: ReadOptions, progress: Progress) -> list[Entry]:
    """`fill_games` gives the entries that became problems."""
    reader = _RowReader(file, written, options, progress)
    reader.read()
    file.states_rated = "rated" in written.detail_names
    _date_by_round(file, reader.undated, options)
    file.problems.sort(key=lambda problem: problem.line)
    return reader.refused


class _RowReader:
    """The reader works out each spelling once.

    A row made only of spellings that earlier rows had costs five look-ups.
    """

    def __init__(self, file: GameFile, written: WrittenGames, options: ReadOptions, progress: Progress) -> None:
        self._file, self._written, self._options, self._progress = file, written, options, progress
        self._result = cache(written.read_result)
        self._identity = cache(self._read_identity)
        self._details = cache(self._read_details)
        self._list = cache(self._read_list)
        self._event = cache(self._read_event)
        self._dates = FileDates(file.name, options, self._date_cells)
        self._date = lru_cache(_REMEMBERED_DATES)(self._dates.read)
        self._indexes: dict[_Identity, int] = {}
        self.undated: list[int] = []
        self.refused: list[Entry] = []
        self._carried_lines = 0
        self._odd_rounds: dict[str, None] = {}
        self._odd_ids: dict[str, None] = {}
        self._known_dates: dict[str, tuple[Day, DateSource]] = {}
        self._known_sides: dict[Side, tuple[int, str]] = {}
        self._known_results: dict[str, Result] = {}
        self._known_details: dict[tuple[str, ...], tuple[object, ...]] = {}

    def read(self) -> None:
        dates, sides, played, details = self._known_dates, self._known_sides, self._known_results, self._known_details
        add = self._file.rows.append
        for entry in self._written.entries(self._file, self._progress):
            line, date_text, white_text, black_text, result_text, detail_texts = entry
            try:
                day, source = dates[date_text]
                white, white_key = sides[white_text]
                black, black_key = sides[black_text]
                result = played[result_text]
                list_name, event, number, rated, colours = details[detail_texts]
            except KeyError:
                pass
            else:
                if white_key != black_key:
                    values = (line, day, source, white, black, result, list_name, event, number, rated, colours)
                    add(GameRow._make(values))
                    continue
            self._read_new(entry)
        if self._dates.lacked_a_year:
            self._file.warnings.append(
                Message(
                    "Dates without a year were put in the twelve months up to {date}.",
                    code="year-assumed",
                    date=self._options.date,
                )
            )
        if self._carried_lines:
            sentence = "Rows without a date took the one above them: {count:,}."
            self._file.warnings.append(Message(sentence, code="dates-carried-down", count=self._carried_lines))
        if self._odd_rounds:
            rounds = listed([*map(quoted, self._odd_rounds)])
            self._file.warnings.append(
                Message(
                    "Rounds that are not numbers were left empty: {rounds}.", code="rounds-left-empty", rounds=rounds
                )
            )
        if self._odd_ids:
            self._file.warnings.append(
                Message(
                    "A FIDE id has only digits, so these were left out: {odd_ids}.",
                    code="fide-ids-left-out",
                    odd_ids=listed([*self._odd_ids]),
                )
            )

    def _read_new(self, entry: Entry) -> None:
        line, date_text, white, black, result_text, detail_texts = entry
        if not date_text.strip() and line in self._carried:
            self._carried_lines += 1
            self._read_new((line, self._carried[line], white, black, result_text, detail_texts))
            return
        try:
            result_text = self._as_a_score(result_text, white, black)
            white, black, bye = self._without_named_bye(line, white, black)
            result = bye or self._result_as_meant(line, result_text, white, black)
            if result is None and _is_bye(white) == _is_bye(black):
                self._note_unplayed(entry)
                return
            sides, outcome = self._pairing(white, black, result, detail_texts)
            details = self._details(detail_texts)
        except Refusal as refusal:
            self._file.problems.append(row_fault(line, refusal))
            self.refused.append(entry)
            return
        day = self._date(date_text)
        if isinstance(day, Refusal) and result is None:
            self._file.not_yet_played += 1
        elif isinstance(day, Refusal):
            self._file.problems.append(row_fault(line, day))
        elif day is None and outcome not in results.PLAYED:
            self.undated.append(len(self._file.rows))
            self._add(line, ("", DateSource.INFERRED), sides, outcome, details)
        elif standing_in := day or self._options.date:
            dated = (standing_in, DateSource.GIVEN if day else DateSource.STAND_IN)
            self._add(line, dated, sides, outcome, details)
            if len(self._known_dates) < _REMEMBERED_DATES and (day or not self._carried):
                self._known_dates[date_text] = dated
            if outcome in results.PLAYED:
                self._known_results[result_text] = outcome
                self._known_details[detail_texts] = tuple(details)
        else:
            self._file.problems.append(Problem(line, _NO_DATE))

    @cached_property
    def _carried(self) -> dict[int, str]:
        between = self._written.dates_between
        if between is None:
            return {}
        lines = [
            DatedLine(line, date, self._outcome(self._as_a_score(result, white, black)) in results.PLAYED)
            for line, date, white, black, result, _ in self._written.entries(GameFile(""), no_progress)
        ]
        lines += [DatedLine(line, date, is_played=False) for line, date in between.items()]
        return carried_dates(self._file, lines, self._dates.read_planned, has_stand_in=bool(self._options.date))

    def _without_named_bye(self, line: int, white: Side, black: Side) -> tuple[Side, Side, Result | None]:
        if black not in self._known_sides and (bye := self._file.glossary.names_a_bye(name_of(black), line)):
            return white, "bye", bye
        if white not in self._known_sides and (bye := self._file.glossary.names_a_bye(name_of(white), line)):
            return "bye", black, bye
        return white, black, None

    def _result_as_meant(self, line: int, text: str, white: Side, black: Side) -> Result | None:
        try:
            return self._result(text)
        except Refusal as refusal:
            # A part of a player's name would mean a win in one row and a loss in the next.
            names = name_key(f"{name_of(white)} {name_of(black)}").split()
            is_a_name = any(len(word) > 1 and word in names for word in name_key(text).split())
            if UNKNOWN_RESULT not in refusal.message.codes or is_a_name:
                raise
            meaning = self._file.glossary.meaning(Topic.RESULT, text, self._written.meanings, line)
            if meaning is None:
                raise
            return (GAME_OF | BYE_OF).get(meaning)

    def _note_unplayed(self, entry: Entry) -> None:
        """A row with no result is never a problem, whatever else it holds."""
        line, date_text, white, black, _, detail_texts = entry
        self._file.not_yet_played += 1
        with suppress(Refusal):
            first, second, details = self._identity(white), self._identity(black), self._details(detail_texts)
            if not _is_bye(white) and not _are_one(first, second):
                day = self._dates.read_planned(date_text)
                self._file.unplayed.append(
                    UnplayedRow(
                        line,
                        first.person(line),
                        second.person(line),
                        details.event,
                        details.round,
                        day,
                        details.colours_known,
                    )
                )

    def _as_a_score(self, text: str, white: Side, black: Side) -> str:
        """A result cell may hold the winner's name."""
        try:
            self._result(text)
        except Refusal:
            if any(map(str.isalpha, text)) and (score := score_of_winner(text, name_of(white), name_of(black))):
                return score
        return text

    def _add(
        self, line: int, dated: tuple[Day, DateSource], sides: list[Side], result: Result, details: _Details
    ) -> None:
        for side in sides:
            identity = self._identity(side)
            if identity not in self._indexes:
                self._indexes[identity] = len(self._file.people)
                self._file.people.append(identity.person(line))
            self._known_sides[side] = (self._indexes[identity], identity.key)
        day, source = dated
        white = self._known_sides[sides[0]][0]
        black = self._known_sides[sides[1]][0] if len(sides) == 2 else None
        self._file.rows.append(GameRow(line, day, source, white, black, result, *details))

    def _pairing(
        self, white: Side, black: Side, result: Result | None, details: tuple[str, ...]
    ) -> tuple[list[Side], Result]:
        """`_pairing` gives the two players, or the one who had a bye, and the result as it is stored."""
        known = self._known_sides
        if result is None and any(cells.is_absence(name_of(side)) for side in (white, black)):
            result = results.ZERO_BYE
        if result and result not in results.BYES:
            white, black = _without_default(white, black, result)
        elif result and cells.is_nothing(name_of(black)):
            black = ""
        sides = [side for side in (white, black) if side in known or (tidy(name_of(side)) and not _is_bye(side))]
        if len(sides) == 2:
            if result in results.BYES:
                raise Refusal(
                    "The row is a bye, but names two players. Take one out, or write a forfeit as 1F-0F.",
                    code="bye-with-two-players",
                )
            if _are_one(self._identity(white), self._identity(black)):
                raise Refusal(
                    "{white} is on both sides of the game. Correct one of the names.",
                    code="same-player-twice",
                    white=quoted(name_of(white)),
                )
            assert result is not None
            return sides, result
        if not sides or not (result in results.BYES or _is_bye(white) or _is_bye(black)):
            raise Refusal(
                "A player's name is missing. Write it in, or write bye if there was no opponent.", code="name-missing"
            )
        self._identity(sides[0])
        if kind := text_key(self._by_name(details)["bye"]):
            if kind not in results.BYE_OF_KIND:
                raise Refusal(
                    "{kind} is no kind of bye. Write pairing, full, half or zero.",
                    code="not-a-kind-of-bye",
                    kind=quoted(kind),
                )
            return sides, results.BYE_OF_KIND[kind]
        if result is None:
            return sides, results.PAIRING_BYE
        if result in results.BYES:
            return sides, result
        return sides, _BYE_FOR_HALF_POINTS[results.HALF_POINTS[result][sides[0] != white]]

    def _read_identity(self, side: Side) -> _Identity:
        text, fide_id, namesake_id = (side, "", "") if isinstance(side, str) else side
        name = self._written.read_name(self._written.read_text(text))
        self._file.leave_out(Unused.NAME_PARTS, words_left_out(text, name))
        if cells.is_other_id(fide_id):
            self._odd_ids[quoted(fide_id)] = None
        return _Identity(name, cells.read_fide_id(fide_id), cells.read_namesake_id(namesake_id), name_key(name))

    def _by_name(self, details: tuple[str, ...]) -> dict[str, str]:
        return dict.fromkeys(DETAILS, "") | dict(zip(self._written.detail_names, details, strict=False))

    def _read_details(self, details: tuple[str, ...]) -> _Details:
        texts = self._by_name(details)
        try:
            round_number = cells.read_round(texts["round"])
        except Refusal:
            # A knock-out's `Final` is no reason to refuse the game.
            round_number, self._odd_rounds[texts["round"]] = None, None
        is_variant = self._written.is_variant(texts["variant"])
        if is_variant:
            sentence = "Games of the variant {variant} are stored as not rated."
            warning = Message(sentence, code="variant-unrated", variant=quoted(texts["variant"]))
            self._file.warnings += [] if warning in self._file.warnings else [warning]
        return _Details(
            self._options.list_name or self._list(texts["list"], texts["time_control"]),
            self._options.event or self._event(texts["event"]),
            round_number,
            cells.read_flag(texts["rated"], "rated", default=True) and not is_variant,
            cells.read_flag(texts["colours_known"], "colours_known", default=self._written.colours_known),
        )

    def _read_list(self, *texts: str) -> ListName | None:
        return next((self._written.read_time_control(text) for text in texts if not cells.is_nothing(text)), None)

    def _read_event(self, text: str) -> str | None:
        return cells.read_event(self._written.read_text(text))

    def _date_cells(self) -> Iterator[DateCell]:
        seen: set[tuple[str, str]] = set()
        for line, date_text, white, black, result_text, _ in self._written.entries(GameFile(""), no_progress):
            if (date_text, result_text) not in seen:
                seen.add((date_text, result_text))
                yield DateCell(line, date_text, bool(self._outcome(self._as_a_score(result_text, white, black))))

    def _outcome(self, result_text: str) -> Result | None:
        try:
            return self._result(result_text)
        except Refusal:
            meaning = self._file.glossary.known(result_text, GAMES)
            return GAME_OF.get(meaning) if meaning else None


def name_of(side: Side) -> str:
    return side if isinstance(side, str) else side[0]


def _without_default(white: Side, black: Side, result: Result) -> tuple[Side, Side]:
    """A win on a board that the other team left empty is a bye, and so is a draw with `half point bye`."""

    def is_empty(side: Side) -> bool:
        return cells.is_default(name_of(side)) or (result in results.FORFEITS and not name_of(side).strip())

    own, other = results.HALF_POINTS[result]
    if result == results.DRAW and cells.is_half_point_bye(name_of(black)):
        return white, "bye"
    return "bye" if not own and is_empty(white) else white, "bye" if not other and is_empty(black) else black


def _is_bye(side: Side) -> bool:
    return cells.is_bye(name_of(side)) or cells.is_absence(name_of(side))


def _are_one(first: _Identity, second: _Identity) -> bool:
    ids = ((first.fide_id, second.fide_id), (first.namesake_id, second.namesake_id))
    return first.key == second.key and not any(None not in pair and pair[0] != pair[1] for pair in ids)


def _date_by_round(file: GameFile, undated: list[int], options: ReadOptions) -> None:
    """`_date_by_round` gives a forfeit or bye without a date the last date of its round, or else of the file."""
    if not undated:
        return
    last_of_round: dict[tuple[str | None, int | None], Day] = {}
    for row in file.rows:
        if row.date > last_of_round.get((row.event, row.round), ""):
            last_of_round[row.event, row.round] = row.date
    last_of_file = max(last_of_round.values(), default=options.date)
    if last_of_file is None:
        file.problems += [Problem(row.line, _NO_DATE) for row in file.rows]
        file.rows, file.people = [], []
        return
    source = (
        DateSource.INFERRED if any(row.date_source == DateSource.GIVEN for row in file.rows) else DateSource.STAND_IN
    )
    for index in undated:
        row = file.rows[index]
        day = last_of_round.get((row.event, row.round), last_of_file) if row.round else last_of_file
        file.rows[index] = row._replace(date=day, date_source=source)
