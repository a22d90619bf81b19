"""Pairing rules, each of which is stored as a row for every player that it names."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from sqlalchemy import select

from app.pairing.rules import PairingRule, RuleKind
from app.storage.models import RuledPlayer
from app.storage.store import Store


class StoredRule(NamedTuple):
    id: int
    event_id: int | None
    value: PairingRule
    from_a_file: bool
    lifted: bool


def stored_rules(store: Store, **values: object) -> list[StoredRule]:
    """The oldest comes first. Those that were lifted are among them, and those that were superseded are not."""
    query = select(RuledPlayer).filter_by(superseded=False, **values).order_by(RuledPlayer.rule)
    found = []
    for rule, group in groupby(store.all(query), lambda row: row.rule):
        rows = list(group)
        first, players = rows[0], frozenset(row.player_id for row in rows)
        # A merge or an erasure may have left somebody with nobody to be kept from.
        if len(players) > 1 or first.kind != RuleKind.APART:
            value = PairingRule(first.kind, players, first.first_round, first.last_round, first.points)
            found.append(StoredRule(rule, first.event_id, value, first.from_a_file, first.lifted))
    return found


def rules_in_force(store: Store, event_id: int | None) -> list[PairingRule]:
    return [each.value for each in stored_rules(store, event_id=event_id, lifted=False)]


def add_rule(store: Store, event_id: int | None, rule: PairingRule, *, from_a_file: bool = False) -> int:
    shared = {name: value for name, value in rule._asdict().items() if name != "players"}
    first, *others = (
        RuledPlayer(rule=0, event_id=event_id, player_id=player, from_a_file=from_a_file, **shared)
        for player in sorted(rule.players)
    )
    store.add(first)
    for row in (first, *others):
        row.rule = first.id
    store.add_all(others)
    return first.id


def mark_rules(store: Store, ids: Iterable[int], **flags: bool) -> None:
    for rule in ids:
        for row in store.find(RuledPlayer, rule=rule):
            row.update(flags)


def delete_rules(store: Store, ids: Iterable[int]) -> None:
    for rule in ids:
        store.delete_all(RuledPlayer, rule=rule)
