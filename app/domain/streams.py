"""Collections that are too long to hold in memory."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")


class Stream(Collection[Item]):
    """Its items are made afresh each time that it is read."""

    def __init__(self, length: int, read: Callable[[], Iterator[Item]]) -> None:
        self._length, self._read = length, read

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Item]:
        return self._read()

    def __contains__(self, item: object) -> bool:
        return any(each == item for each in self)


def mapped(make: Callable[[Item], Made], items: Collection[Item]) -> Collection[Made]:
    """A stream stays a stream, and anything else becomes a list."""
    return Stream(len(items), partial(map, make, items)) if isinstance(items, Stream) else list(map(make, items))


def in_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    waiting = iter(items)
    while batch := list(islice(waiting, size)):
        yield batch
