"""Making a place equal to the site, without harm to any file that is not the site's own."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import PurePosixPath
from posixpath import dirname
from typing import NamedTuple, Protocol

from app.domain.errors import Refusal
from app.domain.progress import Progress
from app.domain.words import listed
from app.reports.site.manifest import MANIFEST, SET_ASIDE, Manifest, manifest_bytes, parse_manifest

_DIGEST_LENGTH = 16
_CLASHES_NAMED = 5


class Place(Protocol):
    """A place is a folder, here or on a host. Addresses are relative to it, and "" is the folder itself."""

    title: str

    def read(self, address: str) -> bytes | None: ...

    def found(self, addresses: Collection[str], vouched: Mapping[str, str]) -> dict[str, str | None]:
        """`found` gives the digest of each file that is there, and None for anything else in the way.

        A place that is slow to read may take the digests in `vouched` on trust. Those files will not be touched.
        """

    def write(self, address: str, content: bytes) -> None:
        """The file is replaced whole or not at all."""

    def remove(self, address: str) -> None: ...

    def make_folder(self, address: str) -> None: ...

    def remove_folder_if_empty(self, address: str) -> None: ...


class Written(NamedTuple):
    files: int
    changed: int
    removed: int


class Plan(NamedTuple):
    wanted: Mapping[str, str]
    found: Mapping[str, str | None]
    changed: list[str]
    stale: list[str]

    @property
    def counts(self) -> Written:
        return Written(len(self.wanted), len(self.changed), len(self.stale))


def manifest_at(place: Place) -> Manifest:
    stored = place.read(MANIFEST)
    if stored is None:
        stored = place.read(SET_ASIDE)
    return Manifest() if stored is None else parse_manifest(stored, place.title)


def plan_for(place: Place, own: Mapping[str, Collection[str]], wanted: Mapping[str, str]) -> Plan:
    """`own` are the digests of the place's manifest. Nothing is written yet, so a clash changes nothing."""
    vouched = {address: digest for address, digest in wanted.items() if list(own.get(address, ())) == [digest]}
    found = place.found({*own, *wanted}, vouched)
    foreign = [each for each, digest in found.items() if digest not in (wanted.get(each, ""), *own.get(each, ()))]
    if foreign:
        raise Refusal(
            "The site would replace or remove files in {folder} that clubledger did not write, or that were "
            "changed since: {foreign}. Move them away, or name another folder.",
            code="foreign-files-in-site",
            folder=place.title,
            foreign=listed(sorted(foreign), _CLASHES_NAMED),
        )
    # The deepest pages go first, so that the front page never leads to one that is still to come.
    changed = sorted((each for each in wanted if found.get(each) != wanted[each]), key=lambda each: -each.count("/"))
    return Plan(wanted, found, changed, sorted(found.keys() - wanted.keys()))


def follow(plan: Plan, place: Place, content_of: Callable[[str], bytes], final: Manifest, progress: Progress) -> None:
    """`final` is the manifest that the place has afterwards."""
    for each in sorted({"", *folders_of(plan.changed)} - folders_of(plan.found)):
        place.make_folder(each)
    # Old and new are both claimed first, so that a run which is cut short leaves nothing that looks foreign.
    both = {
        each: set(filter(None, (plan.found.get(each), plan.wanted.get(each)))) for each in {*plan.found, *plan.wanted}
    }
    place.write(MANIFEST, manifest_bytes(Manifest(both, ledger=final.ledger)))
    # An erased member's pages go before anything else.
    for done, address in enumerate(plan.stale):
        progress("Removing old pages", done, len(plan.stale))
        place.remove(address)
    for each in sorted(folders_of(plan.stale) - folders_of(plan.wanted), reverse=True):
        place.remove_folder_if_empty(each)
    for done, address in enumerate(plan.changed):
        progress("Writing the site", done, len(plan.changed))
        place.write(address, content_of(address))
    place.write(MANIFEST, manifest_bytes(final))


def digest_of(content: bytes) -> str:
    """Git and FTP may change the ends of lines, and the file is still ours."""
    return hashlib.sha256(content.replace(b"\r", b"")).hexdigest()[:_DIGEST_LENGTH]


def folders_of(addresses: Iterable[str]) -> set[str]:
    nearest = {PurePosixPath(each) for each in set(map(dirname, addresses))}
    return {str(folder) for each in nearest for folder in (each, *each.parents)[:-1]}
