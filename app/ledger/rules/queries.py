"""The rules that a ledger has adopted."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.months import Month
from app.ledger.transaction.ledger import Ledger
from app.rating.rules import Rules, RuleVersion
from app.storage.club import rule_versions


class AdoptedRules(NamedTuple):
    club: str
    rules: Rules
    since: Month | None
    """None: the ledger's beginning."""
    versions: Sequence[RuleVersion]


def rules_in_force(ledger: Ledger, month: Month | None = None) -> AdoptedRules:
    """Without a month: those that would rate a game played today."""
    month = ledger.newest_open() if month is None else month
    versions = rule_versions(ledger.store)
    since, rules = next(version for version in reversed(versions) if (version.since or 0) <= month)
    return AdoptedRules(ledger.name, rules, since, versions)
