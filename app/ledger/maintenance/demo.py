"""The invented club, built by the same steps as a real one."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from app.domain.errors import Refusal
from app.domain.files import shipped
from app.domain.months import parse_month
from app.domain.progress import Progress
from app.domain.remedies import Action, Blank, Do
from app.domain.systems import System
from app.ledger.events.queries import find_event
from app.ledger.events.steps import edit_event
from app.ledger.imports.games.steps import ImportChoices, import_games
from app.ledger.imports.players.steps import import_players
from app.ledger.maintenance.club import create_ledger
from app.ledger.maintenance.demo_events import (
    add_earlier_champions,
    play_blitz_series,
    play_summer_cup,
    play_summer_keizer,
)
from app.ledger.maintenance.demo_league import play_county_league
from app.ledger.perform import Approval, perform
from app.ledger.periods.close import close_months
from app.ledger.transaction.change import Change
from app.ledger.transaction.ledger import today
from app.rating.rules import DEFAULT_PRESET, PRESETS
from app.readers.games import read_games
from app.readers.players import read_players
from app.readers.records import ReadOptions
from app.storage.files.backups import backup_folder

CLUB_NAME = "Riverside Chess Club (invented)"
MEMBERS, RESULTS, SWISS_REPORT = FILES = ("members.csv", "results.csv", "spring-open.trf")
LAST_MONTH = parse_month("2026-06")


@contextmanager
def building_demo(folder: Path, progress: Progress) -> Iterator[tuple[Path, Path]]:
    """`building_demo` yields the ledger's path, and the folder for its site.

    An interrupted demo is removed, so that it can run again.

    The folder must be new or empty, so that nothing of the user's is replaced.
    """
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            raise Refusal(
                "{folder} is not empty, and was not touched. Name a new folder: {demo}.",
                code="folder-not-empty",
                folder=folder,
                demo=Do(Action.BUILD_DEMO, Blank.DIR),
            )
        for name in FILES:
            shutil.copyfile(shipped("sample_data") / name, folder / name)
    except OSError as error:
        raise Refusal(
            "Cannot build the demo in {folder}: {cause}. Name another folder.",
            code="cannot-build-demo",
            folder=folder,
            cause=error.strerror,
        ) from error

    path, site = folder / "club.db", folder / "site"
    try:
        _build_ledger(path, folder, progress)
        yield path, site
    except KeyboardInterrupt:
        for made in (backup_folder(path), site):
            shutil.rmtree(made, ignore_errors=True)
        for made in (path, *(folder / name for name in FILES)):
            made.unlink(missing_ok=True)
        raise


def _build_ledger(path: Path, folder: Path, progress: Progress) -> None:
    options = ReadOptions(today())
    members = read_players(folder / MEMBERS, options, set(), progress)
    results, swiss = (read_games(folder / name, options, progress) for name in (RESULTS, SWISS_REPORT))
    steps: list[Callable[[Change], object]] = [
        lambda change: import_players(change, members),
        lambda change: import_games(change, [results], ImportChoices()),
        lambda change: import_games(change, [swiss], ImportChoices(guests=True)),
        lambda change: edit_event(change, find_event(change, "Championship").id, {"system": System.ROUND_ROBIN}),
        play_blitz_series,
        lambda change: close_months(change, LAST_MONTH),
        add_earlier_champions,
        play_summer_keizer,
        play_summer_cup,
        play_county_league,
    ]
    create_ledger(path, CLUB_NAME, PRESETS[DEFAULT_PRESET])
    for step in steps:
        perform(path, step, Approval(yes=True), progress)
