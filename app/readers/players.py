"""Any file of players: a table, or FIDE's download."""

from collections.abc import Collection
from pathlib import Path

from app.domain.progress import Progress, no_progress
from app.readers.fide_list import looks_like_fide_list, read_fide_list
from app.readers.records import PlayerFile, ReadOptions
from app.readers.source.file import find_source
from app.readers.source.text import Text
from app.readers.tables.players import read_player_table


def read_players(
    path: Path,
    options: ReadOptions,
    fide_ids: Collection[int] = (),
    progress: Progress = no_progress,
    *,
    name: str | None = None,
) -> PlayerFile:
    """`fide_ids` are the people wanted from FIDE's download; a table is read whole."""
    source = find_source(path, name)
    file = PlayerFile(source.name)
    if source.is_workbook:
        read_player_table(file, source, options, progress)
        return file
    text = Text(source, options.encoding)
    file.encoding = text.unusual_encoding
    if looks_like_fide_list(text.head()):
        read_fide_list(file, text, options, fide_ids, progress)
    else:
        read_player_table(file, text, options, progress)
    return file
