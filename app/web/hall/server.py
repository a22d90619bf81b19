"""The hall on waitress, with a socket and threads of its own, so that a crowd of phones takes none of the desk's."""

import socket
from collections.abc import Callable
from threading import Event, Thread
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from app.web.hall import limits

_SECONDS_BETWEEN_LOOKS = 0.1


class HallServer:
    """The server serves until it is stopped or `is_open` turns false, and then gives the port back."""

    def __init__(self, application: WSGIApplication, door: socket.socket, is_open: Callable[[], bool]) -> None:
        self._is_open, self._stopping = is_open, Event()
        self._sockets: dict[int, Any] = {}
        self._workers: ThreadedTaskDispatcher = create_server(
            application,
            self._sockets,
            sockets=[door],
            ident="clubledger",
            threads=limits.THREADS,
            connection_limit=limits.MOST_CONNECTIONS,
            channel_timeout=limits.IDLE_SECONDS,
            cleanup_interval=1,
            max_request_body_size=limits.MOST_BODY_BYTES,
            max_request_header_size=limits.MOST_HEADER_BYTES,
            # Phones drop their connections all evening, which would fill the terminal.
            log_socket_errors=False,
        ).task_dispatcher
        self._thread = Thread(target=self._serve, name="hall", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _serve(self) -> None:
        try:
            while self._is_open() and not self._stopping.is_set():
                wasyncore.loop(_SECONDS_BETWEEN_LOOKS, map=self._sockets, count=1)
        finally:
            self._workers.shutdown()
            wasyncore.close_all(self._sockets)
