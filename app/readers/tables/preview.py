"""What the first rows of a table would give under other names for its columns. The file is not read again."""

from collections.abc import Sequence

from app.domain.months import Day
from app.domain.progress import no_progress
from app.readers.records import SKIPPED, GameFile, PlayerFile, ReadOptions, TableColumns
from app.readers.source.sheets import Document, Form, sheet_of
from app.readers.tables.game_columns import GAMES
from app.readers.tables.games import read_game_tables
from app.readers.tables.player_columns import PLAYERS
from app.readers.tables.players import read_player_tables
from app.readers.tables.search import named_places
from app.readers.tables.table import Sample, Table, TableKind


def first_games(top: TableColumns, names: Sequence[str], today: Day) -> GameFile:
    """A row's line is its index in `top.rows`. Dates are left unread, since only the whole file shows their order."""
    named_places(names, GAMES)
    file, undated = GameFile(""), [SKIPPED if name == "date" else name for name in names]
    read_game_tables(file, [_table(top, undated, GAMES)], ReadOptions(today, date=today, both_sides=False), no_progress)
    return file


def first_players(top: TableColumns, names: Sequence[str], today: Day) -> PlayerFile:
    file = PlayerFile("")
    read_player_tables(file, [_table(top, names, PLAYERS)], ReadOptions(today), no_progress)
    return file


def _table(top: TableColumns, names: Sequence[str], kind: TableKind) -> Table:
    sheet = sheet_of(list(enumerate(top.rows)))
    reading = kind.read_named(Sample(top.header, top.rows), named_places(names, kind))
    document = Document("", Form.PAGE if top.is_on_page else Form.WORKBOOK, [sheet])
    return Table(document, sheet, reading, 0, max(len(names), len(top.names)), top.header)
