"""What a build leaves in the site's folder for the next one."""

import hashlib
import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import app
from app.domain.errors import Refusal
from app.domain.months import Month
from app.ledger.site.fingerprints import Fingerprints
from app.reports.site.addresses import is_address

MANIFEST = ".clubledger-site.json"
SET_ASIDE = ".clubledger-old.partial"
"""On a host that cannot rename over a file, the old one has this name until the new one is in its place."""


@dataclass(frozen=True)
class Manifest:
    digests: Mapping[str, Collection[str]] = field(default_factory=dict)
    """Each address has the digests of what a build may have left there."""
    last_months: Mapping[str, Month] = field(default_factory=dict)
    """`last_months` are for the addresses whose pages tell of nothing after a certain month."""
    fingerprints: Fingerprints = field(default_factory=dict)
    """`fingerprints` are empty unless this very program finished the build."""
    ledger: str | None = None
    """`ledger` is the mark of the ledger that published the site, and tells nothing about it."""


def parse_manifest(content: bytes, place: str) -> Manifest:
    """Only the site's own kinds of address are believed, so nothing in it can name a path outside the folder."""
    try:
        stored = json.loads(content)
        digests = {address: each.split() for address, each in stored["files"].items() if is_address(address)}
        if stored.get("program") != _program():
            return Manifest(digests, ledger=stored.get("ledger"))
        return Manifest(
            digests,
            {address: int(month) for address, month in stored["last_months"].items() if address in digests},
            {int(month): mark for month, mark in stored["fingerprints"].items()},
        )
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise Refusal(
            "{path} is damaged, so the site's own files cannot be told from others. Build the site in an empty folder.",
            code="site-manifest-damaged",
            path=f"{place}/{MANIFEST}",
        ) from error


def manifest_bytes(manifest: Manifest) -> bytes:
    files = {address: " ".join(sorted(digests)) for address, digests in manifest.digests.items()}
    stored: dict[str, object] = {"version": 1, "files": files}
    if manifest.ledger:
        stored["ledger"] = manifest.ledger
    if manifest.fingerprints:
        stored |= {"program": _program(), "last_months": manifest.last_months, "fingerprints": manifest.fingerprints}
    return json.dumps(stored, indent=0, sort_keys=True).encode()


@cache
def _program() -> str:
    """This is a digest of the code and the templates: a page may be drawn differently under the same version number."""
    sources = sorted(path for path in Path(app.__file__).parent.rglob("*.*") if path.parent.name != "__pycache__")
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources if path.is_file())).hexdigest()
