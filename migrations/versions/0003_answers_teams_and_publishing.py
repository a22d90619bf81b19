"""The answers that an import remembers, and a club's teams, site and language."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _short_names()
    _spaced_names()


def _short_names() -> None:
    """Format 0002 stored every choice when one was made, so only the log tells that a club chose full names."""
    op.execute(
        """
        INSERT INTO publicity (name, value) SELECT 'short_names', '"nobody"' FROM publicity
        WHERE name = 'short_junior_names' AND value = 'false' AND EXISTS (
            SELECT 1 FROM log, json_each(log.deeds) AS deed
            WHERE json_extract(deed.value, '$.facts.choice') = 'short_junior_names'
        )
        """
    )
    op.execute("DELETE FROM publicity WHERE name = 'short_junior_names'")


def _spaced_names() -> None:
    """`Goh,Daphne` gains its space. A name's key ignores that space, so no key changes."""
    unspaced, connection = re.compile(r"([^\W\d][^\d,]*[^\W\d]),([^\W\d][^\d,]*)"), op.get_bind()
    for player, name in connection.execute(sa.text("SELECT id, name FROM players")).all():
        if (found := unspaced.fullmatch(name)) and found[2][0].isupper() and not name.isupper():
            spaced = {"id": player, "name": f"{found[1]}, {found[2]}"}
            connection.execute(sa.text("UPDATE players SET name = :name WHERE id = :id"), spaced)
