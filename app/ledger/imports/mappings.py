"""The columns that the organiser named for a row of headings. They are kept with the import, and go if it is undone."""

from app.ledger.transaction.ledger import Ledger
from app.readers.records import GameFile, PlayerFile
from app.storage.imports import Effects, all_effects


def remembered_columns(ledger: Ledger) -> dict[str, tuple[str, ...]]:
    """The latest for each row of headings."""
    every = all_effects(ledger.store, undone=False).values()
    return {key: tuple(names) for effects in every for key, names in effects.columns.items()}


def remember_columns(ledger: Ledger, file: GameFile | PlayerFile, effects: Effects) -> None:
    top = file.columns
    if top and top.is_named and top.key and remembered_columns(ledger).get(top.key) != top.names:
        effects.columns[top.key] = list(top.names)
