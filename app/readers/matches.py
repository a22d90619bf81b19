"""A table of a league's matches."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.months import Day
from app.domain.names import checked_name, text_key
from app.domain.points import parse_match_score
from app.domain.progress import no_progress
from app.readers import words
from app.readers.faults import quoted, row_fault
from app.readers.glossary import Glossary
from app.readers.records import ReadFile, ReadOptions
from app.readers.source.documents import documents
from app.readers.source.file import find_source
from app.readers.source.sheets import Form
from app.readers.source.text import Text
from app.readers.tables.search import by_column, chosen, no_table, tables_in
from app.readers.tables.table import Places, Reading, Sample, Table, TableKind, passed_over_warning
from app.readers.tables.tabs import numbered_through
from app.readers.values import cells, likeness
from app.readers.values.date_order import DateCell, FileDates
from app.readers.values.titles import dates_in, round_in
from app.readers.words import compounds, group

_SCORE = (*group("score points pts boardpoints gamepoints"), *words.RESULT)
_NO_SCORE = re.compile(r"[-–—:.?\s]*|vs?\.?|p[-–]p|pp|postponed|tba|tbc")

HOME_TEAM = (*compounds(words.HOME, words.CLUB), "team1", "teama")
AWAY_TEAM = (*compounds((*words.AWAY, "visiting", "guest"), words.CLUB), "team2", "teamb")


class MatchRow(NamedTuple):
    line: int
    round: int | None
    date: Day | None
    home: str
    away: str
    score: tuple[int, int] | None


@dataclass
class MatchFile(ReadFile):
    rows: list[MatchRow] = field(default_factory=list)


def _has_teams(columns: Collection[str]) -> bool:
    return "home" in columns and "away" in columns


def _sided(places: Places) -> Places:
    """A heading that stands twice is the home side's and then the away side's."""
    sided = dict(places)
    for twice, both in (("team", ("home", "away")), ("score", ("home_score", "away_score"))):
        if len(places.get(twice, ())) == 2:
            sided |= {column: [index] for column, index in zip(both, sided.pop(twice), strict=True)}
    return sided


def _read_columns(sample: Sample, places: Places) -> Reading:
    columns = {column: indexes[0] for column, indexes in _sided(places).items() if column != "team"}
    return Reading(columns, doubt="" if _has_teams(columns) else "incomplete")


def _is_entry(row: Mapping[str, str]) -> bool | None:
    return bool(row["home"] and row["away"]) and not MATCHES.is_header(MATCHES.places(row.values()))


MATCHES: TableKind = TableKind(
    holds="matches",
    headings={
        "round": words.ROUND,
        "date": words.DATE,
        "home": (*HOME_TEAM, *words.HOME),
        "away": (*AWAY_TEAM, *words.AWAY),
        "team": words.CLUB,
        "score": _SCORE,
        "home_score": (*compounds(words.HOME, _SCORE), "score1"),
        "away_score": (*compounds(words.AWAY, _SCORE), "score2"),
    },
    choices=("round", "date", "home", "away", "score", "home_score", "away_score"),
    is_header=lambda places: _has_teams(_sided(places)),
    is_complete=_has_teams,
    needs="home and away",
    example="round,date,home,away,score",
    is_entry=_is_entry,
    is_data=lambda row: sum(map(likeness.like_name, row)) > 1 and not MATCHES.places(row),
    read=_read_columns,
    read_named=_read_columns,
)


def read_matches(path: Path, options: ReadOptions, *, name: str | None = None) -> MatchFile:
    source = find_source(path, name)
    file = MatchFile(source.name, Glossary(source.name))
    text = None if source.is_workbook else Text(source, options)
    file.encoding, tried = text.unusual_encoding if text else None, []
    for document in documents(text or source, options, no_progress):
        tried.append(document)
        if tables := chosen(tables_in(document, MATCHES, options), MATCHES, options):
            _read_rows(file, numbered_through(file, tables) if document.form is Form.WORKBOOK else tables, options)
            return file
    raise no_table(file.name, tried, MATCHES, options)


def _read_rows(file: MatchFile, tables: Sequence[Table], options: ReadOptions) -> None:
    file.unread_columns = list(dict.fromkeys(heading for table in tables for heading in table.unread()))
    written = [row for table in tables for row in _written(file, table)]
    # A fixture's date counts as played, so that an order of day and month that is in doubt is asked about.
    far_ahead = ReadOptions("9999-12-31", date=options.date, date_order=options.date_order)
    dates = FileDates(file.name, far_ahead, lambda: (DateCell(line, row["date"], True) for line, row in written))
    for line, row in written:
        day = dates.read(row["date"])
        try:
            if isinstance(day, Refusal):
                raise day
            home, away = (checked_name(row[side], "team's name") for side in ("home", "away"))
            file.rows.append(MatchRow(line, cells.read_round(row["round"]), day, home, away, _score(row)))
        except Refusal as refusal:
            file.problems.append(row_fault(line, refusal))


def _written(file: MatchFile, table: Table) -> Iterator[tuple[int, dict[str, str]]]:
    """A line such as `Round 3` speaks for the rows below it, and so does a round that is written only once."""
    above, notes = {"round": "", "date": ""}, []
    for line, row_cells in table.rows(no_progress):
        filled = [cell for cell in row_cells if cell.strip()]
        if not filled or table.repeats_header(row_cells):
            continue
        try:
            own = by_column([*map(table.text, table.fitted(row_cells))], table.columns)
        except Refusal as refusal:
            file.problems.append(row_fault(line, refusal))
            continue
        row = dict.fromkeys(MATCHES.choices, "") | own
        if any(cells.is_bye(row[side]) for side in ("home", "away")):
            continue
        if len(filled) == 1 or not (row["home"] or row["away"]):
            title = " ".join(filled)
            if number := row["round"] if row["round"].isdigit() else round_in(title):
                above = {"round": str(number), "date": next(iter(dates_in(title)), "")}
            else:
                notes.append(line)
        elif row["round"]:
            above = {"round": row["round"], "date": ""}
            yield line, row
        else:
            yield line, row | {"round": above["round"], "date": row["date"] or above["date"]}
    file.warnings += passed_over_warning(notes, "matches")


def _score(row: Mapping[str, str]) -> tuple[int, int] | None:
    text = f"{row['home_score']} - {row['away_score']}" if row["home_score"] or row["away_score"] else row["score"]
    if _NO_SCORE.fullmatch(text_key(text)):
        return None
    if re.match(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        sentence = "The score has become the date {text}. Format its column as text, and type it again."
        raise Refusal(sentence, code="score-became-a-date", text=quoted(text))
    return parse_match_score(text)
