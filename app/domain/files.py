"""Finding the files that ship with the program, and writing a file whole or not at all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from app.domain.errors import Refusal

_LONGEST_FOLDER_NAME = 60
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def shipped(folder: str) -> Path:
    """A top-level folder of the checkout, which a wheel holds inside the package."""
    package = Path(__file__).parent.parent
    packaged = package / f"_{folder}"
    return packaged if packaged.is_dir() else package.parent / folder


def folder_name(text: str) -> str:
    """One that Windows and a memory stick take too."""
    name = " ".join(re.sub(r'[<>:"/\\|?*]', " ", text).split())[:_LONGEST_FOLDER_NAME].strip(" .") or "Club"
    return f"Club {name}" if _DEVICE.match(name) else name


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place if the block succeeds."""
    scratch = path.parent / f".{os.urandom(6).hex()}.partial"
    try:
        scratch.touch(exist_ok=False)
        try:
            yield scratch
            _take_the_place(scratch, path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}. Check that its folder exists, may be written to and has room."
        ) from error


def _take_the_place(scratch: Path, path: Path) -> None:
    """The folder took the scratch file, so what Windows refuses here is the file itself."""
    try:
        scratch.replace(path)
    except PermissionError as error:
        raise Refusal(
            f"Cannot write {path}: it is open in another program, such as Excel, or is read-only. "
            "Close it there and try again, or name another file."
        ) from error
