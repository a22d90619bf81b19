"""The tables that `import games` and `import players` read back to the same data."""

from collections.abc import Iterable

from app.domain.lists import LISTS
from app.domain.months import first_day_of
from app.domain.results import PLAYED
from app.domain.streams import mapped
from app.ledger.exports import ExportedGames, ExportedPlayers
from app.ledger.games.queries import StoredGame
from app.reports.report import Column, Report, Row

_GAME_COLUMNS = (
    *("date", "white", "black", "result", "list", "event", "round"),
    *("rated", "colours_known", "bye", "white_namesake_id", "black_namesake_id"),
)
_PLAYER_COLUMNS = (
    "name",
    "born",
    "fide_id",
    *LISTS,
    *(f"{each}_games" for each in LISTS),
    "membership",
    "namesake_id",
    "national_id",
    "estimate",
    "ratings_from",
)


def games_table(exported: ExportedGames) -> Report:
    return Report("Games", _columns(_GAME_COLUMNS), mapped(lambda game: _game_row(game, exported), exported.games))


def players_table(exported: ExportedPlayers) -> Report:
    rows, since = [], None if exported.ratings_from is None else first_day_of(exported.ratings_from)
    for player, standings in exported.players:
        row = {**player.as_dict(), "namesake_id": exported.namesakes.get(player.id), "ratings_from": since}
        for list_name, standing in standings.items():
            if standing.figure is not None:
                row |= {list_name: standing.figure, f"{list_name}_games": standing.total_games}
        rows.append(row)
    return Report("Players", _columns(_PLAYER_COLUMNS), rows)


def _columns(keys: Iterable[str]) -> list[Column]:
    return [Column(key, key) for key in keys]


def _game_row(game: StoredGame, exported: ExportedGames) -> Row:
    names, namesakes = exported.names, exported.namesakes
    is_bye = game.black_id is None
    return {
        "date": game.date,
        "white": names.player(game.white_id),
        "black": names.player(game.black_id),
        "result": "bye" if is_bye else game.result,
        "list": game.list_name,
        "event": names.event(game.event_id),
        "round": game.round,
        "rated": game.rated if game.result in PLAYED else None,
        "colours_known": None if is_bye else game.colours_known,
        "bye": game.result.removeprefix("bye-") if is_bye else None,
        "white_namesake_id": namesakes.get(game.white_id),
        "black_namesake_id": namesakes.get(game.black_id or 0),
    }
