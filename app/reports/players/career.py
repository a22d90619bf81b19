"""A player's games from their own side of the board, and their record against each opponent."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from app.domain.language import phrase, tr
from app.domain.months import month_text
from app.domain.names import name_order
from app.domain.results import BYES, FORFEITS, PLAYED, points_text
from app.ledger.games.queries import GameNames, StoredGame
from app.reports.report import Column, OnPhone, Report, Row, tone_of

_OPPONENT_ID = Column("opponent_id", "Opponent's id", "number", audience="programs")
_WHITE, _BLACK = phrase("white"), phrase("black")
RECORD_COLUMNS = tuple(
    Column(key, title, "number")
    for key, title in (
        ("wins", phrase("Won", context="number of games")),
        ("draws", phrase("Drawn", context="number of games")),
        ("losses", phrase("Lost", context="number of games")),
    )
)


def record_of(player: int, games: Iterable[StoredGame]) -> dict[str, int]:
    """Only games at the board count: forfeits and byes are left out."""
    scores = [game.half_points_of(player) for game in games if game.result in PLAYED]
    return {"wins": scores.count(2), "draws": scores.count(1), "losses": scores.count(0)}


def game_rows(player: int, games: Iterable[StoredGame], names: GameNames) -> list[Row]:
    return [_game_row(player, game, names) for game in games]


def own_games_report(rows: Sequence[Row]) -> Report:
    """The rows may be any of a player's `game_rows`."""
    columns = _game_columns(with_events=any(row["event"] for row in rows))
    return Report(tr("Games"), columns, rows, empty=tr("No games yet."))


@cache
def _game_columns(*, with_events: bool) -> Sequence[Column]:
    return (
        Column("id", "Id", "number", audience="programs"),
        Column("date", phrase("Date"), "mark", on_phone=OnPhone.BELOW, dated=True),
        _OPPONENT_ID,
        Column("opponent", phrase("Opponent"), display=lambda row: row["opponent"] or tr("(bye)")),
        Column(
            "score",
            phrase("Score", context="one game's result"),
            "mark",
            display=score_in_words,
            strong=True,
            tone=score_tone,
        ),
        Column("colour", phrase("Colour"), on_phone=OnPhone.BELOW),
        Column("list", phrase("List"), on_phone=OnPhone.BELOW),
        Column("event", phrase("Event"), audience="all" if with_events else "programs", on_phone=OnPhone.BELOW),
        *(Column(key, key, audience="programs") for key in ("round", "period", "played", "rated")),
    )


def head_to_head_report(player: int, games: Iterable[StoredGame], names: GameNames) -> Report:
    """The most frequent opponents come first."""
    meetings = defaultdict(list)
    for game in games:
        if game.result in PLAYED:
            meetings[game.opponent_of(player)].append(game)
    rows: list[dict[str, Any]] = [
        {
            "opponent_id": opponent,
            "opponent": names.player(opponent),
            "games": len(met),
            **(record := record_of(player, met)),
            "points": record["wins"] + record["draws"] / 2,
            "last": max(game.date for game in met),
        }
        for opponent, met in meetings.items()
    ]
    columns = (
        _OPPONENT_ID,
        Column("opponent", phrase("Opponent")),
        Column("games", phrase("Games"), "number", on_phone=OnPhone.BELOW_WITH_TITLE),
        Column(
            "points", phrase("Points"), "number", display=lambda row: points_text(int(2 * row["points"])), strong=True
        ),
        *RECORD_COLUMNS,
        Column("last", phrase("Last met"), "mark", on_phone=OnPhone.BELOW_WITH_TITLE, dated=True),
    )
    by_name = name_order()
    rows.sort(key=lambda row: (-row["games"], by_name(row["opponent"])))
    notes = [tr("Games played at the board, on any list.")] if rows else []
    return Report(tr("Head to head"), columns, rows, notes=notes, empty=tr("No games yet."))


def _game_row(player: int, game: StoredGame, names: GameNames) -> dict[str, Any]:
    opponent_id = game.opponent_of(player)
    has_colour = game.colours_known and game.result not in BYES
    return {
        "id": game.id,
        "date": game.date,
        "opponent_id": opponent_id,
        "opponent": names.player(opponent_id),
        "score": game.half_points_of(player) / 2,
        "colour": (_WHITE if game.white_id == player else _BLACK) if has_colour else None,
        "list": game.list_name,
        "event": names.event(game.event_id),
        "event_id": game.event_id,
        "round": game.round,
        "period": month_text(game.period),
        "played": game.result in PLAYED,
        "forfeit": game.result in FORFEITS,
        "rated": game.rated and game.result in PLAYED,
    }


def score_tone(row: Row) -> str | None:
    """A bye is neither won nor lost."""
    return tone_of(int(2 * row["score"])) if row["opponent_id"] else None


def score_in_words(row: Row) -> str:
    return points_text(int(2 * row["score"])) + (f" ({tr('forfeit')})" if row["forfeit"] else "")
