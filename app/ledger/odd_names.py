"""Names that could be mistaken for an option or a command when they stand in a message."""

from app.ledger.transaction.ledger import Ledger


def odd_names(ledger: Ledger) -> list[str]:
    """Of the club, its players, its events and its imported files."""
    return ledger.store.column(
        "SELECT name FROM (SELECT name FROM club UNION ALL SELECT name FROM players UNION ALL SELECT name FROM events "
        "UNION ALL SELECT file_name FROM imports) WHERE instr(name, '--') OR instr(name, '`')"
    )
