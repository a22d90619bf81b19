"""What was changed and why: the log, and the errata of the published lists."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from app.domain.actors import Actor
from app.domain.lists import LISTS, ListName
from app.domain.months import Month
from app.domain.names import alphabetical
from app.ledger.log.deed import Deed, from_stored
from app.ledger.log.names import CurrentNames
from app.ledger.periods.restatement import moves_between
from app.ledger.transaction.change import Move
from app.ledger.transaction.ledger import Ledger
from app.storage import entries, log


class LogRecord(NamedTuple):
    id: int
    at: str
    action: str
    summary: str
    reason: str | None
    actor: Actor | None
    deeds: tuple[Deed, ...]
    """Empty in the entries of format 0001, which have only their summary."""


class RevisedList(NamedTuple):
    list_name: ListName
    month: Month
    revision: int
    moves: list[Move]


class Correction(NamedTuple):
    cause: LogRecord
    lists: list[RevisedList]


def read_log(ledger: Ledger, player: int | None = None, last: int | None = None) -> list[LogRecord]:
    """Oldest first."""
    if player is None:
        return log_records(ledger, last=last)
    identities = [each.id for each in ledger.roster.identities(player)]
    return log_records(ledger, log.entries_about(ledger.store, identities), last)


def log_records(ledger: Ledger, ids: Collection[int] | None = None, last: int | None = None) -> list[LogRecord]:
    names, records = CurrentNames(ledger), []
    for entry in log.entries(ledger.store, ids, last):
        deeds: tuple[Deed, ...] = from_stored(entry.deeds)
        summary = entry.summary or "\n".join(deed.words(names) for deed in deeds)
        records.append(LogRecord(entry.id, entry.at, entry.action, summary, entry.reason, entry.actor, deeds))
    return records


def errata(ledger: Ledger) -> list[Correction]:
    """Every step that gave a list a new revision, oldest first."""
    store = ledger.store
    revised = store.sql(
        "SELECT log_id, new.list_name, new.month, new.revision, old.publication_id, new.publication_id "
        "FROM published_lists new JOIN published_lists old ON old.list_name = new.list_name AND old.month = new.month "
        "AND old.revision = new.revision - 1 JOIN publications ON publications.id = new.publication_id"
    ).fetchall()
    if not revised:
        return []
    touched = defaultdict(set)
    for entry, list_name, player in store.sql(
        "SELECT log_id, list_name, player_id FROM entries JOIN publications ON publications.id = publication_id "
        "WHERE log_id IN (SELECT log_id FROM publications JOIN published_lists ON id = publication_id "
        "WHERE revision > 1)"
    ):
        touched[entry, list_name].add(player)
    lists = defaultdict(list)
    for entry, list_name, month, revision, *publications in sorted(
        revised, key=lambda row: (row[0], LISTS.index(row[1]), row[2])
    ):
        players = touched[entry, list_name]
        before, after = (entries.list_after(store, list_name, month, each, players) for each in publications)
        moves = moves_between(ledger, list_name, month, before, after, players)
        ordered = sorted(moves, key=lambda move: (alphabetical(move.name), move.player))
        lists[entry].append(RevisedList(list_name, month, revision, ordered))
    return [Correction(_for_members(cause), lists[cause.id]) for cause in read_log(ledger) if cause.id in lists]


def _for_members(cause: LogRecord) -> LogRecord:
    """The errata may be pinned up, so only the log gives a birth year."""
    return cause._replace(summary=re.sub(r"birth year \w+ -> \w+", "birth year corrected", cause.summary))
