"""Opening a ledger for one transaction, and telling a damaged file from a fault of the program."""

import atexit
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cache
from pathlib import Path
from tempfile import gettempdir

from app.domain.errors import LedgerUnavailable
from app.domain.remedies import Action, Do
from app.storage.files import schema, soundness
from app.storage.files.backups import copy_ledger
from app.storage.files.connection import (
    OTHER_FILE,
    DamagedLedger,
    ReadOnlyLedger,
    connect,
    connected,
    explaining_failures,
)
from app.storage.files.scratch import clear_leftovers, held_folder, sweep
from app.storage.store import Store

SENSELESS_VALUE = (TypeError, ValueError, LookupError, ArithmeticError, AttributeError, StopIteration, AssertionError)
"""`SENSELESS_VALUE` is what code raises when a stored value is not what was written."""
_UPGRADED = "clubledger-upgraded-"


def require_ledger(path: Path) -> None:
    """An older ledger is upgraded; anything else is refused untouched."""
    if not path.exists():
        raise LedgerUnavailable(
            "There is no ledger at {path}. Start one with {start}, or name yours with {db}.",
            code="no-ledger",
            path=path,
            start=Do(Action.START_LEDGER),
            db=OTHER_FILE,
        )
    require_file(path)
    clear_leftovers(path.resolve().parent)
    with explaining_failures(path):
        schema.bring_up_to_date(path)


def readable(path: Path) -> Path:
    """An older ledger that may not be written is read through an upgraded copy, which goes when the program ends."""
    try:
        require_ledger(path)
    except ReadOnlyLedger:
        return _upgraded_copy(path.absolute(), path.stat().st_mtime_ns)
    return path


@cache
def _upgraded_copy(path: Path, _changed_at: int) -> Path:
    sweep(Path(gettempdir()), _UPGRADED)
    with ExitStack() as scratch, explaining_failures(path):
        copy = scratch.enter_context(held_folder(Path(gettempdir()), _UPGRADED)) / "ledger.db"
        copy_ledger(path, copy)
        schema.bring_up_to_date(copy, str(path))
        atexit.register(scratch.pop_all().close)
    return copy


def require_file(path: Path) -> None:
    if not path.is_file():
        raise LedgerUnavailable(
            "{path} is not a file. Name the ledger itself with {db}.", code="not-a-file", path=path, db=OTHER_FILE
        )


@contextmanager
def transaction(path: Path, *, write: bool, name: str | None = None) -> Iterator[Store]:
    """The transaction is rolled back unless committed. `name` is what messages call a scratch copy."""
    if write:
        require_ledger(path)
    with (
        explaining_failures(name or path),
        connected(path if write else readable(path), write=write) as connection,
        closing(Store(path, connection)) as store,
    ):
        try:
            yield store
        except SENSELESS_VALUE as error:
            store.close()
            with closing(Store(path, connection)) as committed:
                _blame_damage(committed, error)
            raise


def _blame_damage(store: Store, error: Exception) -> None:
    """A garbled value can trip any code. If the file is sound, the error is the program's own and is shown as such."""
    if (
        fault := soundness.fault_in_file(store)
        or soundness.fault_in_games(store)
        or soundness.fault_in_publications(store)
    ):
        raise DamagedLedger(
            "{path} is damaged, and nothing was changed. {fault}\n{way_out}",
            code="ledger-damaged",
            path=store.path,
            fault=fault,
            way_out=soundness.WAY_OUT,
        ) from error


def wipe_free_pages(path: Path) -> str | None:
    """`wipe_free_pages` rebuilds the file, so that nothing deleted lingers in it. It gives the cause if that fails."""
    try:
        with closing(connect(path)) as connection:
            connection.execute("VACUUM")
    except sqlite3.Error as error:
        return str(error)
    return None
