"""The answers that an import remembers, and a club's teams, site and language."""

import json
import re

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _short_names()
    _spaced_names()
    _typed_newcomers()
    _evening()
    _stand_ins()
    _series_and_endings()
    _leagues()
    _pairing_rules()
    _destination()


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


def _typed_newcomers() -> None:
    """Format 0002 knew only from the log who came with a typed game, and what rating a hidden one had brought."""
    op.add_column("players", sa.Column("came_with", sa.JSON(none_as_null=True)))
    harmless = {"game added", "bye added", "game typed", "game voided", "game unvoided", "player added"}
    harmless |= {"newcomer hidden", "newcomer shown"}
    connection, came_with = op.get_bind(), {}
    entries = "SELECT player_id, deeds FROM log_players JOIN log ON log.id = log_id WHERE deeds IS NOT NULL ORDER BY id"
    for player, stored in connection.execute(sa.text(entries)):
        if player not in came_with and '"game typed"' not in stored:
            continue
        deeds = json.loads(stored)
        kinds = {deed["kind"] for deed in deeds}
        for facts in (deed["facts"] for deed in deeds if deed["kind"] == "player added" and "game typed" in kinds):
            if facts["player"]["player"] == player:
                ratings = [each["facts"] for each in facts["ratings"]]
                came_with[player] = [[each["list_name"], facts["from_month"], each["rating"]] for each in ratings]
        if not kinds <= harmless:
            came_with.pop(player, None)
    for player, starts in came_with.items():
        values = {"id": player, "starts": json.dumps(starts)}
        connection.execute(sa.text("UPDATE players SET came_with = :starts WHERE id = :id"), values)


def _stand_ins() -> None:
    op.add_column("entrants", sa.Column("replaced", sa.Boolean(), nullable=False, server_default="0"))


def _destination() -> None:
    op.create_table(
        "destination",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("web", sa.Text()),
        sa.Column("host_key", sa.Text()),
        sa.CheckConstraint("id = 1", name=op.f("ck_destination_one_row")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_destination")),
    )


def _evening() -> None:
    op.create_table(
        "evening",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("ends_on", sa.Text(), nullable=False),
        sa.Column("list_name", sa.Text(), nullable=False),
        sa.Column("typed_games", sa.JSON(), nullable=False),
        sa.Column("with_event", sa.Boolean(), nullable=False),
        sa.Column("with_round", sa.Boolean(), nullable=False),
        sa.CheckConstraint("id = 1", name=op.f("ck_evening_one_row")),
        sa.ForeignKeyConstraint(["list_name"], ["rating_lists.name"], name=op.f("fk_evening_list_name")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_evening")),
    )


def _leagues() -> None:
    def refers(table: str, column: str, target: str) -> sa.ForeignKeyConstraint:
        return sa.ForeignKeyConstraint([column], [f"{target}.id"], name=op.f(f"fk_{table}_{column}"))

    op.add_column("events", sa.Column("boards", sa.Integer()))
    op.add_column("events", sa.Column("match_points", sa.Text()))
    op.create_table(
        "teams",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("merged_into", sa.Integer()),
        sa.Column("ours", sa.Boolean()),
        sa.Column("docked", sa.Integer(), nullable=False),
        sa.Column("docked_board_points", sa.Integer(), nullable=False),
        refers("teams", "event_id", "events"),
        refers("teams", "merged_into", "teams"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_teams")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_teams_event_id"), "teams", ["event_id"])
    op.create_table(
        "matches",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer()),
        sa.Column("date", sa.Text()),
        sa.Column("home_id", sa.Integer(), nullable=False),
        sa.Column("away_id", sa.Integer(), nullable=False),
        sa.Column("home_score", sa.Integer()),
        sa.Column("away_score", sa.Integer()),
        sa.Column("overrules_card", sa.Boolean(), nullable=False),
        sa.Column("boards", sa.Integer()),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("import_id", sa.Integer()),
        sa.Column("filed", sa.JSON(none_as_null=True)),
        sa.CheckConstraint("home_id != away_id", name=op.f("ck_matches_two_teams")),
        refers("matches", "event_id", "events"),
        refers("matches", "home_id", "teams"),
        refers("matches", "away_id", "teams"),
        refers("matches", "import_id", "imports"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_matches")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("ix_matches_event_id"), "matches", ["event_id"])
    op.create_table(
        "card_lines",
        sa.Column("match_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("home_id", sa.Integer()),
        sa.Column("away_id", sa.Integer()),
        sa.Column("home_colour", sa.Text(), nullable=False),
        sa.Column("result", sa.Text()),
        sa.Column("import_id", sa.Integer()),
        sa.CheckConstraint("home_id != away_id", name=op.f("ck_card_lines_two_players")),
        refers("card_lines", "match_id", "matches"),
        refers("card_lines", "home_id", "players"),
        refers("card_lines", "away_id", "players"),
        refers("card_lines", "import_id", "imports"),
        sa.PrimaryKeyConstraint("match_id", "number", name=op.f("pk_card_lines")),
    )


def _series_and_endings() -> None:
    op.add_column("events", sa.Column("best", sa.Integer()))
    for name in ("score_by", "place_points", "honours", "ending", "goes_on_since"):
        op.add_column("events", sa.Column(name, sa.Text()))
    op.create_table(
        "series_nights",
        sa.Column("event_id", sa.Integer(), nullable=False, autoincrement=False),
        sa.Column("series_id", sa.Integer(), nullable=False),
        sa.CheckConstraint("event_id != series_id", name=op.f("ck_series_nights_not_in_itself")),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name=op.f("fk_series_nights_event_id")),
        sa.ForeignKeyConstraint(["series_id"], ["events.id"], name=op.f("fk_series_nights_series_id")),
        sa.PrimaryKeyConstraint("event_id", name=op.f("pk_series_nights")),
    )
    op.create_table(
        "earlier_winners",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("year", sa.Text(), nullable=False),
        sa.Column("player_id", sa.Integer()),
        sa.Column("name", sa.Text()),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_earlier_winners_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_earlier_winners")),
        sqlite_autoincrement=True,
    )


def _pairing_rules() -> None:
    for column in ("seed_by", "paired_by", "city", "federation", "arbiter", "time_control"):
        op.add_column("events", sa.Column(column, sa.Text()))
    op.create_table(
        "pairing_rules",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("rule", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer()),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("first_round", sa.Integer(), nullable=False),
        sa.Column("last_round", sa.Integer(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("from_a_file", sa.Boolean(), nullable=False),
        sa.Column("lifted", sa.Boolean(), nullable=False),
        sa.Column("superseded", sa.Boolean(), nullable=False),
        sa.CheckConstraint("kind IN ('apart', 'accelerated', 'absent')", name=op.f("ck_pairing_rules_kind")),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name=op.f("fk_pairing_rules_event_id")),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name=op.f("fk_pairing_rules_player_id")),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_pairing_rules")),
        sqlite_autoincrement=True,
    )
    for column in ("rule", "event_id"):
        op.create_index(op.f(f"ix_pairing_rules_{column}"), "pairing_rules", [column])
