"""What the club has chosen: its rules, and what it makes public."""

import json

from sqlalchemy import func, select

from app.domain.months import Month
from app.domain.publicity import Publicity
from app.rating.rules import Rules, RuleVersion
from app.storage.models import AdoptedRules, PublicChoice
from app.storage.store import Store


def read_publicity(store: Store) -> Publicity:
    return Publicity(**{choice.name: json.loads(choice.value) for choice in store.find(PublicChoice)})


def save_choice(store: Store, name: str, value: int | str) -> None:
    store.put(PublicChoice(name=name, value=json.dumps(value)))


def rule_versions(store: Store) -> list[RuleVersion]:
    """The oldest comes first."""
    adopted = store.all(select(AdoptedRules).order_by(AdoptedRules.from_month, AdoptedRules.id))
    return [RuleVersion(each.from_month, each.rules) for each in adopted]


def add_rule_version(store: Store, from_month: Month | None, rules: Rules) -> None:
    store.add(AdoptedRules(from_month=from_month, settings=rules.as_stored()))


def delete_rule_versions_from(store: Store, month: Month | None) -> None:
    """None is the ledger's beginning."""
    store.delete_where(AdoptedRules, func.coalesce(AdoptedRules.from_month, 0) >= (month or 0))
