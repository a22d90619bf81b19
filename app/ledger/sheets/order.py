"""Which items of two sequences are the same and keep their order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

_LONGEST_FOR_DIFFLIB = 1500
"""Its time grows with the square of the length, and faster where items repeat."""


class Run(NamedTuple):
    """So many items follow each other in both, from these positions."""

    old: int
    new: int
    length: int


def embedding(old: Sequence[Item], new: Sequence[Item], same: Callable[[Item, Item], bool]) -> list[int] | None:
    """Where each old item stands among the new, if items were only put in."""
    places, spare, position = [], len(new) - len(old), 0
    for item in old:
        while spare >= 0 and not same(item, new[position]):
            position, spare = position + 1, spare - 1
        if spare < 0:
            return None
        places.append(position)
        position += 1
    return places


def runs_in_order(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Run]:
    """The longest runs choose first, so that a row which merely recurs does not break one up."""
    runs = list(_runs(old, new, range(len(old)), range(len(new))))
    before = Run(0, 0, 0)
    for index, run in enumerate(runs):
        # Of old items that are all alike, those in the very place are the ones that stayed.
        in_place = before.old + run.new - before.new
        end = runs[index + 1].old if index + 1 < len(runs) else len(old)
        is_free = run.old < in_place <= end - run.length
        if is_free and old[in_place : in_place + run.length] == old[run.old : run.old + run.length]:
            runs[index] = run._replace(old=in_place)
        before = runs[index]
    return runs


def _runs(old: Sequence[Hashable], new: Sequence[Hashable], olds: range, news: range) -> Iterator[Run]:
    if not olds or not news:
        return
    if len(olds) * len(news) <= _LONGEST_FOR_DIFFLIB**2:
        matcher = SequenceMatcher(None, old[olds.start : olds.stop], new[news.start : news.stop], autojunk=False)
        blocks = matcher.get_matching_blocks()
        yield from (Run(olds.start + one, news.start + other, size) for one, other, size in blocks if size)
        return
    old_end, new_end = olds.start, news.start
    for landmark in _landmarks(old, new, olds, news):
        if landmark.old < old_end or landmark.new < new_end:
            continue
        run = _extended(old, new, landmark, range(old_end, olds.stop), range(new_end, news.stop))
        yield from _runs(old, new, range(old_end, run.old), range(new_end, run.new))
        yield run
        old_end, new_end = run.old + run.length, run.new + run.length
    if old_end > olds.start:
        yield from _runs(old, new, range(old_end, olds.stop), range(new_end, news.stop))


def _landmarks(old: Sequence[Hashable], new: Sequence[Hashable], olds: range, news: range) -> list[Run]:
    """The longest rising chain of triples that stand once on each side. In a long sheet single rows recur."""

    def unique(items: Sequence[Hashable], span: range) -> dict[int, int]:
        triples = [hash((items[at], items[at + 1], items[at + 2])) for at in span[:-2]]
        counts = Counter(triples)
        return {triple: at for at, triple in zip(span, triples, strict=False) if counts[triple] == 1}

    in_new = unique(new, news)
    shared = [(at, in_new[triple]) for triple, at in unique(old, olds).items() if triple in in_new]
    ends: list[int] = []
    last_of_length: list[int] = []
    before = []
    for index, (_, place) in enumerate(shared):
        length = bisect_left(ends, place)
        ends[length : length + 1], last_of_length[length : length + 1] = [place], [index]
        before.append(last_of_length[length - 1] if length else -1)
    chain, index = [], last_of_length[-1] if shared else -1
    while index >= 0:
        chain.append(Run(*shared[index], 1))
        index = before[index]
    return [run for run in reversed(chain) if old[run.old] == new[run.new]]


def _extended(old: Sequence[Hashable], new: Sequence[Hashable], run: Run, olds: range, news: range) -> Run:
    first, shift = run.old, run.new - run.old
    while first - 1 in olds and first - 1 + shift in news and old[first - 1] == new[first - 1 + shift]:
        first -= 1
    end = run.old + run.length
    while end in olds and end + shift in news and old[end] == new[end + shift]:
        end += 1
    return Run(first, first + shift, end - first)
