"""Records set aside in a temporary file, so that a long history fills no memory and holds no lock while it is used."""

import pickle
import weakref
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cached_property, partial
from itertools import chain, islice
from os import SEEK_END
from tempfile import TemporaryFile
from typing import IO, Any, Generic, TypeVar

from app.domain.streams import Stream, in_batches

Record = TypeVar("Record", bound=tuple[Any, ...])

MOST_IN_MEMORY = 50_000
_BATCH = 2_000


class _File(Generic[Record]):
    """The file has no name, so it goes however the program ends."""

    def __init__(self, kind: type[Record]) -> None:
        self._kind = kind

    @cached_property
    def _file(self) -> IO[bytes]:
        file = TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def put(self, records: Iterable[Record]) -> int:
        """`put` gives their place. Plain tuples are pickled several times faster than named ones."""
        place = self._file.seek(0, SEEK_END)
        pickle.dump(list(map(tuple, records)), self._file)
        return place

    def get(self, place: int) -> Iterator[Record]:
        self._file.seek(place)
        return (self._kind(*fields) for fields in pickle.load(self._file))


def spooled(kind: type[Record], records: Iterable[Record]) -> Collection[Record]:
    """The records stay in their order. A few are simply kept in a list."""
    waiting = iter(records)
    first = list(islice(waiting, _BATCH))
    if len(first) < _BATCH:
        return first
    file, places, length = _File(kind), [], 0
    for batch in in_batches(chain(first, waiting), _BATCH):
        places.append(file.put(batch))
        length += len(batch)
    return Stream(length, lambda: chain.from_iterable(map(file.get, places)))


class SpooledById(Mapping[int, list[Record]]):
    """Each id's records stay in their order."""

    def __init__(self, kind: type[Record], records: Iterable[tuple[int, Record]]) -> None:
        self._file = _File(kind)
        self._places: defaultdict[int, array[int]] = defaultdict(partial(array, "q"))
        self._latest: defaultdict[int, list[Record]] = defaultdict(list)
        for count, (key, record) in enumerate(records, 1):
            self._latest[key].append(record)
            if count % MOST_IN_MEMORY == 0:
                self._set_aside()
        self._latest.default_factory = None

    def _set_aside(self) -> None:
        for key, records in self._latest.items():
            if records:
                self._places[key].append(self._file.put(records))
                records.clear()

    def __getitem__(self, key: int) -> list[Record]:
        return [*chain.from_iterable(map(self._file.get, self._places.get(key, ()))), *self._latest[key]]

    def __iter__(self) -> Iterator[int]:
        return iter(self._latest)

    def __len__(self) -> int:
        return len(self._latest)
