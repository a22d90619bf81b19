"""All that a club needs beside its ratings."""

import json
import re
from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _log_deeds()
    _sheets()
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
    op.add_column("players", sa.Column("estimate", sa.Integer(), nullable=True))
    op.add_column("players", sa.Column("national_id", sa.Text(), nullable=True))
    op.create_table(
        "official_ratings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("list_name", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("import_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_official_ratings_player_id"),
        sa.ForeignKeyConstraint(["list_name"], ["rating_lists.name"], name="fk_official_ratings_list_name"),
        sa.ForeignKeyConstraint(["import_id"], ["imports.id"], name="fk_official_ratings_import_id"),
        sa.PrimaryKeyConstraint("id", name="pk_official_ratings"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_official_ratings_player_id", "official_ratings", ["player_id"])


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


def _sheets() -> None:
    op.create_index("ix_imports_file_name", "imports", ["file_name"])
    op.create_table(
        "sheet_versions",
        sa.Column("import_id", sa.Integer(), sa.ForeignKey("imports.id", name="fk_sheet_versions_import_id")),
        sa.Column("sheet_id", sa.Integer(), nullable=False),
        sa.Column("row_count", sa.Integer(), nullable=False),
        sa.Column("is_tournament", sa.Boolean(), nullable=False),
        sa.Column("fingerprint", sa.Integer(), nullable=True),
        sa.Column("last_game_version", sa.Integer(), nullable=False),
        sa.Column("content", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("import_id", name="pk_sheet_versions"),
    )
    op.create_index("ix_sheet_versions_sheet_id", "sheet_versions", ["sheet_id"])
    op.create_index("ix_sheet_versions_fingerprint", "sheet_versions", ["fingerprint"])
    op.create_table(
        "sheet_marks",
        sa.Column("mark", sa.Integer(), nullable=False),
        sa.Column("sheet_id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("mark", "sheet_id", name="pk_sheet_marks"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "judged_doubles",
        sa.Column("game_id", sa.Integer(), nullable=False),
        sa.Column("other_id", sa.Integer(), nullable=False),
        sa.Column("are_one", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("game_id", "other_id", name="pk_judged_doubles"),
        sqlite_with_rowid=False,
    )
    _imports_become_sheets()


class _Version(NamedTuple):
    sheet: int
    file_name: str
    is_tournament: bool
    held: set[int]
    absent: set[int]


_RESULTS = ("1-0", "1/2-1/2", "0-1", "1F-0F", "0F-1F", "0F-0F", "bye-pairing", "bye-full", "bye-half", "bye-zero")
_MIRRORED = {"1-0": "0-1", "0-1": "1-0", "1F-0F": "0F-1F", "0F-1F": "1F-0F"}


def _imports_become_sheets() -> None:
    """Format 0001 kept which games each file held, but not in what order."""
    run = op.get_bind().exec_driver_sql
    imports = run("SELECT id, log_id, file_name, undone, effects FROM imports ORDER BY id").fetchall()
    as_first_read = _games_before_corrections_by_hand(
        {each for row in imports for each in json.loads(row[4])["versions"]}
    )
    last_versions: dict[int, _Version] = {}
    for import_id, log_id, file_name, undone, stored in imports:
        effects = json.loads(stored)
        held = {game for first, last in effects.pop("held") for game in range(first, last + 1)}
        run("UPDATE imports SET effects = ? WHERE id = ?", (json.dumps(effects), import_id))
        if undone or not held:
            continue
        added = "SELECT 1 FROM games WHERE id = ? AND import_id = ? AND date_source = 3"
        is_tournament = bool(
            effects["entrants"]
            or file_name.lower().endswith((".trf", ".trfx"))
            or run(added, (max(held), import_id)).first()
        )
        version = _Version(import_id, file_name, is_tournament, held, set())
        missing: set[int] = set()
        if before := _version_before(version, list(last_versions.values())):
            missing = before.held - held
            version = version._replace(sheet=before.sheet, absent=before.absent - held | missing)
            del last_versions[before.sheet]
        last_versions[version.sheet] = version
        last_game_version = run("SELECT max(id) FROM game_versions WHERE log_id <= ?", (log_id,)).scalar() or 0
        content = {
            "order": _runs(version.absent) + _runs(held),
            "absent": _runs(version.absent),
            "missing": _runs(missing),
            "cells": {game: cells for game, cells in as_first_read.items() if game in held},
        }
        run(
            "INSERT INTO sheet_versions VALUES (?, ?, ?, ?, NULL, ?, ?)",
            (import_id, version.sheet, len(held), is_tournament, last_game_version, json.dumps(content)),
        )
    for version in last_versions.values():
        rows = _outcomes(version.held)
        marks = {-date.fromisoformat(day).toordinal() for day in {day for day, _ in rows}}
        marks.update(mark for _, mark in (rows if len(rows) <= 5000 else rows[:250] + rows[-250:]))
        if marks:
            run("INSERT INTO sheet_marks VALUES (?, ?)", [(mark, version.sheet) for mark in marks])


def _version_before(version: _Version, earlier: list[_Version]) -> _Version | None:
    """One with half of its games in common, or with the same results row by row: then they were stored twice."""
    earlier = [each for each in earlier if each.is_tournament == version.is_tournament]
    sharing = [each for each in earlier if 2 * len(each.held & version.held) >= min(len(each.held), len(version.held))]
    named = [each for each in earlier if each.file_name == version.file_name]
    if sharing:
        return max(sharing, key=lambda each: (each.file_name == version.file_name, len(each.held & version.held)))
    for each in [] if version.is_tournament else named[-1:] or earlier[-1:]:
        old, new = ([mark for _, mark in _outcomes(held)] for held in (each.held, version.held))
        in_place = sum(one == other for one, other in zip(old, new, strict=False))
        anywhere = (Counter(old) & Counter(new)).total()
        if (2 * in_place >= min(len(old), len(new)) and in_place >= (1 if named else 3)) or (
            named and anywhere > 2 and 5 * anywhere >= 4 * len(old)
        ):
            return each
    return None


def _games_before_corrections_by_hand(made_by_imports: set[int]) -> dict[int, list[Any]]:
    """A sheet most likely still has them so. If it has caught up, its row agrees with the game and asks nothing."""
    cells: dict[int, list[Any]] = {}
    for version, game, *row in op.get_bind().exec_driver_sql(
        "SELECT id, game_id, date, date_source, white_id, black_id, result, list_name, event_id, round, rated, "
        "colours_known FROM game_versions ORDER BY id"
    ):
        if version in made_by_imports:
            cells.pop(game, None)
        else:
            cells.setdefault(game, row)
    return cells


def _outcomes(games: Iterable[int]) -> list[tuple[str, int]]:
    """The date of each, and its players and result as one number."""
    rows = op.get_bind().exec_driver_sql(
        "SELECT date, white_id, coalesce(black_id, 0), result FROM json_each(?) run CROSS JOIN games "
        "ON games.id BETWEEN json_extract(run.value, '$[0]') AND json_extract(run.value, '$[1]')",
        (json.dumps(_runs(games)),),
    )
    outcomes = []
    for day, white, black, result in rows:
        one, other, seen = (
            (black, white, _MIRRORED.get(result, result)) if white > black > 0 else (white, black, result)
        )
        outcomes.append((day, (one << 32) + (other << 4) + _RESULTS.index(seen)))
    return outcomes


def _runs(ids: Iterable[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for each in sorted(ids):
        if runs and runs[-1][1] == each - 1:
            runs[-1][1] = each
        else:
            runs.append([each, each])
    return runs
