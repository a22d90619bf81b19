"""`clubledger open` in a process of its own, as an icon starts it."""

import subprocess
from contextlib import contextmanager

from tests.club import PROCESS

OPEN = [*PROCESS, "open", "--port", "0"]


@contextmanager
def opened(folder, *words):
    """Gives the process, and the address that it printed."""
    command = [*OPEN, "--no-browser", *map(str, words)]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, process.stdout.readline().removeprefix("The desk is at ").strip()
        finally:
            process.terminate()
