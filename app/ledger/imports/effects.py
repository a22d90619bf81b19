"""Which games an earlier import's file held."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from app.ledger.transaction.ledger import Ledger
from app.storage import imports
from app.storage.imports import Effects, ImportKind, ImportRecord


def held_ids(effects: Effects) -> Iterator[int]:
    return (game for first, last in effects.held for game in range(first, last + 1))


def held_count(effects: Effects) -> int:
    return sum(last - first + 1 for first, last in effects.held)


def held_among(effects: Effects, sorted_ids: Sequence[int]) -> int:
    return sum(bisect_right(sorted_ids, last) - bisect_left(sorted_ids, first) for first, last in effects.held)


def as_ranges(ids: Iterable[int]) -> list[list[int]]:
    ranges: list[list[int]] = []
    for game in sorted(ids):
        if ranges and ranges[-1][1] >= game - 1:
            ranges[-1][1] = game
        else:
            ranges.append([game, game])
    return ranges


def earlier_imports(ledger: Ledger) -> list[tuple[ImportRecord, Effects]]:
    effects = imports.all_effects(ledger.store, undone=False)
    records = imports.all_imports(ledger.store)
    return [(each, effects[each.id]) for each in records if each.kind is ImportKind.GAMES and not each.undone]
