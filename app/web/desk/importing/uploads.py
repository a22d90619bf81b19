"""Uploaded files, kept between their preview and their import under names that the desk chooses."""

import io
import secrets
import shutil
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from werkzeug.datastructures import FileStorage

from app.domain.errors import Refusal
from app.domain.limits import MAX_NAME_LENGTH
from app.domain.names import tidy
from app.readers.records import TableColumns

MAX_UPLOAD_MEGABYTES = 100
KEPT_SECONDS = 2 * 60 * 60
MAX_PASTED_BYTES = 5 * 1024**2

Content = TypeVar("Content")


class Upload(NamedTuple):
    name: str
    """The name is as the browser gave it. It is shown, and never opened."""
    path: Path


class _Batch(NamedTuple):
    folder: Path
    files: list[Upload]
    expires: float
    last_read: list[tuple[object, list[Any]]]
    """`last_read` are the options that they were last read with, and what that gave."""
    tables: dict[str, TableColumns]
    """`tables` are the first rows of each table that was read from them, which outlast a reading that is refused."""


class Uploads:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._batches: dict[str, _Batch] = {}
        self.imported: dict[str, list[str]] = {}
        """By key, these are the names of the files that were imported, for a browser that goes back to their
        preview.
        """

    def keep(self, files: Sequence[FileStorage]) -> str:
        """`keep` gives the key that finds them again."""
        key = secrets.token_hex(16)
        batch = self._batches[key] = _Batch(self._folder / key, [], time.time() + KEPT_SECONDS, [], {})
        try:
            batch.folder.mkdir(parents=True)
            for file in files:
                name = tidy((file.filename or "").replace("\\", "/").rpartition("/")[2])[-MAX_NAME_LENGTH:] or "file"
                batch.files.append(Upload(name, batch.folder / secrets.token_hex(8)))
                file.save(batch.files[-1].path)
        except OSError as error:
            self.discard(key)
            raise Refusal(
                "The file could not be kept: {cause}. Check that the disk has room.",
                code="upload-not-kept",
                cause=error.strerror,
            ) from error
        return key

    def keep_one(self, file: FileStorage | None, field: str) -> str:
        if file is None or not file.filename:
            raise Refusal("Choose a file first.", field, code="file-needed")
        return self.keep([file])

    def keep_text(self, name: str, text: str) -> str:
        return self.keep([FileStorage(io.BytesIO(text.encode("utf-8-sig")), name)])

    def tables(self, key: str) -> dict[str, TableColumns]:
        return batch.tables if (batch := self._batches.get(key)) else {}

    def files(self, key: str) -> list[Upload]:
        if batch := self._batches.get(key):
            return batch.files
        raise Refusal(
            "That upload is no longer kept: it was cancelled or left too long. Choose it again.", code="upload-gone"
        )

    def read(self, key: str, options: object, read: Callable[[Upload], Content]) -> list[Content]:
        """The files are read only once, however many previews follow, as long as the options stay the same."""
        files = self.files(key)
        last_read = self._batches[key].last_read
        for earlier, content in last_read:
            if earlier == options:
                return content
        content = [read(each) for each in files]
        last_read[:] = [(options, content)]
        return content

    def note_as_imported(self, key: str) -> None:
        self.imported[key] = [each.name for each in self.files(key)]
        self.discard(key)

    def discard(self, key: str) -> None:
        if batch := self._batches.pop(key, None):
            shutil.rmtree(batch.folder, ignore_errors=True)

    def discard_expired(self) -> None:
        for key, batch in list(self._batches.items()):
            if batch.expires < time.time():
                self.discard(key)
