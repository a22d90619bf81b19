"""How long work tells an edge where it stands."""

from collections.abc import Callable
from typing import TypeAlias

Progress: TypeAlias = Callable[[str, int, int], None]
"""`Progress` is called now and then with the step's name, the amount done and the total (0 when unknown)."""


def no_progress(step: str, done: int, total: int) -> None:
    pass
