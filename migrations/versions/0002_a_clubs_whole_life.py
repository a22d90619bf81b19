"""All that a club needs beside its ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _log_deeds()
    _ratings()


def _log_deeds() -> None:
    op.add_column("log", sa.Column("actor", sa.Text(), nullable=True))
    op.add_column("log", sa.Column("deeds", sa.JSON(), nullable=False, server_default="[]"))


def _ratings() -> None:
    op.add_column("entries", sa.Column("unpublished", sa.Integer(), nullable=True))
    op.add_column("entries", sa.Column("unpublished_change", sa.Integer(), nullable=True))
