"""What this computer keeps beside a ledger whose site is online: the pages as last built, and a note of the sending.

The note is not in the ledger, so that a copy of the ledger does not inherit the permission to publish.
"""

import json
import shutil
from pathlib import Path
from typing import NamedTuple

from app.domain.files import replacing


class Sent(NamedTuple):
    ledger: str
    """This is the full path of the ledger that was allowed to publish."""
    mark: str
    address: str
    version: int
    """This version of the ledger was sent."""
    wording: str
    """This is the digest of the club's own catalogue, which changes the pages and is not in the ledger."""
    finished: bool


def site_folder(ledger: Path) -> Path:
    return ledger.with_name(f"{ledger.name}.site")


def pages_folder(ledger: Path) -> Path:
    return site_folder(ledger) / "pages"


def last_sent(ledger: Path) -> Sent | None:
    try:
        return Sent(**json.loads(_note(ledger).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def note_sent(ledger: Path, sent: Sent) -> None:
    with replacing(_note(ledger)) as scratch:
        scratch.write_text(json.dumps(sent._asdict()), encoding="utf-8")


def drop_pages(ledger: Path) -> None:
    shutil.rmtree(pages_folder(ledger), ignore_errors=True)


def forget(ledger: Path) -> None:
    drop_pages(ledger)
    _note(ledger).unlink(missing_ok=True)


def _note(ledger: Path) -> Path:
    return site_folder(ledger) / "sent.json"
