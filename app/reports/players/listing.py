"""The list of players, and of those who may be listed twice."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from app.domain.messages import Message
from app.domain.remedies import Action, Blank, Do
from app.ledger.names.similar import Lookalikes
from app.ledger.players.queries import RatedPlayer
from app.reports.report import BY_LIST, ID, Column, Report, Row


def players_report(players: Iterable[RatedPlayer]) -> Report:
    columns = (
        ID,
        Column("name", "Name"),
        Column("born", "Born", "number"),
        Column("fide_id", "FIDE id", "number"),
        *(replace(column, display=partial(_rating_or_figure, column.key)) for column in BY_LIST),
        Column("membership", "Membership"),
    )
    rows = [
        {
            **player.as_dict(),
            **{list_name: row.rating for list_name, row in ratings.items()},
            **{f"{list_name}_figure": row.unpublished for list_name, row in ratings.items()},
        }
        for player, ratings in players
    ]
    has_figures = any(row.get(f"{column.key}_figure") for row in rows for column in BY_LIST)
    notes = (
        ["In brackets is a figure: a number that moves like a rating, but is not published as one."]
        if has_figures
        else []
    )
    return Report("Players", columns, rows, notes=notes, empty="No players yet.")


def _rating_or_figure(list_name: str, row: Row) -> str:
    figure = row.get(f"{list_name}_figure")
    return f"({figure})" if figure else str(row.get(list_name) or "")


def duplicates_report(pairs: Iterable[Lookalikes]) -> Report:
    columns = (
        ID,
        Column("name", "Name"),
        Column("other_id", "Id", "number"),
        Column("other_name", "Looks like"),
        Column("why", "Why"),
    )
    rows = [
        {"id": newer.id, "name": newer.name, "other_id": older.id, "other_name": older.name, "why": why}
        for newer, older, why in pairs
    ]
    merge = Do(Action.MERGE_PLAYERS, Blank.DUPLICATE, Blank.KEEP)
    notes = [Message("If two are one person: {merge}", merge=merge)] if rows else []
    return Report("Possible duplicates", columns, rows, notes=notes, empty="No two names look alike.")
