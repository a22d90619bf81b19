"""All that a club needs beside its ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _log_deeds()


def _log_deeds() -> None:
    op.add_column("log", sa.Column("actor", sa.Text(), nullable=True))
    op.add_column("log", sa.Column("deeds", sa.JSON(), nullable=False, server_default="[]"))
