"""Opening and closing the hall of one ledger."""

from dataclasses import replace
from pathlib import Path
from threading import RLock

from app.domain.actors import Actor
from app.domain.errors import Refusal
from app.domain.remedies import Field
from app.web.hall.application import create_hall
from app.web.hall.network import chosen_address
from app.web.hall.opening import Opening, forget_opening, keep_opening, kept_opening
from app.web.hall.server import HallServer
from app.web.shared.serving import bound

DEFAULT_PORT = 8164


class HallControl:
    def __init__(self, ledger: Path) -> None:
        self._ledger = ledger
        self._opening: Opening | None = None
        self._server: HallServer | None = None
        self._lock = RLock()
        self.not_resumed: Refusal | None = None
        """`not_resumed` says why the hall that was open before the restart is not open now."""

    def opening(self) -> Opening | None:
        opening = self._opening
        return None if opening is None or opening.is_over else opening

    def open(self, host: str | None = None, port: int | None = None) -> Opening:
        """A hall that is open there already stays as it is, so that a second click spoils no printed code."""
        with self._lock:
            now = self.opening()
            if now and host in (None, now.host) and port in (None, 0, now.port):
                return now
            return self._listen(Opening(chosen_address(host), DEFAULT_PORT if port is None else port))

    def resume(self) -> None:
        with self._lock:
            kept, self.not_resumed = kept_opening(self._ledger), None
            if kept and not self.opening():
                try:
                    chosen_address(kept.host)
                    self._listen(kept)
                except Refusal as refusal:
                    self.not_resumed = refusal

    def replace_secret(self, role: Actor) -> None:
        with self._lock:
            self._keep(self._required().with_new_secret(role))

    def close(self) -> None:
        with self._lock:
            self.stop()
            self.not_resumed = None
            forget_opening(self._ledger)

    def stop(self) -> None:
        """`stop` is for when the program ends: the next start resumes the hall."""
        with self._lock:
            self._opening = None
            if self._server:
                self._server.stop()
                self._server = None

    def _listen(self, opening: Opening) -> Opening:
        if not self.opening():
            self.stop()
        door = bound(opening.host, [opening.port], Field.HALL_PORT)
        opening = replace(opening, port=door.getsockname()[1])
        self.stop()
        try:
            self._keep(opening)
        except Refusal:
            door.close()
            raise
        self._server = HallServer(create_hall(self._ledger, self.opening), door, lambda: self.opening() is not None)
        return opening

    def _keep(self, opening: Opening) -> None:
        keep_opening(self._ledger, opening)
        self._opening, self.not_resumed = opening, None

    def _required(self) -> Opening:
        if opening := self.opening():
            return opening
        raise Refusal("The hall is closed. Open it first.", code="hall-closed")
