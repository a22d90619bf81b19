"""A run of publishing, in a thread of its own, so that the desk can show its progress and go on working."""

import secrets
from dataclasses import replace
from pathlib import Path
from threading import Thread

from app.domain.errors import Refusal
from app.online.hosts import UnknownHost
from app.online.publishing import Outcome, Request, publish


class Sending:
    def __init__(self, ledger: Path, request: Request, typed: dict[str, str]) -> None:
        """`typed` is the set-up form without its password, to be shown again if the run fails."""
        self.id, self.request, self.typed = secrets.token_urlsafe(8), request, typed
        self.progress = "Starting", 0, 0
        self.outcome: Outcome | None = None
        self.refusal: Refusal | None = None
        self.fault: Exception | None = None
        # Quitting may cut a run short, which the next one finishes.
        self._thread = Thread(target=self._run, args=(ledger,), daemon=True)
        self._thread.start()

    @property
    def is_running(self) -> bool:
        return self._thread.is_alive()

    def wait(self, seconds: float) -> None:
        self._thread.join(seconds)

    def _run(self, ledger: Path) -> None:
        try:
            self.outcome = publish(ledger, self.request, self._note)
        except Refusal as refusal:
            self.refusal = refusal
        except Exception as fault:
            self.fault = fault
        if not isinstance(self.refusal, UnknownHost) and not (self.outcome and self.outcome.question):
            self.request = replace(self.request, password=None)

    def _note(self, step: str, done: int, total: int) -> None:
        self.progress = step, done, total
