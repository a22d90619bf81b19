"""What a Windows terminal leaves to the program, and other shells do themselves."""

import glob
import os
import re
import shlex
import sys
from pathlib import Path
from typing import Any

import click

ON_WINDOWS = sys.platform == "win32"


class MayNameAFile(click.types.StringParamType):
    """This type is text that is expanded as a path is."""


def shell_quoted(text: str) -> str:
    """The quoting is for a hint that is to be typed. cmd.exe knows only double quotes, which PowerShell takes too."""
    if not ON_WINDOWS:
        return shlex.quote(text)
    return text if re.fullmatch(r"[\w:./\\-]+", text) else '"' + text.replace('"', '""') + '"'


def expanded(param: click.Parameter, value: Any) -> Any:
    """`~`, `%NAME%` and wildcards are expanded in the names of files, and in nothing else."""
    if not ON_WINDOWS or value is None or not isinstance(param.type, click.Path | MayNameAFile):
        return value
    if isinstance(value, tuple):
        return tuple(type(each)(match) for each in value for match in _matches(str(each)))
    first, *others = _matches(str(value))
    if others:
        raise click.UsageError(f"{value} fits {len(others) + 1} files. Name one.")
    return type(value)(first)


def prepare_console() -> None:
    """The classic console shows colour codes as text until it is told otherwise."""
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()


def _matches(typed: str) -> list[str]:
    if os.path.lexists(typed):
        return [typed]
    name = os.path.expandvars(typed)
    if Path(name).parts[:1] == ("~",):
        name = str(Path.home()) + name[1:]
    # Brackets are common in the names of downloads, and are no wildcard on Windows.
    return sorted(glob.glob(name.replace("[", "[[]"), recursive=True)) or [name]  # noqa: PTH207
