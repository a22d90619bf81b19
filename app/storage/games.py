"""Every write to the games table passes here, so that each row keeps its seal and the count stays true."""

import json
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from app.domain.lists import LISTS, ListName
from app.domain.months import Day, Month
from app.domain.results import HALF_POINTS, PLAYED, Result
from app.rating.records import Game, Games
from app.storage.store import Store


class StoredGame(NamedTuple):
    id: int
    date: Day
    list_name: ListName
    white_id: int
    black_id: int | None
    result: Result
    event_id: int | None
    round: int | None
    rated: bool
    colours_known: bool
    date_source: int
    period: Month
    basis: Month
    voided: bool
    import_id: int | None

    @property
    def players(self) -> tuple[int, ...]:
        return (self.white_id,) if self.black_id is None else (self.white_id, self.black_id)

    @property
    def is_to_be_rated(self) -> bool:
        return bool(self.rated) and not self.voided and self.result in PLAYED


COLUMNS = ", ".join(StoredGame._fields)
_VERSION_COLUMNS = ", ".join(["game_id", *StoredGame._fields[1:13]])
TO_BE_RATED = f"rated AND NOT voided AND result IN {tuple(map(str, PLAYED))}"
_WHITE_HALF_POINTS = (
    f"CASE result {' '.join(f'WHEN {each.value!r} THEN {HALF_POINTS[each][0]}' for each in PLAYED)} END"
)
_BULK = 20_000
_SEALED_TEXT = "%d|%s|%s|%d|%s|%s|%s|%s|%d|%d|%d|%d|%d|%d|%s"


def seal(game: tuple[Any, ...]) -> int:
    return zlib.crc32((_SEALED_TEXT % game).encode())


def next_game_id(store: Store) -> int:
    return int(store.value("SELECT seq FROM sqlite_sequence WHERE name = 'games'") or 0) + 1


def insert_games(store: Store, games: Iterable[tuple[Any, ...]]) -> None:
    """Each has the fields of a `StoredGame`."""
    count = store.insert("games", f"{COLUMNS}, seal", ((*game, seal(game)) for game in games))
    store.sql("UPDATE club SET game_count = game_count + ?", [count])


@contextmanager
def bulk_load(store: Store, count: int) -> Iterator[None]:
    """For this many new games. Where they outnumber the old, building the indexes afresh beats keeping them up."""
    indexes = []
    if count > max(_BULK, store.value("SELECT game_count FROM club")):
        indexes = store.sql(
            "SELECT name, sql FROM sqlite_master WHERE type = 'index' AND tbl_name = 'games'"
        ).fetchall()
    for name, _ in indexes:
        store.sql(f'DROP INDEX "{name}"')
    yield
    for _, definition in indexes:
        store.sql(definition)


def update_games(store: Store, games: Iterable[StoredGame]) -> None:
    settings = ", ".join(f"{column} = ?" for column in StoredGame._fields[1:])
    store.for_each(
        f"UPDATE games SET {settings}, seal = ? WHERE id = ?", ((*game[1:], seal(game), game.id) for game in games)
    )


def keep_version(store: Store, game: StoredGame, log_id: int, *, was_wrong: bool) -> int:
    statement = f"INSERT INTO game_versions ({_VERSION_COLUMNS}, log_id, was_wrong) VALUES ({', '.join('?' * 15)})"
    return store.sql(statement, [*game[:13], log_id, was_wrong]).lastrowid or 0


def former_versions(store: Store, condition: str, parameters: Sequence[object] = ()) -> list[StoredGame]:
    """Oldest first, each with the id of its game."""
    statement = f"SELECT {_VERSION_COLUMNS}, 0, NULL FROM game_versions WHERE {condition} ORDER BY id"
    return [StoredGame._make(row) for row in store.sql(statement, parameters)]


def delete_games(store: Store, ids: Collection[int]) -> None:
    store.for_each("DELETE FROM game_versions WHERE game_id = ?", ((each,) for each in ids))
    store.for_each("DELETE FROM games WHERE id = ?", ((each,) for each in ids))
    store.sql("UPDATE club SET game_count = game_count - ?", [len(ids)])


def select_games(store: Store, condition: str = "1", parameters: Sequence[object] = ()) -> Iterator[StoredGame]:
    return map(StoredGame._make, store.sql(f"SELECT {COLUMNS} FROM games WHERE {condition}", parameters))


def games_with_ids(store: Store, ids: Iterable[int]) -> list[StoredGame]:
    return list(select_games(store, "id IN (SELECT value FROM json_each(?)) ORDER BY id", [json.dumps(list(ids))]))


def games_of_player(store: Store, player: int, first: Month = 0, last: Month = 10**6) -> list[StoredGame]:
    """Voided ones too, by date."""
    games = [
        game
        for side in ("white_id", "black_id")
        for game in select_games(store, f"{side} = ? AND period BETWEEN ? AND ?", [player, first, last])
    ]
    return sorted(games, key=lambda game: (game.date, game.round or 0, game.id))


def games_to_rate(store: Store, period: Month) -> Games:
    statement = (
        f"SELECT white_id, black_id, {_WHITE_HALF_POINTS}, basis, event_id, date, id FROM games "
        f"WHERE period = ? AND list_name = ? AND {TO_BE_RATED}"
    )
    return {list_name: store.sql(statement, [period, list_name]).fetchall() for list_name in LISTS}


def as_rating_game(game: StoredGame) -> Game:
    assert game.black_id is not None
    return game.white_id, game.black_id, HALF_POINTS[game.result][0], game.basis, game.event_id, game.date, game.id


def last_use_of_basis(store: Store, months: range) -> dict[Month, Month]:
    statement = "SELECT basis, max(period) FROM games WHERE basis < period AND period BETWEEN ? AND ? GROUP BY basis"
    return dict(store.sql(statement, [months.start, months.stop - 1]))


def earliest_date(store: Store, before_period: Month = 10**6) -> Day | None:
    """A short event's games wait at most two periods, so only those need reading."""
    date: Day | None = store.value(
        "SELECT min(date) FROM games WHERE NOT voided AND period < min(:before, "
        "(SELECT period + 3 FROM games WHERE NOT voided AND period < :before ORDER BY period LIMIT 1))",
        {"before": before_period},
    )
    return date
