"""Which rows of two versions are the same, and which of the others to propose as edits of each other."""

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import combinations, islice
from operator import itemgetter
from typing import TypeAlias

from app.domain.results import PLAYED
from app.ledger.games.rows import MOST_EDITS, Row, differences, distance, outcome, turned

Pairs: TypeAlias = dict[int, int]
"""A row's position in the file leads to a position in the sheet."""

_SHORT = 1_000_000
"""difflib's time grows with the product of the two lengths, when rows repeat."""
_RUN = 8
_TRIES = 8
_CELLS = tuple(
    map(Row._fields.index, ("result", "date", "list_name", "event_id", "round", "rated", "black_id", "white_id"))
)
"""Of two equally close pairs, the one whose cell comes earlier here is proposed."""
_RESULT, _DATE, *_, _BLACK, _WHITE = _CELLS


def same_rows(old: Sequence[Row], new: Sequence[Row], absent: Collection[int] = (), *, in_order: bool = True) -> Pairs:
    """Rows with dates are subtracted, and the others compared in their order.

    Of the `absent` rows, which an earlier version had lost, only the dated can be known again.
    """
    present = [place for place in range(len(old)) if place not in absent]
    dated = [place for place in (*present, *sorted(absent)) if old[place].is_dated]
    pairs = _subtracted(old, new, dated, [at for at, row in enumerate(new) if row.is_dated], _day_and_outcome)
    taken = set(pairs.values())
    olds, news = [place for place in present if place not in taken], [at for at in range(len(new)) if at not in pairs]
    if all(old[place].is_dated for place in olds) and all(new[at].is_dated for at in news):
        return pairs
    if not in_order:
        return pairs | _subtracted(old, new, olds, news, outcome)
    key = _key_for([*(old[place] for place in olds), *(new[at] for at in news)])
    for one, other in _in_common([key(old[place]) for place in olds], [key(new[at]) for at in news]):
        if not differences(old[olds[one]], new[news[other]]):
            pairs[news[other]] = olds[one]
    return pairs


class Gaps:
    """Each row that is not paired lies in a gap, which is known by the paired row above it."""

    def __init__(self, pairs: Pairs) -> None:
        self._pairs, self._old, self._new = pairs, sorted(pairs.values()), sorted(pairs)

    def of_old(self, place: int) -> int:
        above = bisect_left(self._old, place)
        return self._old[above - 1] if above else -1

    def of_new(self, position: int) -> int:
        above = bisect_left(self._new, position)
        return self._pairs[self._new[above - 1]] if above else -1


def closest_pairs(
    old: Sequence[Row],
    new: Sequence[Row],
    olds: Iterable[int],
    news: Iterable[int],
    gaps: Gaps,
    most_edits: int = MOST_EDITS,
    *,
    anywhere: bool = True,
) -> Pairs:
    """Among these rows the closest come first, and of those the ones that stand in the same gap."""
    free_old, free_new = {place: gaps.of_old(place) for place in olds}, {at: gaps.of_new(at) for at in news}
    cells = _telling_cells([*(old[place] for place in free_old), *(new[at] for at in free_new)])
    both_ways = {at: (new[at], turned(new[at])) for at in free_new} if free_old else {}
    pairs: Pairs = {}
    for edits, in_place, key in _passes(cells, most_edits, anywhere):
        if not (free_old and free_new):
            break
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for place, gap in free_old.items():
            waiting[in_place and gap, key(old[place])].append(place)
        for at, gap in list(free_new.items()):
            for row in both_ways[at]:
                if (queue := waiting.get((in_place and gap, key(row)))) and at in free_new:
                    near = (place for place in islice(queue, _TRIES) if distance(old[place], new[at]) <= edits)
                    if (found := next(near, None)) is not None:
                        queue.remove(found)
                        pairs[at] = found
                        del free_old[found], free_new[at]
    return pairs


def from_end_to_end(old: Sequence[Row], new: Sequence[Row], same: Pairs, proposals: Pairs) -> set[int]:
    """These rows would take a game from one end of the sheet to the other, past all the rows that stay.

    A trimmed game and tonight's rematch look just like that. Rows with dates go by those, and others by their places.
    """
    if not (same and proposals):
        return set()
    gaps = Gaps(same)
    moved = {at: place for at, place in proposals.items() if gaps.of_new(at) != gaps.of_old(place)}
    days = [old[place].date for place in same.values()]
    first, last, ends = min(days), max(days), {-1, max(same.values())}
    dated = {at for at, place in moved.items() if new[at].is_dated and old[place].is_dated}
    across = {at for at, place in moved.items() if {gaps.of_new(at), gaps.of_old(place)} == ends} - dated
    was_sorted = len(across) + len(dated) < len(moved)
    later = {at for at in dated if old[moved[at]].date <= first and last < new[at].date}
    return later if was_sorted else later | across


def _passes(
    cells: Sequence[int], most_edits: int, anywhere: bool
) -> Iterator[tuple[int, bool, Callable[[Row], Hashable]]]:
    """Rows that differ in some cells are equal in the others, so each pass needs only a dictionary."""
    for edits in range(most_edits + 1):
        for in_place in (True, False) if anywhere else (True,):
            for edited in combinations(cells, edits):
                # Two rows that share nothing but a result have nothing in common.
                if (kept := [cell for cell in cells if cell not in edited]) != [_RESULT] or _DATE in cells:
                    yield edits, in_place, itemgetter(*kept)


def _telling_cells(rows: Sequence[Row]) -> list[int]:
    def tells(cell: int) -> bool:
        if cell == _DATE:
            return all(row.is_dated for row in rows)
        values = set(map(itemgetter(cell), rows))
        return None not in values and len(values) > 1

    return [cell for cell in _CELLS if cell in (_RESULT, _BLACK, _WHITE) or tells(cell)]


def _day_and_outcome(row: Row) -> Hashable:
    return row.date, outcome(row)


def _key_for(rows: Sequence[Row]) -> Callable[[Row], Hashable]:
    """The key has the cells that all these rows state."""
    stated = [cell for cell in _telling_cells(rows) if cell not in (_DATE, _RESULT, _BLACK, _WHITE)]
    has_colours = all(row.colours_known for row in rows if row.result in PLAYED)
    return lambda row: (
        outcome(row),
        has_colours and row.result in PLAYED and row.white_id,
        *(row[cell] for cell in stated),
    )


def _subtracted(
    old: Sequence[Row], new: Sequence[Row], olds: Iterable[int], news: Iterable[int], key: Callable[[Row], Hashable]
) -> Pairs:
    waiting: defaultdict[Hashable, list[int]] = defaultdict(list)
    for place in olds:
        waiting[key(old[place])].append(place)
    pairs: Pairs = {}
    choosing = [(at, queue) for at in news if (queue := waiting.get(key(new[at])))]
    # An empty cell fits any other, so rows whose event and round are just the same choose first.
    for strict in (True, False):
        for at, queue in choosing:
            row = new[at]
            for place in () if at in pairs else queue:
                was = old[place]
                if not (strict and (was.event_id, was.round) != (row.event_id, row.round)) and not differences(
                    was, row
                ):
                    queue.remove(place)
                    pairs[at] = place
                    break
    return pairs


def _in_common(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterable[tuple[int, int]]:
    """A sheet that has only grown keeps all its rows, which difflib does not promise."""
    added = len(new) - len(old)
    if added >= 0 and new[: len(old)] != old and new[added:] == old:
        return enumerate(range(added, len(new)))
    coming = iter(enumerate(new))
    found = [next((at for at, each in coming if each == key), -1) for key in old]
    return enumerate(found) if -1 not in found else _matched(old, new)


def _matched(old: Sequence[Hashable], new: Sequence[Hashable]) -> Iterator[tuple[int, int]]:
    """A long sheet is compared by runs of rows first, since those seldom repeat."""
    if len(old) * len(new) <= _SHORT:
        for one, other, size in SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks():
            yield from ((one + step, other + step) for step in range(size))
        return
    old_runs, new_runs = ([hash(tuple(keys[at : at + _RUN])) for at in range(len(keys))] for keys in (old, new))
    old_end = new_end = 0
    for one, other, size in SequenceMatcher(None, old_runs, new_runs).get_matching_blocks():
        if (one - old_end) * (other - new_end) <= _SHORT:
            between = _matched(old[old_end:one], new[new_end:other])
            yield from ((old_end + place, new_end + at) for place, at in between)
        yield from ((one + step, other + step) for step in range(size))
        old_end, new_end = one + size, other + size
