"""All that a club shows the public, gathered in one reading so that the ledger is soon free again."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from app.domain.errors import Refusal
from app.domain.lists import LISTS, ListName
from app.domain.memberships import MEMBER
from app.domain.messages import Message
from app.domain.months import Month
from app.domain.remedies import Action, Do
from app.ledger.events.queries import list_events
from app.ledger.events.standings import Standings, standings_of
from app.ledger.games.queries import GameNames, StoredGame, game_names, search_games
from app.ledger.periods.errata import Correction
from app.ledger.players.queries import list_players
from app.ledger.public.corrections import public_corrections
from app.ledger.public.view import PublicLedger
from app.ledger.ratings.explanations import Explanation, every_explanation
from app.ledger.ratings.intervals import interval_history
from app.ledger.ratings.lists import RatingList, list_rows, narrowed, rating_list, revisions_of
from app.ledger.ratings.replay import rules_in
from app.ledger.transaction.ledger import Ledger
from app.rating.listing import Shown, shown
from app.rating.records import RatingRow
from app.rating.rules import Rules
from app.rating.uncertainty import Interval
from app.storage import entries
from app.storage.events import StoredEvent
from app.storage.rule_versions import rule_versions

Changes: TypeAlias = Mapping[ListName, Mapping[Month, Mapping[int, RatingRow]]]
"""By list, month and player."""


class Career(NamedTuple):
    """A member on one list."""

    row: RatingRow
    history: Mapping[Month, Shown]
    intervals: Mapping[Month, Interval]


class Member(NamedTuple):
    id: int
    name: str
    careers: Mapping[ListName, Career]
    games: list[StoredGame]
    """By date, with byes and with those that wait for a close."""
    explanations: list[Explanation]
    names: GameNames


class PublicEvent(NamedTuple):
    record: StoredEvent
    standings: Standings | None
    fault: Message | None = None
    """For the organiser: why it has no standings."""


@dataclass(frozen=True)
class SiteContent:
    club: str
    months: range
    lists: Mapping[tuple[ListName, Month], list[RatingList]]
    """Of members, in every revision, the first one first."""
    members: list[Member]
    events: list[PublicEvent]
    corrections: list[Correction]
    rules: list[tuple[Month | None, Rules]]


def site_content_of(ledger: PublicLedger) -> SiteContent:
    if not ledger.closed:
        raise Refusal(
            "No list is published yet, so there is nothing to put on a site. Run {close}.", close=Do(Action.CLOSE)
        )
    events = [_public_event(ledger, each.event) for each in list_events(ledger)]
    changes = {list_name: entries.changes_in(ledger.store, list_name, ledger.closed) for list_name in LISTS}
    return SiteContent(
        club=ledger.name,
        months=ledger.closed,
        lists=_every_list(ledger, changes),
        members=_members(ledger, changes, {event.record.id: event.record.name for event in events}),
        events=events,
        corrections=public_corrections(ledger),
        rules=list(dict(rule_versions(ledger.store)).items()),
    )


def _every_list(ledger: Ledger, changes: Changes) -> dict[tuple[ListName, Month], list[RatingList]]:
    """The newest revisions follow from each month's changes, which is far cheaper than reading each list whole."""
    members = {player.id for player in ledger.roster if player.membership == MEMBER}
    latest: dict[ListName, dict[int, RatingRow]] = {list_name: {} for list_name in LISTS}
    lists = {}
    for done, month in enumerate(ledger.closed):
        ledger.progress("Reading the lists", done, len(ledger.closed))
        rules = rules_in(ledger, month)
        for list_name in LISTS:
            changed = changes[list_name].get(month, {})
            latest[list_name].update({player: changed[player] for player in changed.keys() & members})
            *replaced, newest = revisions_of(ledger, list_name, month)
            rows = list_rows(ledger, latest[list_name], month)
            earlier = (rating_list(ledger, list_name, month, revision.number) for revision in replaced)
            lists[list_name, month] = [
                *(replace(narrowed(ledger, each, members=True), narrowed_to=()) for each in earlier),
                RatingList(ledger.name, list_name, month, rules, rows, newest, newest.number),
            ]
    return lists


def _members(ledger: Ledger, changes: Changes, event_names: Mapping[int, str]) -> list[Member]:
    names = game_names(ledger)._replace(events=event_names)
    members = {
        player.id: Member(player.id, player.name, {}, [], [], names) for player, _ in list_players(ledger, MEMBER)
    }
    careers: defaultdict[int, dict[ListName, Career]] = defaultdict(dict)
    for list_name in LISTS:
        histories: defaultdict[int, dict[Month, Shown]] = defaultdict(dict)
        for month, changed in sorted(changes[list_name].items()):
            for player, row in changed.items():
                histories[player][month] = shown(row, month)
        intervals = interval_history(ledger, list_name)
        for player, row in entries.list_after(ledger.store, list_name, ledger.closed[-1]).items():
            careers[player][list_name] = Career(row, histories[player], intervals.get(player, {}))
    for game in search_games(ledger, byes=True):
        for side in game.players:
            if side in members:
                members[side].games.append(game)
    for explanation in every_explanation(ledger):
        if explanation.player in members:
            members[explanation.player].explanations.append(explanation)
    return [member._replace(careers=careers[member.id]) for member in members.values()]


def _public_event(ledger: PublicLedger, record: StoredEvent) -> PublicEvent:
    public = record._replace(name=ledger.shortener.title(record.name))
    try:
        return PublicEvent(public, replace(standings_of(ledger, record.id), event=public.name))
    except Refusal as refusal:
        # No single event may block the site.
        fault = Message("{event} is on the site without its standings. {why}", event=record.name, why=refusal.message)
        return PublicEvent(public, None, fault)
