"""Telling the months whose public pages cannot have changed since they were last drawn."""

import hmac
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias

from app.domain.language import in_force
from app.domain.lists import ListName
from app.domain.months import Month
from app.ledger.games.queries import GameNames
from app.ledger.public.view import PublicLedger
from app.ledger.revisions.errata import Correction
from app.storage.row_digests import BEFORE_ALL, row_digests

Fingerprints: TypeAlias = Mapping[Month, str]
"""Each closed month has a fingerprint of all that the pages up to that month are drawn from."""


class History(NamedTuple):
    fingerprints: Fingerprints
    event_months: Mapping[int, range]


def history_of(
    ledger: PublicLedger,
    names: GameNames,
    corrections: Iterable[Correction],
    events: Mapping[int, object],
    played_lists: Iterable[ListName],
) -> History:
    """`events` holds what is shown of each today. Like names and errata, that follows from more than its own rows."""
    stored = row_digests(ledger.store)
    shown: defaultdict[Month, list[object]] = defaultdict(list)
    shown[BEFORE_ALL] += [
        in_force().digest,
        ledger.name,
        ledger.beginning(),
        ledger.months_to_show().start,
        *played_lists,
    ]
    for player, month in sorted(stored.players.items()):
        shown[month].append(names.players[player])
    for event, months in stored.events.items():
        shown[months.start] += [names.events[event], events.get(event)]
    for cause, lists in corrections:
        shown[min(each.month for each in lists)] += [cause.id, cause.at, cause.summary, cause.reason, lists]

    # An event or a late game ties the month in which it began to the one in which it ends.
    ties = [*stored.events.values(), *stored.late_games]
    # The rows are private and the fingerprints are not, so the ledger's own key stops anybody from trying guesses.
    running, up_to = hmac.new(ledger.store.club.salt.encode(), b"site", "sha256"), {}
    for month in sorted({*stored.by_month, *shown, *ledger.closed, *(tie[-1] for tie in ties)}):
        running.update(repr((month, stored.by_month.get(month), shown.get(month))).encode())
        up_to[month] = running.hexdigest()
    fingerprints = {
        month: up_to[max((tie[-1] for tie in ties if month in tie), default=month)] for month in ledger.closed
    }
    return History(fingerprints, stored.events)


def first_month_to_draw(now: Fingerprints, drawn: Fingerprints) -> Month:
    """The last month that is still the same is drawn too: its pages lead to the next, or were the newest."""
    if not now:
        return BEFORE_ALL
    first_changed = next((month for month, mark in now.items() if drawn.get(month) != mark), max(now) + 1)
    return first_changed - 1 if first_changed > min(now) else BEFORE_ALL
