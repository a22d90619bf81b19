"""A file's bytes, out of its zip if it has one, within the limit of size."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO

from app.domain.errors import Refusal
from app.domain.limits import MAX_FILE_BYTES
from app.domain.names import tidy
from app.domain.remedies import Action, Blank, Do
from app.domain.words import counted
from app.readers.faults import file_fault

_ZIP = b"PK\x03\x04"
_XLS = b"\xd0\xcf\x11\xe0"
_LEDGER, _DUMP = b"SQLite format 3", b'"clubledger_dump"'
_IN_A_HANDOVER = "club.db"
_WORKBOOK_PARTS = {"xl/workbook.xml", "content.xml"}
_TOO_LARGE = f"more than the limit of {MAX_FILE_BYTES // 1024**3} GiB. Split it into smaller files."


@dataclass(frozen=True)
class Source:
    path: Path
    name: str
    """`name` is what messages call the file."""
    size: int
    is_workbook: bool = False
    member: str | None = None
    """`member` is the one file in a zip."""

    @property
    def inner_name(self) -> str:
        return (self.member or self.name).lower()

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        with reading(self.name):
            if self.member is None:
                with self.path.open("rb") as stream:
                    yield stream
            else:
                with zipfile.ZipFile(self.path) as archive, archive.open(self.member) as member:
                    yield member


@contextmanager
def reading(name: str) -> Iterator[None]:
    """This words the failures of disks and zips."""
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError) as error:
        raise file_fault(
            name, None, "The file is damaged or incomplete. Save or download it again.", code="file-damaged"
        ) from error
    except OSError as error:
        cause = error.strerror or error
        raise file_fault(
            name, None, "The file cannot be read: {cause}. Check its name and folder.", code="cannot-read", cause=cause
        ) from error


def find_source(path: Path, name: str | None = None) -> Source:
    """`find_source` goes by the first bytes, since files are often saved under the wrong extension."""
    name = tidy(name or path.name or str(path))
    with reading(name):
        size = path.stat().st_size
        if not path.is_file():
            raise file_fault(name, None, "This is a folder, a pipe or a device. Name a saved file.", code="not-a-file")
        if size > MAX_FILE_BYTES:
            raise file_fault(name, None, "The file holds {too_large}", code="file-too-large", too_large=_TOO_LARGE)
        if not size:
            raise file_fault(name, None, "The file is empty. Save or export it again.", code="file-empty")
        with path.open("rb") as stream:
            first_bytes = stream.read(32)
        if first_bytes.startswith(_ZIP):
            return _in_zip(path, name, size)
    if first_bytes.startswith(_LEDGER) or _DUMP in first_bytes:
        raise _is_a_ledger(name)
    return Source(path, name, size, first_bytes.startswith(_XLS))


def _is_a_ledger(name: str) -> Refusal:
    message = "This is a whole ledger, a backup or a dump, and no file to import. To go back to it, use {restore}."
    return file_fault(name, None, message, code="file-is-a-ledger", restore=Do(Action.RESTORE, Blank.FILE))


def _in_zip(path: Path, name: str, size: int) -> Source:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except ValueError as error:
        raise zipfile.BadZipFile from error
    if sum(member.file_size for member in members) > MAX_FILE_BYTES:
        raise file_fault(
            name, None, "Unzipped, the file holds {too_large}", code="unzipped-too-large", too_large=_TOO_LARGE
        )
    if any(member.flag_bits & 1 for member in members):
        raise file_fault(name, None, "The file has a password. Save a copy without one.", code="file-has-password")
    if any(member.filename in _WORKBOOK_PARTS for member in members):
        return Source(path, name, size, is_workbook=True)
    files = [each for each in members if each.file_size and not PurePosixPath(each.filename).name.startswith(".")]
    if any(PurePosixPath(each.filename).name == _IN_A_HANDOVER for each in files):
        raise _is_a_ledger(name)
    if len(files) != 1:
        raise file_fault(
            name,
            None,
            "This is a zip of {files}, and no xlsx or ods workbook. Unzip it, or save it as xlsx or CSV.",
            code="zip-without-workbook",
            files=counted(len(files), "file"),
        )
    return Source(path, name, files[0].file_size, member=files[0].filename)
