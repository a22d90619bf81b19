"""Keeping players apart, and taking a pairing rule back. With no event, a rule is for club night's casual games."""

from collections.abc import Collection, Iterable

from app.domain.errors import Refusal
from app.domain.limits import MAX_ID
from app.domain.messages import Message
from app.domain.references import EventRef, PlayerRef
from app.domain.remedies import Action, Do
from app.domain.words import listed
from app.ledger.events.queries import get_event
from app.ledger.log.deeds.pairing_rules import KeptApart, MayMeet, RuleLifted
from app.ledger.rounds.queries import night_of
from app.ledger.rounds.schedule import schedule_of
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import Ledger
from app.pairing.rules import PairingRule, RuleKind
from app.storage.pairing_rules import StoredRule as StoredRule
from app.storage.pairing_rules import add_rule, mark_rules, stored_rules


def list_rules(ledger: Ledger, event_id: int | None) -> list[StoredRule]:
    """An absence from a round that is paired is past, and is left out."""
    last_paired = schedule_of(ledger, event_id).last_paired if event_id else 0
    found = stored_rules(ledger.store, event_id=event_id, lifted=False)
    return [each for each in found if each.value.kind != RuleKind.ABSENT or each.value.last_round > last_paired]


def keep_apart(change: Change, event_id: int | None, players: Iterable[int]) -> None:
    rule = PairingRule(RuleKind.APART, frozenset(change.roster.with_id(each).id for each in players))
    schedule = schedule_of(change, event_id) if event_id else None
    if schedule and not schedule.system.pairs_by_attendance:
        sentence = "Only a Swiss, a Keizer and casual games can keep players apart, and {event} is none of these."
        raise Refusal(sentence, code="cannot-keep-apart", event=schedule.event.name)
    if len(rule.players) < 2:
        raise Refusal("Name at least two different players who are not to meet.", code="apart-needs-two")
    standing = [each.value for each in list_rules(change, event_id)]
    if any(each.players >= rule.players and each._replace(players=rule.players) == rule for each in standing):
        change.say(Message("{names} are kept apart already.", code="apart-already", names=_names(change, rule.players)))
        return
    add_rule(change.store, event_id, rule)
    change.tell(KeptApart(_ref(change, event_id), _refs(rule.players)))
    for held in schedule.paired if schedule else [night_of(change, change.today)]:
        for board in (each for each in held.outstanding if rule.players.issuperset(each.players)):
            sentence = "{round} has {names} on board {board} already. That stays until you swap seats or unpair it."
            facts = {"round": held.title, "names": _names(change, board.players), "board": board.number}
            change.warn(Message(sentence, code="apart-but-paired", **facts))


def let_meet(change: Change, event_id: int | None, players: Iterable[int]) -> None:
    """They may meet each other, and stay apart from the rest of their group. One player alone may meet anybody."""
    named = frozenset(change.roster.with_id(each).id for each in players)
    groups = [each for each in list_rules(change, event_id) if each.value.kind == RuleKind.APART]
    concerned = [each for each in groups if named and len(each.value.players & named) >= min(2, len(named))]
    if not concerned:
        sentence = "No rule keeps those players apart. {rules} shows the rules."
        raise Refusal(sentence, code="not-kept-apart", rules=_listing(change, event_id))
    mark_rules(change.store, [each.id for each in concerned], lifted=True)
    for rule in (each.value for each in concerned):
        rest = rule.players - named
        for group in [rest | {each} for each in sorted(rule.players & named)] if len(named) > 1 else [rest]:
            if len(group) > 1:
                add_rule(change.store, event_id, rule._replace(players=group))
    change.tell(MayMeet(_ref(change, event_id), _refs(named)))


def lift_rule(change: Change, rule_id: int) -> None:
    if not (found := 0 < rule_id < MAX_ID and stored_rules(change.store, rule=rule_id, lifted=False)):
        sentence = "There is no pairing rule {id}. {rules} shows the ids."
        raise Refusal(sentence, code="no-such-rule", id=rule_id, rules=Do(Action.LIST_PAIRING_RULES))
    [rule] = found
    mark_rules(change.store, [rule.id], lifted=True)
    change.tell(RuleLifted(_ref(change, rule.event_id), _refs(rule.value.players), rule.value.kind))


def cannot_keep_apart(ledger: Ledger, event_id: int | None, number: int, here: Collection[int]) -> Refusal:
    groups = [
        each.value.players.intersection(here)
        for each in list_rules(ledger, event_id)
        if each.value.holds(RuleKind.APART, number)
    ]
    return Refusal(
        "No pairing of those who are here keeps these apart: {groups}. Leave one of them out, or take a rule back: "
        "{rules} shows them.",
        code="no-pairing-keeps-apart",
        groups="; ".join(_names(ledger, group) for group in groups if len(group) > 1),
        rules=_listing(ledger, event_id),
    )


def _listing(ledger: Ledger, event_id: int | None) -> Do:
    return Do(Action.LIST_PAIRING_RULES, *filter(None, [_ref(ledger, event_id)]))


def _ref(ledger: Ledger, event_id: int | None) -> EventRef | None:
    return get_event(ledger, event_id).ref if event_id else None


def _refs(players: Iterable[int]) -> tuple[PlayerRef, ...]:
    return tuple(map(PlayerRef, sorted(players)))


def _names(ledger: Ledger, players: Iterable[int]) -> str:
    return listed([ledger.roster.name(each) for each in sorted(players)])
