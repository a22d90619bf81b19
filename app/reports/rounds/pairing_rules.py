"""The rules that a pairing follows beside those of its system."""

from collections.abc import Iterable, Mapping

from app.domain.limits import MAX_ROUND
from app.domain.names import alphabetical
from app.domain.points import POINT, plain_points
from app.ledger.pairing.rules import StoredRule
from app.pairing.rules import PairingRule, RuleKind
from app.reports.report import Column, Report

_TITLES = {
    RuleKind.APART: "Kept apart",
    RuleKind.ACCELERATED: "Accelerated by {points}",
    RuleKind.ABSENT: "Booked absent",
}


def rules_report(title: str, rules: Iterable[StoredRule], names: Mapping[int, str]) -> Report:
    columns = (
        Column("id", "Id", "number"),
        Column("kind", "Rule", display=lambda row: row["title"]),
        Column("players", "Players"),
        Column("rounds", "Rounds"),
        Column("points", "Points", "number", "programs"),
    )
    rows = [
        {
            "id": rule_id,
            "kind": rule.kind,
            "title": _title(rule),
            "players": "; ".join(sorted((names[each] for each in rule.players), key=alphabetical)),
            "rounds": _rounds(rule),
            "points": rule.points / POINT,
        }
        for rule_id, _, rule, *_ in rules
    ]
    return Report(title, columns, rows, subtitle="Pairing rules", empty="Nobody is kept apart.")


def _title(rule: PairingRule) -> str:
    if rule.kind == RuleKind.ABSENT and rule.points:
        return "Booked full-point bye" if rule.points == POINT else "Booked half-point bye"
    return _TITLES[rule.kind].format(points=plain_points(rule.points))


def _rounds(rule: PairingRule) -> str:
    first, last = rule.first_round, rule.last_round
    if last == MAX_ROUND:
        return "all" if first == 1 else f"from {first}"
    return str(first) if first == last else f"{first} to {last}"
