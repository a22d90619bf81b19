"""A list of games."""

from collections.abc import Sequence

from app.domain.months import month_text
from app.domain.results import PLAYED
from app.ledger.games.queries import GameNames, StoredGame
from app.reports.columns import ID
from app.reports.report import Column, Report, Row


def _game_note(row: Row) -> str:
    if row["voided"]:
        return "void"
    return "unrated" if row["result"] in PLAYED and not row["rated"] else ""


def games_report(games: Sequence[StoredGame], names: GameNames, title: str = "Games") -> Report:
    rows = [
        {
            **game._asdict(),
            "white": names.player(game.white_id),
            "black": names.player(game.black_id),
            "event": names.event(game.event_id),
            "list": game.list_name,
            "period": month_text(game.period),
            "rated": game.rated and game.result in PLAYED,
        }
        for game in games
    ]
    columns = [
        ID,
        Column("date", "Date", "mark"),
        Column("list", "List"),
        Column("white", "White"),
        Column("black", "Black"),
        Column("result", "Result", "mark"),
        Column("event", "Event", audience="all" if any(game.event_id for game in games) else "programs"),
        Column("round", "Round", "number", audience="all" if any(game.round for game in games) else "programs"),
        Column("period", "Period", "mark"),
        *(Column(key, key, audience="programs") for key in ("rated", "voided", "colours_known")),
        *(Column(key, key, "number", audience="programs") for key in ("white_id", "black_id")),
    ]
    if any(map(_game_note, rows)):
        columns.append(Column("note", "Note", audience="people", display=_game_note))
    unknown = any(game.black_id and not game.colours_known for game in games)
    notes = ["Where the colours are not known, the first player named stands as White."] if unknown else []
    return Report(title, columns, rows, notes=notes, empty="No games.")
