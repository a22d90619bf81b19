"""Ctrl-C while SQLite is at work."""

import _thread
import signal
from collections import deque
from operator import call

import pytest

from app.storage.files.transactions import transaction


@pytest.fixture
def heeding_ctrl_c():
    """A test run in the background inherits a Ctrl-C that is ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


def test_ctrl_c_is_not_lost_as_a_cursor_is_dropped(club, heeding_ctrl_c):
    with pytest.raises(KeyboardInterrupt), transaction(club.db, write=False) as store:
        cursors = [store.sql("SELECT 1")]
        # No Python code runs between these two, just as when the signal comes during a long fetch.
        deque(map(call, [_thread.interrupt_main, cursors.clear]))
        store.value("SELECT 1")
