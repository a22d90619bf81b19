"""All that a club needs beside its ratings."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _log_deeds()
    _ratings()
    _rounds()
    _what_is_public()
    _withheld_reasons()
    _hall()


def _log_deeds() -> None:
    op.add_column("log", sa.Column("actor", sa.Text(), nullable=True))
    op.add_column("log", sa.Column("deeds", sa.JSON(), nullable=False, server_default="[]"))


def _ratings() -> None:
    op.add_column("entries", sa.Column("unpublished", sa.Integer(), nullable=True))
    op.add_column("entries", sa.Column("unpublished_change", sa.Integer(), nullable=True))


def _rounds() -> None:
    for name in ("rounds", "cycles", "top_value", "paid_absences", "repeat_after"):
        op.add_column("events", sa.Column(name, sa.Integer(), nullable=True))
    for name in ("points", "bye_points", "first_colour", "bye_share", "absent_share"):
        op.add_column("events", sa.Column(name, sa.Text(), nullable=True))
    op.add_column("entrants", sa.Column("first_round", sa.Integer(), nullable=True))
    op.add_column("entrants", sa.Column("withdrawn_from", sa.Integer(), nullable=True))
    op.add_column("entrants", sa.Column("left_out", sa.Boolean(), nullable=False, server_default="0"))
    op.create_table(
        "rounds",
        sa.Column("event_id", sa.Integer(), sa.ForeignKey("events.id", name="fk_rounds_event_id"), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("event_id", "number", name="pk_rounds"),
    )
    op.create_table(
        "boards",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), sa.ForeignKey("events.id", name="fk_boards_event_id"), nullable=True),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.Column("night", sa.Text(), nullable=True),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("white_id", sa.Integer(), sa.ForeignKey("players.id", name="fk_boards_white_id"), nullable=False),
        sa.Column("black_id", sa.Integer(), sa.ForeignKey("players.id", name="fk_boards_black_id"), nullable=False),
        sa.Column("reason", sa.JSON(), nullable=False),
        sa.Column("after_game", sa.Integer(), nullable=False),
        sa.Column("postponed", sa.Boolean(), nullable=False),
        sa.Column("list_name", sa.Text(), sa.ForeignKey("rating_lists.name", name="fk_boards_list_name")),
        sa.Column("import_id", sa.Integer(), sa.ForeignKey("imports.id", name="fk_boards_import_id"), nullable=True),
        sa.CheckConstraint("white_id != black_id", name=op.f("ck_boards_two_players")),
        sa.PrimaryKeyConstraint("id", name="pk_boards"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_boards_event_id", "boards", ["event_id"])
    op.create_index("ix_boards_night", "boards", ["night"])
    op.create_table(
        "attendance",
        sa.Column("event_id", sa.Integer(), sa.ForeignKey("events.id", name="fk_attendance_event_id"), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column(
            "player_id", sa.Integer(), sa.ForeignKey("players.id", name="fk_attendance_player_id"), nullable=False
        ),
        sa.Column("presence", sa.Text(), nullable=False),
        sa.Column("goes_through", sa.Boolean(), nullable=False),
        sa.CheckConstraint(
            "presence IN ('here', 'absent', 'half-bye', 'duty', 'withdrawn')", name=op.f("ck_attendance_presence")
        ),
        sa.PrimaryKeyConstraint("event_id", "round", "player_id", name="pk_attendance"),
    )
    op.create_table(
        "check_ins",
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column(
            "player_id", sa.Integer(), sa.ForeignKey("players.id", name="fk_check_ins_player_id"), nullable=False
        ),
        sa.Column("here", sa.Boolean(), nullable=False),
        sa.Column("sat_out", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("date", "player_id", name="pk_check_ins"),
    )


def _what_is_public() -> None:
    op.create_table(
        "publicity",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("pk_publicity")),
    )
    op.create_table(
        "former_memberships",
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("last_month", sa.Integer(), nullable=False),
        sa.Column("membership", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_former_memberships_player_id")),
        sa.PrimaryKeyConstraint("player_id", "last_month", name=op.f("pk_former_memberships")),
    )


def _withheld_reasons() -> None:
    """Format 0001 judged a reason each time that a site was built. What it would withhold today stays withheld."""
    op.add_column("log", sa.Column("note", sa.Text(), nullable=True))
    op.add_column("log", sa.Column("reason_withheld", sa.Boolean(), nullable=False, server_default="0"))
    run = op.get_bind().exec_driver_sql
    players = {player: (born, kept) for player, born, kept in run("SELECT id, born, merged_into FROM players")}

    def birth_year(player: int) -> int | None:
        born, kept = players[player]
        return birth_year(kept) if kept else born

    about_age = re.compile(r"\b(born|birth\w*|dob|yob|age[ds]?|years? old)\b", re.IGNORECASE)
    for entry, action, reason in run("SELECT id, action, reason FROM log WHERE reason IS NOT NULL").fetchall():
        years = {int(year) for year in re.findall(r"(?<!\d)\d{4}(?!\d)", reason)}
        concerned = run("SELECT player_id FROM log_players WHERE log_id = ?", (entry,)).fetchall() if years else []
        if action == "player edit" or about_age.search(reason) or any(birth_year(row[0]) in years for row in concerned):
            run("UPDATE log SET reason_withheld = 1 WHERE id = ?", (entry,))


def _hall() -> None:
    def key(column: str, target: str) -> sa.ForeignKey:
        return sa.ForeignKey(target, name=f"fk_result_reports_{column}")

    op.create_table(
        "result_reports",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("white_id", sa.Integer(), key("white_id", "players.id"), nullable=False),
        sa.Column("black_id", sa.Integer(), key("black_id", "players.id"), nullable=False),
        sa.Column("list_name", sa.Text(), key("list_name", "rating_lists.name"), nullable=True),
        sa.Column("event_id", sa.Integer(), key("event_id", "events.id"), nullable=True),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.Column("board", sa.Integer(), nullable=True),
        sa.Column("last_game", sa.Integer(), nullable=False),
        sa.Column("white_says", sa.Text(), nullable=True),
        sa.Column("black_says", sa.Text(), nullable=True),
        sa.Column("white_form", sa.Text(), nullable=True),
        sa.Column("black_form", sa.Text(), nullable=True),
        sa.Column("colours_disputed_by", sa.Text(), nullable=True),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("game_id", sa.Integer(), nullable=True),
        sa.CheckConstraint("white_id != black_id", name=op.f("ck_result_reports_two_players")),
        sa.CheckConstraint(
            "verdict IN ('waiting', 'accepted', 'rejected', 'withdrawn')", name=op.f("ck_result_reports_verdict")
        ),
        sa.PrimaryKeyConstraint("id", name="pk_result_reports"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_result_reports_date", "result_reports", ["date"])
    op.create_index("ix_result_reports_verdict", "result_reports", ["verdict"])
