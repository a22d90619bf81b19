"""A progress bar for whatever turns out to take long."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from app.domain.progress import Progress, no_progress

QUIET_SECONDS = 0.5
SECONDS_BETWEEN_FRAMES = 0.2


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """Nothing may be printed inside the bar. Quick work never draws it, nor pays for importing rich."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    latest, finished = [("Working", 0, 0)], Event()

    def report(step: str, done: int, total: int) -> None:
        latest[0] = step, done, total

    drawer = Thread(target=_draw, args=(latest, finished), daemon=True)
    drawer.start()
    try:
        yield report
    finally:
        finished.set()
        drawer.join()


def _draw(latest: list[tuple[str, int, int]], finished: Event) -> None:
    if finished.wait(QUIET_SECONDS):
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
    )
    with progress.Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        while not finished.is_set():
            step, done, total = latest[0]
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(step, completed=done, total=total or None)
            finished.wait(SECONDS_BETWEEN_FRAMES)
