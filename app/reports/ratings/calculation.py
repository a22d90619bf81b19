"""What `calc` found, with the working."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from app.domain.messages import Message, Words
from app.domain.remedies import Blank, Field, Fill
from app.domain.results import points_text
from app.domain.words import counted, decimal_text
from app.rating.calculator import Calculation
from app.rating.performance import score_hundredths
from app.rating.tables import difference_for_score
from app.rating.working import WHY_LEFT_OUT, GameLine
from app.reports.ratings.arithmetic import (
    SCORE,
    KNote,
    change_steps,
    first_rating_steps,
    gap_text,
    places_for,
    running_figure_steps,
    source_of_expected,
)
from app.reports.report import Column, Document, Report, Row, Section

_DATA_KEYS = ("opponent_rating", "difference", "expected", "score", "counted", "reason")
_OPPONENT = Column("opponent_rating", "Opponent", "number")


def calculation_document(calculation: Calculation) -> Document:
    rows = [_row(line) for line in calculation.working.lines]
    rating, games = calculation.working.own.rating, counted(len(rows), "game")
    who = "a newcomer, who starts at" if calculation.player.rating is None else "a player rated"
    heading = f"{games} for {'an unrated player' if rating is None else f'{who} {rating}'}"
    subtitle = f"One month on the {calculation.list_name} list, under the {calculation.rules.name} rules."
    if calculation.player.estimate is not None and not (rating is None and calculation.rules.uses_estimates):
        subtitle += " The estimate plays no part."
    steps = _first_rating(calculation) if rating is None else _change(calculation, rating)
    sections = [
        Section(heading, [_table(calculation, rows), *steps], subtitle),
        Section("Performance", list(_performance(calculation))),
    ]
    columns = [Column(key, key) for key in _DATA_KEYS]
    return Document(sections, Report(heading, columns, rows, envelope=_summary(calculation), rows_key="games"))


def _row(line: GameLine) -> Row:
    return {
        "opponent_rating": line.opponent.rating,
        "difference": line.difference,
        "exact": line.expected,
        "expected": None if line.expected is None else float(line.expected),
        "score": float(line.score),
        "counted": line.left_out is None,
        "reason": line.left_out and WHY_LEFT_OUT[line.left_out],
    }


def _table(calculation: Calculation, rows: list[Row]) -> Report:
    rules, rating = calculation.rules, calculation.working.own.rating or 0

    def gap(row: Row) -> str:
        return gap_text(row["difference"], rating - row["opponent_rating"]) if row["counted"] else ""

    def expected(row: Row) -> str:
        return decimal_text(row["exact"], places_for(rules), padded=True) if row["counted"] else ""

    columns, notes = [_OPPONENT, SCORE], []
    if calculation.working.change:
        columns[1:1] = [
            Column("difference", "Gap", "number", display=gap),
            Column("expected", "Expected", "number", display=expected),
        ]
        if any(row["counted"] and row["difference"] != rating - row["opponent_rating"] for row in rows):
            notes.append(f"No gap counts for more than {rules.difference_limit}. The brackets hold the real one.")
        notes.append(source_of_expected(rules))
    if reasons := {row["reason"] for row in rows} - {None}:
        columns.append(Column("counted", "Counted"))
        notes += [f"Not counted: {reason}." for reason in sorted(reasons)]
    return Report("Games", columns, rows, notes=notes)


def _change(calculation: Calculation, rating: int) -> Iterator[str]:
    rules, working = calculation.rules, calculation.working
    if working.change is None:
        yield "No game counts, so nothing changes."
        return
    score = sum((line.score for line in working.lines if not line.left_out), Fraction(0))
    yield from change_steps(rules, rating, score, working.change, KNote.AS_GIVEN if calculation.player.k else KNote.WHY)


def _first_rating(calculation: Calculation) -> Iterator[Words]:
    rules, working = calculation.rules, calculation.working
    if working.first:
        yield from first_rating_steps(rules, working.first)
        return
    missing = rules.first_games - sum(not line.left_out for line in working.lines)
    if working.running:
        yield from running_figure_steps(rules, working.running)
    lacking = missing if missing > 0 else "half a point"
    yield f"A first rating takes {counted(rules.first_games, 'game')}. Still missing: {lacking}."
    yield Message("For the change to a rating that you have, add {rating}.", rating=Fill(Field.RATING, Blank.R))


def _performance(calculation: Calculation) -> Iterator[str]:
    games, half_points = len(calculation.results), _half_points(calculation)
    total = sum(result.opponent for result in calculation.results)
    share = score_hundredths(half_points, games)
    difference = difference_for_score(share)
    yield (
        f"FIDE's method: {calculation.performance}. The opponents average {decimal_text(Fraction(total, games), 2)}, "
        f"and table 8.1.1 gives {difference:+} for {points_text(half_points)} out of {games} ({share / 100:.2f})."
    )
    yield (
        f"Algorithm of 400: {calculation.performance_400}. Wins less losses are {half_points - games}, so it is "
        f"({total} + 400 × {half_points - games}) / {games}."
    )


def _half_points(calculation: Calculation) -> int:
    return sum(result.half_points for result in calculation.results)


def _summary(calculation: Calculation) -> dict[str, Any]:
    working = calculation.working
    change, after = working.change, working.after
    return {
        "rules": calculation.rules.name,
        "list": calculation.list_name,
        "rating_before": working.own.rating,
        "score": _half_points(calculation) / 2,
        "expected": change and float(sum(line.expected or 0 for line in working.lines)),
        "k": change and float(change.cut_k),
        "change": change and float(change.cut_k * change.surplus),
        "performance": calculation.performance,
        "performance_400": calculation.performance_400,
        "first_rating": working.first and working.first.rating,
        "rating": after and after.rating,
        "below_floor": bool(after and after.missed is not None),
        "figure": after and after.figure,
    }
