"""How much the hall takes from the network. docs/desk.md states these figures."""

import time
from threading import Lock
from typing import NamedTuple

MOST_BODY_BYTES = 4 * 1024
MOST_HEADER_BYTES = 16 * 1024
# With the desk's own, fewer than the 256 files that macOS lets a program open.
MOST_CONNECTIONS = 200
IDLE_SECONDS = 4
THREADS = 48
MOST_WAITING_WRITES = 40
"""`MOST_WAITING_WRITES` are fewer than the threads, so that pages are still drawn while the desk holds the ledger."""


class Rate(NamedTuple):
    per_second: float
    at_once: float


# One address can stand for a whole room, where the phones are behind a second router.
REQUESTS_OF_ONE = Rate(50, 600)
WRITES_OF_ONE = Rate(10, 300)
REQUESTS_OF_ALL = Rate(100, 1200)
WRITES_OF_ALL = Rate(20, 600)

_MOST_ADDRESSES = 4096
_NANOSECONDS = 10**9


class Allowance:
    """There is a token bucket for each address, and one for all of them."""

    def __init__(self, of_one: Rate, of_all: Rate) -> None:
        self._of_one, self._of_all = of_one, of_all
        self._full_at: dict[str | None, int] = {}
        self._lock = Lock()

    def take(self, address: str) -> bool:
        """A refused request costs nothing, so one phone that floods cannot use up the others' share."""
        with self._lock:
            # The sums are whole numbers, because a float's rounding could refuse the last request of a burst.
            now = time.monotonic_ns()
            after: dict[str | None, int] = {}
            for key, rate in ((address, self._of_one), (None, self._of_all)):
                cost = round(_NANOSECONDS / rate.per_second)
                after[key] = max(self._full_at.get(key, now), now) + cost
                if after[key] - now > rate.at_once * cost:
                    return False
            self._full_at |= after
            if len(self._full_at) > _MOST_ADDRESSES:
                self._full_at = {key: full_at for key, full_at in self._full_at.items() if full_at > now}
            return True
