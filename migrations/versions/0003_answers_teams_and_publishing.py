"""The answers that an import remembers, and a club's teams, site and language."""

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    pass
