"""Where a second backup could go: the memory sticks, other drives and synced folders that this computer has now."""

import ctypes
import os
import string
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_SYNCED = (
    "Dropbox*", "OneDrive*", "Google Drive", "My Drive", "iCloudDrive", "Nextcloud*", "ownCloud", "pCloudDrive", "Sync",
    "Library/CloudStorage/*",
)  # fmt: skip
_ICLOUD_ON_A_MAC = "Library/Mobile Documents/com~apple~CloudDocs"
_MOUNTED = ("Volumes/*", "media/*", "media/*/*", "run/media/*/*", "mnt/*")


class Place(NamedTuple):
    title: str
    folder: Path


def list_places() -> list[Place]:
    home = Path.home()
    folders = [each for name in _SYNCED for each in sorted(home.glob(name))]
    # Windows names OneDrive's folder here, wherever it was moved.
    folders += map(Path, filter(None, [os.environ.get("ONEDRIVE")]))
    synced = [Place(f"The synced folder {each.name}", each) for each in folders]
    found: dict[Path, Place] = {}
    for place in (*_drives(), *synced, Place("iCloud Drive", home / _ICLOUD_ON_A_MAC)):
        # Google's drive takes nothing at its top.
        folder = place.folder / "My Drive"
        with suppress(OSError):
            folder = folder if folder.is_dir() else place.folder
            if folder.is_dir() and os.access(folder, os.W_OK):
                found.setdefault(folder.resolve(), Place(place.title, folder))
    return list(found.values())


if sys.platform == "win32":
    _KINDS_OF_DRIVE = {2: "The memory stick", 3: "The drive", 4: "The network drive"}

    def _drives() -> Iterator[Place]:
        kernel, label = ctypes.windll.kernel32, ctypes.create_unicode_buffer(261)
        # SEM_FAILCRITICALERRORS, so that an empty card reader does not make Windows ask for a disk.
        kernel.SetThreadErrorMode(1, None)
        for root in (f"{letter}:\\" for letter in string.ascii_uppercase):
            kind = _KINDS_OF_DRIVE.get(kernel.GetDriveTypeW(root))
            if kind and root != Path.home().anchor:
                has_label = kernel.GetVolumeInformationW(root, label, len(label), None, None, None, None, 0)
                yield Place(" ".join(filter(None, (kind, has_label and label.value, f"({root[:2]})"))), Path(root))

else:

    def _drives() -> Iterator[Place]:
        for pattern in _MOUNTED:
            for folder in sorted(Path("/").glob(pattern)):
                if os.path.ismount(folder):
                    yield Place(f"The drive {folder.name}", folder)
