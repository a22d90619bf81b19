"""The desk on waitress, on this computer alone."""

import errno
import logging
import signal
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from waitress.server import create_server

from app.domain.errors import Refusal
from app.web.desk.application import create_app
from app.web.desk.guards import LOOPBACK


class Listening(NamedTuple):
    address: str
    run: Callable[[], None]
    """Returns on Ctrl-C."""


@contextmanager
def listening(ledger: Path, port: int) -> Iterator[Listening]:
    # A browser's burst of requests is no cause for a warning.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with TemporaryDirectory(prefix="clubledger-") as scratch:
        application = create_app(ledger, Path(scratch))
        with _bound(port) as door:
            server = create_server(application, sockets=[door], ident="clubledger")
            _stop_as_on_ctrl_c()
            host, port = door.getsockname()
            yield Listening(f"http://{host}:{port}/", server.run)


def _stop_as_on_ctrl_c() -> None:
    """Closing the terminal must clear the uploads away too. Under nohup it is ignored, and stays so."""
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) == signal.SIG_DFL:
            signal.signal(stop, signal.default_int_handler)


def _bound(port: int) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = f"is in use. If the desk is running already, it is at http://{LOOPBACK}:{port}/"
        else:
            cause = f"cannot be used: {error.strerror}."
        raise Refusal(f"Port {port} {cause}\nChoose another with --port N; --port 0 takes any that is free.") from error
