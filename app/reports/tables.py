"""The plain listings: games, players, events, months, imports and the log."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from app.domain.lists import LISTS
from app.domain.months import month_text
from app.domain.results import PLAYED
from app.reports.report import Column, Report, Row

if TYPE_CHECKING:
    from app.ledger.games.queries import GameRecord
    from app.ledger.log.queries import LogRecord
    from app.ledger.periods.status import EventRecord, ImportRecord, PeriodRecord
    from app.ledger.players.queries import RatedPlayer
    from app.ledger.players.similar_names import Lookalikes

_ID = Column("id", "Id", "number")
_BY_LIST = tuple(Column(name, name.capitalize(), "number") for name in LISTS)


def time_in_words(at: str | None) -> str:
    """To the minute, in the time of the place where it happened."""
    return (at or "")[:16].replace("T", " ")


def _time_column(key: str, title: str) -> Column:
    return Column(key, title, "mark", display=lambda row: time_in_words(row[key]))


def _game_note(row: Row) -> str:
    if row["voided"]:
        return "void"
    return "unrated" if row["result"] in PLAYED and not row["rated"] else ""


def games_report(games: Sequence["GameRecord"], title: str = "Games") -> Report:
    rows = [
        {
            **game._asdict(),
            "list": game.list_name,
            "period": month_text(game.period),
            "rated": game.rated and game.result in PLAYED,
        }
        for game in games
    ]
    columns = [
        _ID,
        Column("date", "Date", "mark"),
        Column("list", "List"),
        Column("white", "White"),
        Column("black", "Black"),
        Column("result", "Result", "mark"),
        Column("event", "Event", audience="all" if any(game.event for game in games) else "programs"),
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


def players_report(players: Iterable["RatedPlayer"]) -> Report:
    columns = (
        _ID,
        Column("name", "Name"),
        Column("born", "Born", "number"),
        Column("fide_id", "FIDE id", "number"),
        *_BY_LIST,
        Column("membership", "Membership"),
    )
    rows = [
        {**player._asdict(), **{list_name: standing.rating for list_name, standing in standings.items()}}
        for player, standings in players
    ]
    return Report("Players", columns, rows, empty="No players yet.")


def duplicates_report(pairs: Iterable["Lookalikes"]) -> Report:
    columns = (
        _ID,
        Column("name", "Name"),
        Column("other_id", "Id", "number"),
        Column("other_name", "Looks like"),
        Column("why", "Why"),
    )
    rows = [
        {"id": newer.id, "name": newer.name, "other_id": older.id, "other_name": older.name, "why": why}
        for newer, older, why in pairs
    ]
    notes = ["If two are one person: clubledger player merge DUPLICATE KEEP"] if rows else []
    return Report("Possible duplicates", columns, rows, notes=notes, empty="No two names look alike.")


def events_report(events: Iterable["EventRecord"]) -> Report:
    columns = (
        Column("id", "Id", "number", audience="programs"),
        Column("name", "Name"),
        Column("start", "Start", "mark"),
        Column("end", "End", "mark"),
        Column("list", "List"),
        Column("system", "System"),
        Column("tiebreaks", "Tie-breaks", audience="programs"),
        Column("edition", "Edition", "number", audience="programs"),
        Column("games", "Games", "number"),
        Column("first_game", "First game", "mark", audience="programs"),
        Column("last_game", "Last game", "mark"),
    )
    rows = [{**event._asdict(), "list": event.list_name} for event in events]
    return Report("Events", columns, rows, empty="No events yet.")


def periods_report(periods: Sequence["PeriodRecord"]) -> Report:
    any_closed = any(period.closed_at for period in periods)
    columns = (
        Column("period", "Month", "mark"),
        Column("state", "State"),
        *_BY_LIST,
        *((_time_column("closed_at", "Closed"), Column("revision", "Revision", "number")) if any_closed else ()),
    )
    if not any_closed:
        columns += tuple(Column(key, key, audience="programs") for key in ("closed_at", "revision"))
    rows = [
        {
            "period": month_text(period.month),
            "closed_at": period.closed_at,
            "revision": period.revision,
            "state": "closed" if period.closed_at else "open",
            **{list_name: period.games[list_name] for list_name in LISTS},
        }
        for period in periods
    ]
    return Report("Months and their games", columns, rows)


def imports_report(imports: Iterable["ImportRecord"]) -> Report:
    columns = (
        _ID,
        _time_column("at", "When"),
        Column("kind", "Kind"),
        Column("file", "File"),
        Column("added", "Added", "number"),
        Column("undone", "State", display=lambda row: "undone" if row["undone"] else ""),
    )
    rows = [{**record._asdict(), "file": record.file_name} for record in imports]
    return Report("Imports", columns, rows, empty="Nothing has been imported.")


def log_report(records: Iterable["LogRecord"]) -> Report:
    columns = (
        Column("id", "Id", "number", audience="programs"),
        _time_column("at", "When"),
        Column("action", "Command", audience="programs"),
        Column("summary", "What", display=lambda row: " ".join(row["summary"].split())),
        Column("reason", "Why"),
    )
    return Report("Log", columns, [record._asdict() for record in records], empty="Nothing is logged.")
