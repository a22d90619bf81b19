"""Bringing a folder up to date with the site, without harm to any file that is not the site's own."""

import hashlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from posixpath import dirname
from typing import NamedTuple

from app.domain.errors import Refusal
from app.domain.files import replacing
from app.domain.progress import Progress
from app.domain.words import listed
from app.ledger.site.content import SiteContent
from app.reports.site.manifest import Manifest, read_manifest, write_manifest
from app.reports.site.renderer import File

_DIGEST_LENGTH = 16
_CLASHES_NAMED = 5


class Written(NamedTuple):
    files: int
    changed: int
    removed: int


def last_build_in(folder: Path) -> Manifest:
    """If a page has gone since, none is kept."""
    with _refusing():
        manifest = read_manifest(folder)
        whole = all((folder / address).exists() for address in manifest.last_months)
    return manifest if whole else Manifest(manifest.digests)


def update_folder(
    folder: Path, last: Manifest, files: Iterable[File], content: SiteContent, progress: Progress
) -> Written:
    """A file that is right already is left alone, so that an upload sends only what changed."""
    drawn = {file.address: file for file in files}
    kept = {address: month for address, month in last.last_months.items() if month < content.first_to_draw}
    wanted = {address: digest for address in kept for digest in last.digests[address]}
    wanted |= {address: _digest(file.content) for address, file in drawn.items()}
    last_months = kept | {address: file.last_month for address, file in drawn.items() if file.last_month is not None}
    with _refusing():
        written = _update(folder, last.digests, wanted, drawn, progress)
        digests = {address: [digest] for address, digest in wanted.items()}
        write_manifest(folder, Manifest(digests, last_months, content.history.fingerprints))
    return written


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(
            "Cannot write the site: {filename}: {cause}. Put that right, or name another folder, and build it again.",
            code="cannot-write-site",
            filename=error.filename,
            cause=error.strerror,
        ) from error


def _update(
    folder: Path,
    own: Mapping[str, Collection[str]],
    wanted: Mapping[str, str],
    drawn: Mapping[str, File],
    progress: Progress,
) -> Written:
    found = _found(folder, {*own, *wanted})
    foreign = [each for each, digest in found.items() if digest not in (wanted.get(each, ""), *own.get(each, ()))]
    if foreign:
        raise Refusal(
            "The site would replace or remove files in {folder} that clubledger did not write, or that were "
            "changed since: {foreign}. Move them away, or name another folder.",
            code="foreign-files-in-site",
            folder=folder,
            foreign=listed(sorted(foreign), _CLASHES_NAMED),
        )
    changed = [address for address in drawn if found.get(address) != wanted[address]]
    stale = found.keys() - wanted.keys()
    for each in sorted({"", *_folders_of(changed)}):
        (folder / each).mkdir(parents=True, exist_ok=True)
    # Old and new are both claimed first, so that a build which is cut short leaves nothing that looks foreign.
    both = {each: set(filter(None, (found.get(each), wanted.get(each)))) for each in {*found, *wanted}}
    write_manifest(folder, Manifest(both))
    for done, address in enumerate(changed):
        progress("Writing the site", done, len(changed))
        with replacing(folder / address) as scratch:
            scratch.write_bytes(drawn[address].content)
    for address in stale:
        (folder / address).unlink()
    for each in sorted(_folders_of(stale), reverse=True):
        with suppress(OSError):
            (folder / each).rmdir()
    return Written(len(wanted), len(changed), len(stale))


def _digest(content: bytes) -> str:
    """Git and FTP may change the ends of lines, and the file is still ours."""
    return hashlib.sha256(content.replace(b"\r", b"")).hexdigest()[:_DIGEST_LENGTH]


def _folders_of(addresses: Iterable[str]) -> set[str]:
    nearest = {PurePosixPath(each) for each in set(map(dirname, addresses))}
    return {str(folder) for each in nearest for folder in (each, *each.parents)[:-1]}


def _found(folder: Path, addresses: Collection[str]) -> dict[str, str | None]:
    """`_found` gives the digest of each file that is there, and None for anything else in the way.

    A link could lead outside.
    """
    found: dict[str, str | None] = {
        each: None for each in _folders_of(addresses) if (folder / each).is_symlink() or (folder / each).is_file()
    }
    if not found:
        for address in addresses:
            path = folder / address
            if path.is_symlink() or path.exists():
                found[address] = _digest(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
    return found
