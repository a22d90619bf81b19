"""FIDE's two conversion tables, for checking a working with a pencil."""

from fractions import Fraction

from app.domain.language import phrase, tr
from app.domain.words import decimal_text, range_in_words
from app.ledger.ratings.explanations import Explanation
from app.rating.rules import Rules
from app.rating.tables import DIFFERENCE_BOUNDS, SCORE_DIFFERENCES
from app.reports.report import Column, Report

EXPECTED_ANCHOR, DIFFERENCE_ANCHOR = "table-8-1-2", "table-8-1-1"


def uses_fide_tables(rules: Rules) -> bool:
    return rules.curve == "table" or (rules.first_formula != "400" and rules.newcomer_rating is None)


def tables_behind(explanation: Explanation) -> dict[str, str]:
    """`tables_behind` gives the names, by anchor, of the tables that the month's working looked up."""
    working, tables = explanation.working, {}
    if working.change and explanation.rules.curve == "table":
        tables[EXPECTED_ANCHOR] = tr("Look up table {number}", number="8.1.2")
    if (first := working.first or working.running) and first.difference is not None:
        tables[DIFFERENCE_ANCHOR] = tr("Look up table {number}", number="8.1.1")
    return tables


def fide_tables() -> dict[str, Report]:
    """The tables are by the anchor that a working links to."""
    return {EXPECTED_ANCHOR: _expected_scores(), DIFFERENCE_ANCHOR: _differences()}


def _hundredths(number: int) -> str:
    return decimal_text(Fraction(number, 100), 2, padded=True)


def _expected_scores() -> Report:
    lowest = [0, *(bound + 1 for bound in DIFFERENCE_BOUNDS)]
    gaps = [range_in_words(low, high) for low, high in zip(lowest, DIFFERENCE_BOUNDS, strict=False)]
    rows = [
        {"gap": gap, "higher": _hundredths(50 + step), "lower": _hundredths(50 - step)}
        for step, gap in enumerate([*gaps, tr("{number} or more", number=lowest[-1])])
    ]
    columns = (
        Column("gap", phrase("Gap")),
        Column("higher", phrase("Higher player"), "number"),
        Column("lower", phrase("Lower", context="player"), "number"),
    )
    return Report(tr("FIDE's table 8.1.2: the expected score for a gap in ratings"), columns, rows)


def _differences() -> Report:
    rows = [
        {"share": _hundredths(50 + step), "up": points, "rest": _hundredths(50 - step), "down": -points}
        for step, points in enumerate(SCORE_DIFFERENCES)
    ]
    columns = (
        Column("share", phrase("Share", context="of the points"), "number"),
        Column("up", phrase("Gives", context="a difference in rating"), "change"),
        Column("rest", phrase("Share", context="of the points"), "number"),
        Column("down", phrase("Gives", context="a difference in rating"), "change"),
    )
    return Report(tr("FIDE's table 8.1.1: the difference in rating for a share of the points"), columns, rows)
