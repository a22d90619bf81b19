"""`clubledger import`."""

from pathlib import Path
from typing import Any, Literal, cast

import click

from app.cli.base import Group
from app.cli.options import FILE, LIST, MONTH, PAST_DAY, Parsed, approvable, one_of, shown_as, together
from app.cli.output import show
from app.cli.progress import progress_bar
from app.cli.steps import carry_out, viewing
from app.domain.months import Month

_COLUMNS = Parsed("columns", lambda text: tuple(text.split(",")))
_table_options = together(
    click.option("--columns", type=_COLUMNS, metavar="A,B,...", help="What each column holds; - skips one."),
    click.option("--sheet", metavar="NAME", help="Which sheet of a workbook."),
    click.option("--encoding", metavar="NAME", help="Such as cp1250, if names come out wrong."),
    click.option("--skip-bad", is_flag=True, help="Import the good rows, and list the others."),
)


@click.group("import", cls=Group, examples=["import players members.xlsx", "import games results.csv"])
def importing() -> None:
    """Bring in games and players from the files that you have."""


@importing.command(
    examples=["import games results.xlsx --dry-run", 'import games open.trf --event "Spring Open" --guests']
)
@click.argument("files", metavar="FILE...", type=FILE, nargs=-1, required=True)
@click.option("--list", "list_name", type=LIST, help="classical, rapid or blitz, whatever the file says.")
@click.option("--date", type=PAST_DAY, help="For games that have none.")
@click.option("--event", metavar="NAME", help="The games' event, whatever the file says.")
@click.option("--date-order", type=click.Choice(["dmy", "mdy", "ymd"], False), help="How to read 03/04/26.")
@_table_options
@click.option("--ratings/--no-ratings", default=None, help="Take starting ratings. Default: from TRF, not from PGN.")
@click.option("--replace", is_flag=True, help="Edited rows correct the stored games.")
@click.option("--keep", is_flag=True, help="Rows that look edited are different games.")
@click.option("--append", is_flag=True, help="Add every row, without comparing.")
@click.option("--guests", is_flag=True, help="New names are not members.")
@click.option("--restate", is_flag=True, help="Rate old games in their own months, and restate the lists since.")
@approvable()
def games(
    files: tuple[Path, ...],
    skip_bad: bool,
    replace: bool,
    keep: bool,
    append: bool,
    guests: bool,
    restate: bool,
    **reading: Any,
) -> None:
    """Import games from CSV, TSV, xlsx, xls, ods, TRF or PGN.

    It takes all of the files or nothing. Importing a file again adds only what is new.
    """
    from app.ledger.imports.games import ImportChoices, import_games
    from app.readers.games import read_games
    from app.readers.records import ReadOptions

    conflicts = cast(Literal["replace", "keep", "append"] | None, one_of(replace=replace, keep=keep, append=append))
    with viewing() as ledger:
        options = ReadOptions(ledger.today, **reading)
    with progress_bar() as progress:
        read = [read_games(path, options, progress) for path in files]
    carry_out(lambda change: import_games(change, read, ImportChoices(skip_bad, conflicts, guests, restate)))


@importing.command(examples=["import players members.csv", "import players rapid-ratings.xlsx --list rapid"])
@click.argument("path", metavar="FILE", type=FILE)
@click.option("--list", "list_name", type=LIST, help="The list of a plain `rating` column. Default: classical.")
@click.option("--from", "from_month", type=MONTH, help="When the ratings apply from. Default: the oldest open month.")
@_table_options
@approvable()
def players(path: Path, from_month: Month | None, skip_bad: bool, **reading: Any) -> None:
    """Import a members' list, a starting list or FIDE's download.

    It fills gaps in known players, and never overwrites a rating.
    """
    from app.ledger.imports.players import import_players, known_fide_ids
    from app.readers.players import read_players
    from app.readers.records import ReadOptions

    with viewing() as ledger:
        options, fide_ids = ReadOptions(ledger.today, **reading), known_fide_ids(ledger)
    with progress_bar() as progress:
        read = read_players(path, options, fide_ids, progress)
    carry_out(lambda change: import_players(change, read, from_month, skip_bad=skip_bad))


@importing.command("list", examples=["import list"])
@shown_as()
def list_() -> None:
    """List the imports with their ids."""
    from app.ledger.imports.queries import list_imports
    from app.reports.imports import imports_report

    with viewing() as ledger:
        imports = list_imports(ledger)
    show(imports_report(imports))


@importing.command(examples=['import undo 3 --reason "wrong file"'])
@click.argument("import_id", metavar="ID", type=int)
@approvable()
def undo(import_id: int) -> None:
    """Take back all that an import brought."""
    from app.ledger.imports.undo import undo_import

    carry_out(lambda change: undo_import(change, import_id))
