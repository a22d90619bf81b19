"""Any file of games: a table, a TRF or a PGN."""

from pathlib import Path

from app.domain.progress import Progress, no_progress
from app.readers.pgn import looks_like_pgn, read_pgn
from app.readers.records import GameFile, ReadOptions
from app.readers.source.file import find_source
from app.readers.source.text import Text
from app.readers.tables.games import read_game_table
from app.readers.trf.lines import looks_like_trf
from app.readers.trf.tournament import read_trf


def read_games(
    path: Path, options: ReadOptions, progress: Progress = no_progress, *, name: str | None = None
) -> GameFile:
    """`name` is what the organiser calls a file that is kept under another name."""
    source = find_source(path, name)
    file = GameFile(source.name)
    if source.is_workbook:
        read_game_table(file, source, options, progress)
        return file
    text = Text(source, options.encoding)
    file.encoding = text.unusual_encoding
    head = text.head()
    if looks_like_trf(head) or source.inner_name.endswith((".trf", ".trfx")):
        read_trf(file, text, options, progress)
    elif source.inner_name.endswith(".pgn") or looks_like_pgn(head):
        read_pgn(file, text, options, progress)
    else:
        read_game_table(file, text, options, progress)
    return file
