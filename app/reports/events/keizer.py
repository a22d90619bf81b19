"""A Keizer's values and working, for a member to check with a pencil."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from app.domain.systems import KeizerRules
from app.domain.words import counted, decimal_text
from app.ledger.standings import Standings
from app.reports.report import Column, OnPhone, Report
from app.standings.keizer import MOST_PASSES, KeizerRow, Source, Term, is_settled

_WHAT = {
    Source.WIN: "won against {}",
    Source.DRAW: "drew with {}",
    Source.LOSS: "lost to {}",
    Source.OUTSTANDING: "still to play {}",
    Source.BYE: "bye",
    Source.DUTY: "club duty",
    Source.HALF_BYE: "half-point bye",
    Source.ABSENT: "absent",
}

SCORE_COLUMNS = (
    Column("score", "Score", "number", display=lambda row: row["score_text"], strong=True),
    Column("value", "Value", "number"),
)


def score_cells(row: KeizerRow) -> dict[str, object]:
    return {"score": _number(row.score), "score_text": decimal_text(row.score, 1, padded=True), "value": row.value}


def keizer_notes(rules: KeizerRules, scores: Mapping[int, KeizerRow]) -> Iterator[str]:
    paid = "" if rules.paid_absences is None else f", for the first {counted(rules.paid_absences, 'absence')}"
    yield (
        "Each place has a value. A score is the player's own value, plus the opponent's for a win and half of it for "
        f"a draw. A bye or club duty adds {rules.bye_share} of their own value, and an absence "
        f"{rules.absent_share}{paid}."
    )
    yield "After each round, every round is scored again with the new values, until the order stands still."
    if not is_settled(scores.values()):
        yield (
            f"This order does not stand still, so it is the one after {MOST_PASSES} passes. The values are those of "
            "these places, and with them a player has a higher score than the one above."
        )


def keizer_working(table: Standings, scores: Mapping[int, KeizerRow], player: int) -> Report:
    own = scores[player]

    def line(term: Term) -> dict[str, object]:
        what, value = _WHAT[term.source].format(table.names[term.of]), scores[term.of].value
        return {
            "round": term.round,
            "what": what,
            "share": str(term.share),
            "value": value,
            **_adds(term.share * value),
        }

    rows = [
        {"what": "own value", "share": "1", "value": own.value, **_adds(Fraction(own.value))},
        *map(line, own.terms),
        {"what": "Score", **_adds(own.score)},
    ]
    columns = (
        Column("round", "Round", "number"),
        Column("what", "What"),
        Column("share", "Share", "mark", on_phone=OnPhone.BELOW_WITH_TITLE),
        Column("value", "Of value", "number", on_phone=OnPhone.BELOW_WITH_TITLE),
        Column("adds", "Adds", "number", display=lambda row: row["text"], strong=True),
    )
    return Report(table.names[player], columns, rows, table.club, f"The score in {table.event}")


def _adds(exact: Fraction) -> dict[str, object]:
    return {"adds": _number(exact), "text": decimal_text(exact, 2)}


def _number(exact: Fraction) -> float:
    return round(float(exact), 4)
