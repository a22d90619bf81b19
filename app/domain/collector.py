"""Sparing bulk work the garbage collector."""

import atexit
import gc


def collect_rarely() -> None:
    """Rows hold no cycles, and searching a million of them again and again takes a quarter of the time."""
    gc.set_threshold(200_000, 100, 100)
    # Frozen objects are left out of the collection that Python makes as it exits.
    atexit.register(gc.freeze)
