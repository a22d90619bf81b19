"""The answers that an import remembers, and a club's teams, site and language."""

from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _short_names()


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
