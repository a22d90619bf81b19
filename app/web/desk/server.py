"""The desk on waitress, on this computer alone."""

import ctypes
import logging
import shutil
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from threading import Event, Thread, Timer
from typing import Any, NamedTuple

from waitress import wasyncore
from waitress.server import create_server

from app.domain.remedies import Field
from app.ledger.maintenance import desks
from app.ledger.maintenance.home import own_folder
from app.ledger.safety.second_place import catch_up
from app.web.desk.application import create_app
from app.web.desk.guards import LOOPBACK
from app.web.desk.state import Desk, Program
from app.web.shared.serving import bound

_SECONDS_TO_DRAW_THE_LAST_PAGE = 1.0
_SECONDS_BETWEEN_LOOKS = 0.25


class Listening(NamedTuple):
    address: str
    run: Callable[[], None]
    """`run` returns on Ctrl-C or Quit."""
    desk: Desk
    """`desk` is the desk as it starts."""


@contextmanager
def listening(ledger: Path | None, *ports: int, must_open: bool = True, log: Path | None = None) -> Iterator[Listening]:
    """The desk listens on the first of the ports that is free. A desk with a `log` is the icon's."""
    # A browser's burst of requests is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    stopped = Event()

    def announce(chosen: Path | None) -> None:
        opened_from = str(own_folder()) if log else None
        desks.announce(scratch, desks.RunningDesk(address, str(chosen) if chosen else None, opened_from))

    def quit_soon() -> None:
        desks.withdraw(scratch)
        Timer(_SECONDS_TO_DRAW_THE_LAST_PAGE, stopped.set).start()

    def run() -> None:
        with suppress(KeyboardInterrupt):
            while not stopped.is_set():
                wasyncore.loop(_SECONDS_BETWEEN_LOOKS, map=channels, count=1)

    with desks.temporary_folder() as scratch, _cleared_if_the_console_closes(scratch / "uploads"):
        application = create_app(ledger, scratch / "uploads", Program(announce, quit_soon, log), must_open=must_open)
        first: Desk = application.extensions["desk"]
        channels: dict[int, Any] = {}
        if_in_use = f" If the desk is running already, it is at http://{LOOPBACK}:{ports[-1]}/"
        with (
            bound(LOOPBACK, ports, Field.PORT, if_in_use) as door,
            closing(create_server(application, channels, sockets=[door], ident="clubledger")) as server,
        ):
            _stop_as_on_ctrl_c()
            address = f"http://{LOOPBACK}:{door.getsockname()[1]}/"
            announce(first.chosen)
            if first.chosen:
                first.hall.resume()
                # In a thread, since a network drive that is away takes long to say so.
                Thread(target=catch_up, args=[first.chosen]).start()
            try:
                yield Listening(address, run, first)
            finally:
                application.extensions["desk"].on_leaving.close()
                server.task_dispatcher.shutdown()


@contextmanager
def _cleared_if_the_console_closes(uploads: Path) -> Iterator[None]:
    """Windows has no SIGHUP. It calls a handler, and ends the program as soon as that returns."""
    if sys.platform != "win32":
        yield
    else:
        window_closed = 2  # Logging off and shutting down have higher numbers, and Ctrl-C a lower.

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def handler(event: int) -> bool:
            if event >= window_closed:
                shutil.rmtree(uploads, ignore_errors=True)
            return False

        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)


def _stop_as_on_ctrl_c() -> None:
    """Closing the terminal must clear the uploads away too. Under nohup it is ignored, and stays so."""
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)
