"""The desks that are running. Each holds a temporary folder, for its uploads and a note of where it answers."""

import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.files import replacing
from app.ledger.maintenance.home import made, own_folder
from app.storage.files.scratch import held_folder, locked, sweep

_PREFIX, _NOTE = "clubledger-desk-", "desk.json"
_SECONDS_TO_START = 60


class RunningDesk(NamedTuple):
    address: str
    ledger: str | None
    opened_from: str | None
    """`opened_from` is the user's `own_folder`, if it was started as the icon starts it."""


@contextmanager
def temporary_folder() -> Iterator[Path]:
    """The folder is for uploads and copies of a ledger. Those of programs that were killed are cleared away first."""
    parent = Path(tempfile.gettempdir())
    sweep(parent, _PREFIX)
    with held_folder(parent, _PREFIX) as folder:
        yield folder


def announce(folder: Path, desk: RunningDesk) -> None:
    with suppress(Refusal), replacing(folder / _NOTE) as scratch:
        scratch.write_text(json.dumps(desk._asdict()), encoding="utf-8")


def withdraw(folder: Path) -> None:
    (folder / _NOTE).unlink(missing_ok=True)


def find_desk(ledger: Path | None, *, or_any: bool) -> str | None:
    """`find_desk` gives the address of the desk that has this ledger; with `or_any`, else of any that the icon
    started.
    """
    desks = list(_running())
    found = [each for each in desks if ledger and each.ledger and Path(each.ledger).resolve() == ledger.resolve()]
    if or_any:
        found += [each for each in desks if each.opened_from == str(own_folder())]
    return found[0].address if found else None


@contextmanager
def starting_alone() -> Iterator[None]:
    """The second of two quick clicks on the icon waits here, and then finds the first one's desk."""
    with ExitStack() as stack:
        # Two desks on one ledger do no harm, so a lock that cannot be had stops nobody.
        with suppress(Refusal, OSError):
            stack.enter_context(locked(made(own_folder()) / "starting", _SECONDS_TO_START))
        yield


def _running() -> Iterator[RunningDesk]:
    for folder in sweep(Path(tempfile.gettempdir()), _PREFIX):
        with suppress(OSError, ValueError, TypeError):
            # Where users share the temporary folder, another's note must not steer this user's browser.
            if not hasattr(os, "getuid") or folder.stat().st_uid == os.getuid():
                yield RunningDesk(**json.loads((folder / _NOTE).read_bytes()))
