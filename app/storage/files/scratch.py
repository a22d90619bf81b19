"""Scratch folders that show whether their program still runs, so that what a killed one left can be cleared."""

import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

RESTORING = ".restoring-"

_LOCK = "lock"
_PARTIAL = re.compile(r"\.[0-9a-f]{12}\.partial(-journal)?")
_SECONDS_TO_TAKE_THE_LOCK = 10
_SECONDS_TO_WRITE_A_FILE = 60 * 60


@contextmanager
def locked(file: Path, wait_seconds: float) -> Iterator[None]:
    """The system releases the lock however the program ends. A lock that cannot be had raises an `OSError`."""
    from filelock import FileLock

    with FileLock(file, timeout=wait_seconds, thread_local=False):
        yield


@contextmanager
def held_folder(parent: Path, prefix: str) -> Iterator[Path]:
    with (
        TemporaryDirectory(prefix=prefix, dir=parent, ignore_cleanup_errors=True) as folder,
        locked(Path(folder, _LOCK), _SECONDS_TO_TAKE_THE_LOCK),
    ):
        yield Path(folder)


def sweep(parent: Path, prefix: str) -> list[Path]:
    """`sweep` removes the folders that nobody holds, and gives the others."""
    held = []
    for folder in parent.glob(f"{prefix}*"):
        with suppress(OSError):
            if folder.is_symlink() or not folder.is_dir():
                continue
            if _is_held(folder):
                held.append(folder)
            else:
                shutil.rmtree(folder)
    return held


def clear_leftovers(folder: Path) -> None:
    """The leftovers are those of a restore or a copy that was killed.

    They can hold a whole ledger, with names that were erased since.
    """
    sweep(folder, RESTORING)
    for file in folder.glob(".*.partial*"):
        with suppress(OSError):
            if _PARTIAL.fullmatch(file.name) and _age(file) > _SECONDS_TO_WRITE_A_FILE:
                file.unlink()


def _is_held(folder: Path) -> bool:
    names = {each.name for each in folder.iterdir()}
    if names <= {_LOCK} and _age(folder) < _SECONDS_TO_TAKE_THE_LOCK:
        return True
    try:
        with locked(folder / _LOCK, 0):
            return False
    except OSError:
        return True


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime
