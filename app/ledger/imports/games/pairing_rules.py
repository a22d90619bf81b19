"""A report's pairing rules take the place of those that earlier reports brought. The organiser's own stay."""

from collections.abc import Sequence

from app.domain.messages import Message
from app.domain.remedies import Action, Do
from app.ledger.rounds.attendance import known_absences
from app.ledger.rounds.schedule import schedule_of
from app.ledger.transaction.change import Change
from app.pairing.rules import PairingRule, RuleKind
from app.readers.records import GameFile
from app.storage.imports import Effects
from app.storage.models import StoredEvent
from app.storage.pairing_rules import add_rule, delete_rules, mark_rules, stored_rules
from app.systems.catalogue import system_in_effect


def take_rules(
    change: Change, event: StoredEvent, file: GameFile, players: Sequence[int | None], effects: Effects
) -> None:
    if not file.tournament or file.tournament.rules is None:
        return
    store, stored = change.store, stored_rules(change.store, event_id=event.id)
    named = (
        rule._replace(players=frozenset(filter(None, (players[each] for each in rule.players))))
        for rule in file.tournament.rules
    )
    brought = dict.fromkeys(rule for rule in named if len(rule.players) > (rule.kind == RuleKind.APART))
    known = {each.value for each in stored if each.from_a_file or not each.lifted}
    if any(rule.kind == RuleKind.ABSENT for rule in brought):
        absences = known_absences(change, schedule := schedule_of(change, event.id))
        known |= {PairingRule(RuleKind.ABSENT, frozenset([player]), number, number) for number, player in absences}
        known |= {
            rule
            for rule in brought
            if rule.kind == RuleKind.ABSENT and all(map(schedule.round(rule.first_round).bye_of, rule.players))
        }
    new = [rule for rule in brought if rule not in known]
    gone = [each for each in stored if each.from_a_file and not each.lifted and each.value not in brought]
    effects.rules = [add_rule(store, event.id, rule, from_a_file=True) for rule in new]
    effects.rules_superseded = [each.id for each in gone]
    mark_rules(store, effects.rules_superseded, superseded=True)

    facts = {"file": file.name, "event": event.name, "rules": Do(Action.LIST_PAIRING_RULES, event.ref)}
    system = system_in_effect(event.system)
    if new:
        change.say(
            Message("  pairing rules taken from the file: {rules} shows them", code="pairing-rules-kept", **facts)
        )
    if not all(
        system.takes_acceleration if rule.kind == RuleKind.ACCELERATED else system.pairs_by_attendance for rule in new
    ):
        sentence = "{file} has pairing rules that the system of {event} does not follow. They are only kept for export."
        change.warn(Message(sentence, code="pairing-rules-not-followed", **facts))
    if any(each.value.kind != RuleKind.ABSENT for each in gone):
        sentence = "{file} lacks pairing rules of an earlier file, so they no longer hold. {rules} shows the rest."
        change.warn(Message(sentence, code="pairing-rules-superseded", **facts))


def take_back_rules(change: Change, effects: Effects) -> None:
    delete_rules(change.store, effects.rules)
    mark_rules(change.store, effects.rules_superseded, superseded=False)
