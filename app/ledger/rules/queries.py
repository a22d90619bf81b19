"""The rules that a ledger has adopted."""

from collections.abc import Sequence
from typing import NamedTuple

from app.domain.months import Month
from app.ledger.ratings.replay import rule_versions
from app.ledger.transaction.ledger import Ledger
from app.rating.rules import Rules


class AdoptedRules(NamedTuple):
    club: str
    rules: Rules
    since: Month | None
    """None: the ledger's beginning."""
    versions: Sequence[tuple[Month | None, Rules]]


def rules_in_force(ledger: Ledger, month: Month | None = None) -> AdoptedRules:
    """Without a month: those that would rate a game played today."""
    month = ledger.newest_open() if month is None else month
    versions = rule_versions(ledger)
    since, rules = next(version for version in reversed(versions) if (version[0] or 0) <= month)
    return AdoptedRules(ledger.name, rules, since, versions)
