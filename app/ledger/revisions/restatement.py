"""Replaying closed months after a correction, and publishing what differs."""

from collections.abc import Iterable, Iterator, Mapping

from app.domain.lists import LISTS, ListName
from app.domain.messages import Message
from app.domain.months import Month, month_of
from app.domain.words import counted
from app.ledger.ratings.replay import replay_months
from app.ledger.transaction.change import Change, Move, Restatement, latest_moves
from app.ledger.transaction.ledger import Ledger
from app.rating.records import RatingRow
from app.storage import entries
from app.storage.games import earliest_date
from app.storage.models import Period
from app.storage.publications import Publisher, newest_publication


def restate(change: Change) -> None:
    if change.first_affected is None:
        return
    store, closed = change.store, change.closed
    months = range(_first_month_to_replay(change, change.first_affected), closed.stop)
    restatement = Restatement(added=list(range(months.start, closed.start)))
    store.add_all([Period(month=month, log_id=change.log_id) for month in restatement.added])
    as_published = {name: entries.list_after(store, name, months.start - 1) for name in LISTS}
    last_publication = newest_publication(store)
    differing: dict[ListName, set[int]] = {name: set() for name in LISTS}
    latest: dict[ListName, list[Move]] = {name: [] for name in LISTS}
    publisher = Publisher(store)

    for rated in replay_months(change, months, step="Restating"):
        month = rated.month
        corrections, revised = {}, []
        for name in LISTS:
            old = entries.changes_in(store, name, range(month, month + 1), last_publication).get(month, {})
            new, before, after = rated.changed[name], as_published[name], rated.after[name]
            corrections[name] = {each: new.get(each) for each in {*old, *new} if old.get(each) != new.get(each)}
            before.update(old)
            differing[name] = {
                each for each in {*differing[name], *corrections[name]} if before.get(each) != after.get(each)
            }
            if month < closed.start:
                revised.append(name)
            elif moves := list(moves_between(change, name, month, before, after, differing[name])):
                revised.append(name)
                restatement.revised.setdefault(name, []).append(month)
                latest[name] = latest_moves([*latest[name], *moves])
        if revised or any(corrections.values()):
            publisher.publish(month, change.log_id, corrections, revised)
            change.backup_occasion = "restatement"
    publisher.write()

    del change.closed
    change.first_affected = None
    restatement.moves = [move for name in LISTS for move in sorted(latest[name], key=lambda move: move.name)]
    change.receipt.restatement = restatement
    if lists := sum(map(len, restatement.revised.values())) + len(LISTS) * len(restatement.added):
        change.ask(Message("Publish {lists}?", code="publish-restated-lists", lists=counted(lists, "restated list")))


def moves_between(
    ledger: Ledger,
    list_name: ListName,
    month: Month,
    before: Mapping[int, RatingRow],
    after: Mapping[int, RatingRow],
    players: Iterable[int],
) -> Iterator[Move]:
    for player in players:
        old, new = (ledger.shown(side[player], month) if player in side else None for side in (before, after))
        if old != new:
            yield Move(list_name, month, player, ledger.roster.name(player), old, new)


def _first_month_to_replay(change: Change, first_affected: Month) -> Month:
    """An archive moves the ledger's beginning, and the starting ratings with it. Undoing it moves them back."""
    stored = change.store.club
    assert stored.first_close is not None and stored.beginning is not None
    archive_starts = earliest_date(change.store, before_period=stored.first_close)
    beginning = stored.first_close if archive_starts is None else month_of(archive_starts)
    if beginning != stored.beginning:
        first_affected = min(first_affected, beginning, stored.beginning)
        stored.beginning = beginning
    return max(first_affected, min(beginning, change.closed.start))
