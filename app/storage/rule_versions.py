"""The table of the rule sets that a club has adopted."""

import json

from app.domain.months import Month
from app.rating.rules import Rules, RuleVersion
from app.storage.store import Store


def rule_versions(store: Store) -> list[RuleVersion]:
    """Oldest first."""
    rows = store.sql("SELECT from_month, settings FROM rule_versions ORDER BY from_month, id")
    return [RuleVersion(month, Rules.from_stored(json.loads(settings))) for month, settings in rows]


def add_rule_version(store: Store, from_month: Month | None, rules: Rules) -> None:
    settings = json.dumps(rules.as_stored())
    store.sql("INSERT INTO rule_versions (from_month, settings) VALUES (?, ?)", [from_month, settings])


def rename_rules(store: Store, before: str, after: str) -> None:
    """For erasing."""
    statement = (
        "UPDATE rule_versions SET settings = json_set(settings, '$.name', ?) WHERE json_extract(settings, '$.name') = ?"
    )
    if after != before:
        store.sql(statement, [after, before])


def delete_rule_versions_from(store: Store, month: Month | None) -> None:
    """None is the ledger's beginning."""
    store.sql("DELETE FROM rule_versions WHERE coalesce(from_month, 0) >= ?", [month or 0])
